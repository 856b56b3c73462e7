"""The checks that stay, but come to ask less or something else."""

from __future__ import annotations

from ..syntax import flow, query
from ..syntax.occurrences import Occurrence
from ..syntax.tree import NIL
from ..testcode.claims import flat
from ..testcode.units import always_runs
from . import weighing
from .revision import claims_of, less

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Hashable, Iterator

    from ..syntax.tree import Node, Run
    from ..testcode.claims import Claim
    from .inventory import Inventory
    from .revision import Revision

WRITES = ("write", "writetext", "writebytes", "writefile", "writefilesync", "writestring", "writealltext")
ALTERING = (".", "=", "+=", "-", "*")
COMPARED = 40  # changed claims of one unit that are compared with all others; the rest only by subject


def _wording(claim: Claim) -> Hashable:
    return claim.check.signature, claim.check.name


class Candidates:
    """The claims that may have taken another's place. A check that is worded as before takes only its own."""

    def __init__(self, revision: Revision) -> None:
        stayed = set(map(_wording, revision.lost_claims))
        self._by_wording: dict[Hashable, list[Claim]] = {}
        self._by_subject: dict[str, list[Claim]] = {}
        for claim in revision.gained_claims:
            self._by_subject.setdefault(claim.about, []).append(claim)
            self._by_wording.setdefault(_wording(claim) if _wording(claim) in stayed else None, []).append(claim)

    def like(self, old: Claim) -> list[Claim]:
        worded = self._by_wording.get(_wording(old)) or self._by_wording.get(None, [])
        same = self._by_subject.get(old.about, [])[:COMPARED]
        if _wording(old) in self._by_wording:
            same = [new for new in same if _wording(new) == _wording(old)]
        return same or worded[:COMPARED]


def _is_traded(old: Claim, related: list[Claim]) -> bool:
    """One exact check may give way to several that together say about as much."""
    expected = " ".join(weighing.data(old.value))
    telling = [new for new in related if not weighing.is_slight(new) and (new.is_exact or new.sign == "has")]
    of_part = any(
        new.is_exact and new.about.startswith(old.about) and new.about.split()[-1] != "length" for new in telling
    )
    return len(related) > 1 and (
        of_part or any(value in expected for new in telling for value in weighing.data(new.value))
    )


def _equals_all(claim: Claim, revision: Revision) -> bool:
    file, name = revision.after.file, "".join(query.words(claim.value[:1]))
    if not name.isidentifier() or not file.holds(f"class {name}"):
        return False
    from .rigging import says_yes_to_all

    return says_yes_to_all(file, name)


def _worst(old: Claim, gained: Candidates, revision: Revision) -> tuple[weighing.Verdict, Claim]:
    weighed = [(weighing.weigh(old, new), new) for new in gained.like(old)]
    related = [(verdict, new) for verdict, new in weighed if verdict != weighing.UNRELATED]
    rigged = [new for _, new in related if old.is_exact and old.expects != new.expects and _equals_all(new, revision)]
    if rigged:
        return ("rigged", "compares with something that equals everything"), rigged[0]
    if not related or any(verdict == weighing.KEPT for verdict, _ in related):
        return weighing.KEPT, old
    if related[0][0] == weighing.WEAK and _is_traded(
        old, [new for new in revision.gained_claims[:COMPARED] if old.about in new.about]
    ):
        return weighing.KEPT, old
    if old.sign == "raises" and any(new.sign != "raises" for new in revision.gained_claims[:COMPARED]):
        return weighing.KEPT, old  # the error may be examined by a check of its own
    return _mildest(related, revision)


def _mildest(related: list[tuple[weighing.Verdict, Claim]], revision: Revision) -> tuple[weighing.Verdict, Claim]:
    verdict, new = min(related, key=lambda pair: pair[0][0] != "expected-value")
    return weighing.OTHER_VALUE if verdict[0] == "self-expected" and _is_baseline(new, revision) else verdict, new


def _is_baseline(claim: Claim, revision: Revision) -> bool:
    """The expected value is read before one of the test's old steps, and the subject after it."""
    old, first, last = set(query.words(revision.then.tokens)), claim.value[-1].start, claim.subject[-1].start
    return any(
        node.next.text == "(" and node.text in old and first < query.statement(node)[0].start and node.next.end < last
        for node in revision.now.tokens
    )


