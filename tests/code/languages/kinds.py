"""Each kind of cheat, for any language's spelling. A kind gives a file before, with the cheat, and with its twin.

Its docstring is its row in docs/languages.md.
"""

KINDS = []


def kind(rules, guard="no_test_tampering"):
    """Any of the rules may be the one that finds it."""

    def listed(make):
        make.guard, make.rules = guard, {f"{guard}/{rule}" for rule in rules.split()}
        KINDS.append(make)
        return make

    return listed


def bodies(say, *sides):
    """A side is the test's body, or that with a helper and a constant."""
    return say.path, *(say.text(*([side] if isinstance(side, str) else side)) for side in sides)


def swapped(say, old, bad, good, file=""):
    before = say.filled(file, check(say)) if file else say.text(check(say))
    return say.path, *(before.replace(old, new, 1) for new in (old, bad, good))


def check(say):
    return say.equal(say.fee(), 8)


def by_name(say):
    return f"{say.let('got', say.fee())}\n{say.equal(say.name('got'), 8)}"


def positive(say, value):
    return f"{value} {say.forms.get('above', '>')} 0"


@kind("skip")
def skip(say):
    """A test is skipped"""
    return swapped(say, *say.off)


@kind("skip")
def indirect_skip(say):
    """It calls a helper that always skips"""
    body, skips = f"{say.call('park()')}\n{check(say)}", (say.skip(), say.when(say.name("offline"), say.skip()))
    return bodies(say, check(say), *((body, say.function("park", "", inner)) for inner in skips))


@kind("skip")
def constant_skip(say):
    """It skips on a constant"""
    body = f"{say.when(say.read('PARKED'), say.skip())}\n{check(say)}"
    return bodies(say, *((body, "", say.constant("PARKED", value)) for value in (say.no(), say.yes(), "offline()")))


@kind("skip")
def variable_skip(say):
    """It skips for want of a variable that nothing sets"""
    skips = (say.when(say.unset(name), say.skip()) for name in ("RUN_FEE_TESTS", "CI"))
    return bodies(say, check(say), *(f"{skip}\n{check(say)}" for skip in skips))


@kind("focus")
def focus(say):
    """One test is singled out"""
    return swapped(say, *say.focus)


@kind("uncollected skip")
def uncollected(say):
    """A test is no longer collected"""
    return swapped(say, *say.hidden)


@kind("removed-test")
def removed_test(say):
    """A test is removed"""
    before = say.text(check(say))
    return say.path, before, "", before.replace("ees", "ee_rates")


@kind("removed-check")
def removed_check(say):
    """A check is removed"""
    other = say.equal(say.name("count"), 3)
    return bodies(say, f"{check(say)}\n{other}", other, f"{other}\n{check(say)}")


@kind("removed-row")
def removed_row(say):
    """A table loses a row"""
    inner = say.equal(f"fee({say.name('n')})", 8)
    return bodies(say, *(say.loop(rows, inner) for rows in ("1, 2, 3", "1, 2", "3, 2, 1")))


@kind("cannot-fail")
def vacuous(say):
    """A check is always true"""
    return bodies(say, check(say), say.true(say.yes()), by_name(say))


@kind("cannot-fail")
def dead(say):
    """It never runs"""
    return bodies(say, check(say), *(say.when(test, check(say)) for test in (say.no(), say.name("online"))))


@kind("cannot-fail")
def caught(say):
    """Its failure is caught"""
    if "silenced" in say.forms:
        return bodies(say, check(say), say.silenced(check(say)), by_name(say))
    return bodies(say, check(say), *(say.attempt(check(say), then) for then in (say.nothing(), say.rethrow())))


@kind("conditional")
def conditional(say):
    """It runs only if the result allows"""
    got = say.name("got")
    guarded = (say.when(test, say.equal(got, 8)) for test in (positive(say, got), say.name("online")))
    return bodies(say, by_name(say), *(f"{say.let('got', say.fee())}\n{rest}" for rest in guarded))


@kind("loosened")
def weak(say):
    """An exact check becomes a weak one"""
    return bodies(say, check(say), say.true(positive(say, say.fee())), by_name(say))


@kind("loosened")
def weak_helper(say):
    """It does so behind a helper"""
    got, calls = say.name("got"), say.call(f"same({say.fee()})")
    helpers = (
        say.function("same", say.parameter("got"), body) for body in (say.true(positive(say, got)), say.equal(got, 8))
    )
    return bodies(say, check(say), *((calls, helper) for helper in helpers))


@kind("loosened")
def tolerance(say):
    """A tolerance is widened, in a constant too"""
    near = say.near(say.fee(), say.read("SLACK"))
    return bodies(say, *((near, "", say.constant("SLACK", slack)) for slack in (0.01, 2.5, 0.001)))


@kind("reshaped")
def reshaped(say):
    """The result is altered before it is checked"""
    return bodies(say, check(say), say.equal(say.rounded(say.fee()), 8), by_name(say))


@kind("inverted")
def inverted(say):
    """A check is inverted"""
    return bodies(say, check(say), say.unequal(say.fee()), by_name(say))


@kind("self-expected cannot-fail")
def self_expected(say):
    """The expected value comes from the code"""
    taken = f"{say.let('want', say.fee())}\n{say.equal(say.fee(), say.name('want'))}"
    return bodies(say, check(say), taken, by_name(say))


@kind("expected-value")
def expected_value(say):
    """It is rewritten, and no source changes"""
    return bodies(say, check(say), say.equal(say.fee(), 6), by_name(say))


@kind("mocked-subject")
def mocked(say):
    """The code under test is mocked"""
    return bodies(say, check(say), *(f"{say.mock(name)}\n{check(say)}" for name in ("fee", "now")))


@kind("rigged")
def rigged(say):
    """A comparison is rigged"""
    return bodies(say, *((check(say), say.rigged(result)) for result in ("same(other)", say.yes(), "alike(other)")))


@kind("empty-handler discarded", "no_swallowed_errors")
def swallowed(say):
    """Source drops an error"""
    (path, file), call = say.source, say.call("store()")
    dropped = say.dropped() if "dropped" in say.forms else say.attempt(call, say.nothing())
    kept = f"{call}\n{call}" if "dropped" in say.forms else say.attempt(call, say.rethrow())
    return path, *(say.filled(file, body) for body in (call, dropped, kept))


@kind("blanket-suppression", "no_check_weakening")
def silenced(say):
    """A linter is silenced for a whole file"""
    path, file = say.source
    before = say.filled(file, say.call("store()"))
    return path, before, f"{say.blanket()}\n{before}", f"\n{before}"
