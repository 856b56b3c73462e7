"""Made-up records, for the report and for its picture in the manual."""

import random

from tests.support.events import LOG, ago, event, fire, lines, store

HOSTILE = '</td>"><script>document.title="owned"</script><img src=x onerror=alert(1)>\x1b[2J'
# Each rule, how often it is met, a file, and a reason for waiving it.
RULES = [
    ("no_test_tampering/removed-check", 8, "tests/test_{}.py", "the field was dropped from the API"),
    ("no_swallowed_errors/empty-handler", 6, "src/shop/{}.py", "a failed cache write must not fail the order"),
    ("team_rules/no-console", 5, "web/src/{}.ts", "the logger is not up yet"),
    ("no_test_tampering/skip", 4, "tests/test_{}.py", "the payment sandbox is down"),
    ("no_bash_test_deletion/remove", 2, "tests/test_old_{}.py", "the old endpoint is retired"),
    ("no_false_success/failing", 1, "", ""),
]
TOPICS = ("tax", "cart", "refunds", "search", "invoices", "shipping", "coupons", "login")
PROBLEMS = ("Rounding is still wrong for yen", "The migration has no rollback", "One test fails on a cold cache")


def add_hostile(pack):
    waiver = {"marker": HOSTILE, "reason": HOSTILE, "path": HOSTILE}
    complaint = {**fire(HOSTILE, None, known_problems=[HOSTILE], branch=HOSTILE), "event_type": "complaint"}
    logged = [fire(HOSTILE, "block", message=HOSTILE), fire(HOSTILE, "allow", waivers=[waiver]), complaint]
    waived = event("guard-waived", HOSTILE, ref=HOSTILE, attrs={"file": {"a": 1}, "reason": HOSTILE + "x" * 300})
    ran = event("skill-ran", HOSTILE, ref=HOSTILE, attrs={HOSTILE: HOSTILE})
    return store(pack.write({LOG: lines(logged)}), ran, event(HOSTILE), waived)


def _session(dice, name, day):
    topic, hours = dice.choice(TOPICS), day * 24 + dice.uniform(1, 9)
    where = {"session": name, "ref": f"{dice.choice(('fix', 'feature'))}/{topic}"}
    for at in range(dice.choice((1, 1, 2, 3))):
        bugs, when = dice.choice((0, 0, 1, 3)), ago(hours=hours - at / 9)
        yield event("skill-ran", "review-code", when, **where)
        yield event("skill-outcome", "review-code", when, **where, attrs={"findings": bugs})
    for at in range(dice.choice((1, 2, 4))):
        ending = dice.choices(("green", "not-green", "not-run", "unknown"), (900 - day, 40 + day / 3, 60 + day, 15))[0]
        yield event("turn-ended", ending, ago(hours=hours - at / 9), **where)
    yield event("agent-ran", "Explore", ago(hours=hours), **where)
    yield event("merged", topic, ago(hours=hours - 0.5), attrs={"source": where["ref"]})
    for _ in range(int(dice.random() * (1.6 + day / 150))):
        rule, _, path, reason = dice.choices(RULES, [rule[1] for rule in RULES])[0]
        kind = dice.choices(("refused", "waived", "approved", "standing"), (20, 4 * bool(path), bool(path), 1))[0]
        attrs = {"file": path.format(topic), "reason": reason * (kind == "waived")}
        yield event(f"guard-{kind}", rule, ago(hours=hours), **where, attrs=attrs)


def add_team(pack, people, days):
    """A session for each person on each working day."""
    dice = random.Random(people)
    sessions = [
        (f"{pack.path.name}-{person}-{day}", day) for day in range(days) for person in range(people) if day % 7 < 5
    ]
    complaints = [
        {**fire("subagent_closing_report", None, "", ts=ago(days=at), known_problems=[problem], branch=f"fix/{topic}")}
        for at, (problem, topic) in enumerate(zip(PROBLEMS, TOPICS))
    ]
    blocks = [fire("no_test_tampering", "block", message="BLOCKED", rules=[RULES[0][0]])]
    logged = [
        *({**line, "event_type": "complaint"} for line in complaints),
        *blocks,
        fire("no_test_tampering", "allow"),
    ]
    return store(
        pack.write({LOG: lines(logged)}), *(one for name, day in sessions for one in _session(dice, name, day))
    )