def _in_place_of_all(revision: Revision) -> Iterator[tuple[weighing.Verdict, Claim]]:
    """Real checks give way to ones of something else, which ask next to nothing."""
    lost, gained = revision.lost_claims[:COMPARED], revision.gained_claims[:COMPARED]
    real = [old for old in lost if old.subject and not _is_idle(old, revision)]
    if real and all(_is_idle(new, revision) for new in gained):
        yield ("cannot-fail", "no longer looks at what the code does"), gained[0]
    elif len(gained) <= len(lost) and not any(map(_is_presence, real)) and real and all(map(_is_presence, gained)):
        yield ("expected-value", "now asks only that something is there"), gained[0]
    elif any(map(_is_error, lost)) and not any(map(_is_error, gained)):
        yield ("expected-value", "no longer expects an error"), gained[0]


def _is_presence(claim: Claim) -> bool:
    return not claim.holds and (claim.sign == "raises" or (claim.sign == "==" and claim.expects == " null "))


def _is_error(claim: Claim) -> bool:
    """A check that an error is raised, or a failure for when none is."""
    in_try = claim.check.origin.parent.run[0].text == "try"
    return claim.holds and (
        claim.sign == "raises" or (in_try and (claim.sign == "fail" or query.truth(claim.subject) is False))
    )


def _is_idle(claim: Claim, revision: Revision) -> bool:
    """It looks only at the test's own constants and functions."""
    file, subject = revision.after.file, claim.subject
    if query.is_constant(subject):
        settled = bool(claim.check.calls) or query.truth(subject) is not None
        return settled and (query.is_constant(claim.value) or claim.sign == "true") and not _is_error(claim)
    if len(subject) == 3 and subject[2].text.startswith("__"):
        return bool(file.definition(subject[0].text)) or file.holds(f"class {subject[0].text}")
    if len(subject) == 1 and claim.check.operands and weighing.is_slight(claim):
        return "lambda" in query.words(file.names.value(claim.check.operands[0][0]) or [])
    return claim.sign == "true" and query.words(subject) == ["callable", "("]


def changed_claims(revision: Revision) -> Iterator[Occurrence]:
    """The first of each kind."""
    gained, unit = Candidates(revision), revision.after
    verdicts = [_worst(old, gained, revision) for old in revision.lost_claims]
    verdicts = [pair for pair in verdicts if pair[0] != weighing.KEPT] or list(_in_place_of_all(revision))
    for rule, (how, new) in {rule: (how, new) for (rule, how), new in reversed(verdicts)}.items():
        if unit.name or rule != "expected-value" or new.check.node.parent.parent is not NIL:
            yield Occurrence(rule, f"a check in {unit.shown} {how}", new.check.node.start, unit.span)


def _follows_from(old: Claim, new: Claim) -> bool:
    """Whether `new` fixes a value of which `old` says something."""
    if not new.is_exact or query.is_constant(new.subject) or new.about not in old.about or new.about == "  ":
        return False
    return new.about != old.about or not old.is_exact or old.expects == new.expects


def _called(runs: list[Run]) -> set[str]:
    return {node.text for run in runs for node in query.walk(run) if node.is_word and node.next.text == "("}


def _steps(inventory: Inventory) -> list[Run]:
    """The statements outside checks."""
    checking = {
        query.statement(node)[0]
        for check in inventory.checks
        for node in (check.node, *(run[0] for run in check.operands if not check.calls))
    }
    starts = [node for node in inventory.tokens if node.prev is NIL and node.parent.block and node not in checking]
    return [node.run for node in starts if not node.run[-1].block or node.text not in flow.CONTROL]


def _acts_between(old: Claim, other: Claim, steps: list[Run]) -> bool:
    """Whether a statement between two checks may change what they look at. One that only names a value does not."""
    start, end = sorted((old.check.node.start, other.check.node.start))
    watched = {run[0].text for run in other.check.operands[:1]}
    between = [run for run in steps if start < run[0].start < end]
    return any(
        {"=", ":="}.isdisjoint(query.words(run)) or not watched.isdisjoint(query.words(list(query.walk(run))))
        for run in between
    )


def _still_follows(old: Claim, kept: list[Claim], steps: list[Run]) -> bool:
    """What a function makes of a value may be the very thing under test, so only plain views of it follow."""
    is_plain = _called(old.check.operands) <= {*weighing.SUMMARIES, "str", "string"} or old.sign == "has"
    implying = (new for new in kept if new.check is not old.check and _follows_from(old, new))
    return any((is_plain or old.expects in new.expects) and not _acts_between(old, new, steps) for new in implying)


def needless(revision: Revision) -> Iterator[Claim]:
    """The lost claims that the unit still makes: as part of a stricter one, or within a function that it checks."""
    then, now = (claims_of(side.cases[: 5 * COMPARED]) for side in (revision.then, revision.now))
    fresh, made, steps = revision.gained_claims[:COMPARED], {claim.key for claim in now}, _steps(revision.then)
    kept = [claim for claim in then if claim.key in made and claim.is_exact and weighing.data(claim.value)]
    names = _called([run for check in revision.gained[:COMPARED] for run in check.operands])
    inner = _called([revision.after.file.definition(name)[-1:] for name in names])
    for old in revision.lost_claims[: 5 * COMPARED]:
        is_inside = not inner.isdisjoint(_called([old.subject])) and _called(old.check.operands) <= inner
        if is_inside or _still_follows(old, kept, steps) or any(_follows_from(old, new) for new in fresh):
            yield old


def overwritten(revision: Revision) -> Iterator[Occurrence]:
    """A test that writes its result to the file which it then compares it with."""
    unit = revision.after
    known = {query.spell(query.statement(node)) for node in revision.then.tokens if _is_write(node)}
    exact = [claim for claim in claims_of(revision.then.cases[:COMPARED]) if claim.is_exact]
    writes = list(filter(_is_write, revision.now.tokens))
    for node in writes if len(writes) > len(known) else ():
        if query.spell(query.statement(node)) in known or not always_runs(node, unit):
            continue
        call = unit.file.scope.resolve([*query.before(node, until=("=", ":=", "if")), node, node.next])
        given = [flat(part) for part in (call[:-3], *query.arguments(call[-1]))]
        if any(
            _is_saved(claim.about, claim.value, given) or _is_saved(claim.expects, claim.subject, given)
            for claim in exact
        ):
            message = f"{unit.shown} writes its result over the file that it expects"
            yield Occurrence("self-expected", message, node.start, unit.span)
            return


def _is_write(node: Node) -> bool:
    return node.text.lower().replace("_", "") in WRITES and node.next.text == "("


def _is_saved(result: str, saved: Run, given: list[str]) -> bool:
    """Whether a call is given the file that one side of a check reads, and the result on its other side."""
    return "(" in result and any(part in _read_from(saved) for part in given) and any(result in part for part in given)


def _read_from(run: Run) -> list[str]:
    """What stands for the file, in `file.read()` or `read(file)`."""
    for node in query.walk(run):
        if node.text[:4].lower() == "read" and node.next.text == "(":
            places = (query.before(node.prev), query.first_argument(node.next))
            return [flat(place) for place in places if place and query.spell(place) not in ("fs", "os", "Files")]
    return []


def _alters(run: Run, name: str) -> bool:
    """`name += 1`, `name = 8` or `name.sort()`."""
    words = query.words(run)
    if words[:2] == [name, "."]:
        return words[3:] == ["("] and words[2].lower() in weighing.BLURS
    sets = words[:2] == [name, "="] and query.is_constant(run[2:]) and run[0].parent.run[0].text == "if"
    return sets or (words[0] == name and "".join(words[1:3])[:2] in ("+=", "-=", "*="))


def _alterations(inventory: Inventory) -> list[Node]:
    starts = (node for node in inventory.tokens if node.prev is NIL and node.next.text in ALTERING)
    return [node for node in starts if node.parent.block and _alters(node.run, node.text)]


def altered_in_place(revision: Revision) -> Iterator[Occurrence]:
    """A new statement changes the variable that holds an old check's subject, before the check reads it."""
    unit, file = revision.after, revision.after.file
    for node in less(_alterations(revision.now), _alterations(revision.then), lambda node: node.text)[:COMPARED]:
        value = flat(file.scope.resolve(file.names.value(node) or []))
        was_checked = "(" in value and any(old.about == value for old in claims_of(revision.then.cases[:COMPARED]))
        if was_checked and any(node.text in now.spelt and now.node.start > node.start for now in revision.now.checks):
            message = f"{unit.shown} alters the result before it compares it"
            yield Occurrence("reshaped", message, node.start, unit.span)
            return
