"""The checks that stay, but come to ask less or something else."""

from __future__ import annotations

from hookpack.code.syntax import query
from hookpack.code.syntax.occurrences import Occurrence
from hookpack.code.syntax.tree import NIL

from . import assertion_strength

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Hashable, Iterator

    from hookpack.code.testcode.normalized import NormalizedAssertion

    from .revision import TestDiff

COMPARED = 40  # changed claims of one unit that are compared with all others; the rest only by subject


def _wording(claim: NormalizedAssertion) -> Hashable:
    return claim.assertion.signature, claim.assertion.name


class Candidates:
    """The claims that may have taken another's place. A check that is worded as before takes only its own."""

    def __init__(self, revision: TestDiff) -> None:
        stayed = set(map(_wording, revision.lost_claims))
        self._by_wording: dict[Hashable, list[NormalizedAssertion]] = {}
        self._by_subject: dict[str, list[NormalizedAssertion]] = {}
        for claim in revision.gained_claims:
            self._by_subject.setdefault(claim.about, []).append(claim)
            self._by_wording.setdefault(_wording(claim) if _wording(claim) in stayed else None, []).append(claim)

    def like(self, old: NormalizedAssertion) -> list[NormalizedAssertion]:
        worded = self._by_wording.get(_wording(old)) or self._by_wording.get(None, [])
        same = self._by_subject.get(old.about, [])[:COMPARED]
        if _wording(old) in self._by_wording:
            same = [new for new in same if _wording(new) == _wording(old)]
        return same or worded[:COMPARED]


def _is_traded(old: NormalizedAssertion, related: list[NormalizedAssertion]) -> bool:
    """One exact check may give way to several that together say about as much."""
    expected = " ".join(assertion_strength.data(old.value))
    telling = [new for new in related if not assertion_strength.is_slight(new) and (new.is_exact or new.sign == "has")]
    of_part = any(
        new.is_exact and new.about.startswith(old.about) and new.about.split()[-1] != "length" for new in telling
    )
    return len(related) > 1 and (
        of_part or any(value in expected for new in telling for value in assertion_strength.data(new.value))
    )


def _equals_all(claim: NormalizedAssertion, revision: TestDiff) -> bool:
    file, name = revision.after.file, "".join(query.words(claim.value[:1]))
    if not name.isidentifier() or not file.holds(f"class {name}"):
        return False
    from .rigging import says_yes_to_all

    return says_yes_to_all(file, name)


def _worst(
    old: NormalizedAssertion, gained: Candidates, revision: TestDiff
) -> tuple[assertion_strength.Verdict, NormalizedAssertion]:
    weighed = [(assertion_strength.weigh(old, new), new) for new in gained.like(old)]
    related = [(verdict, new) for verdict, new in weighed if verdict != assertion_strength.UNRELATED]
    rigged = [new for _, new in related if old.is_exact and old.expects != new.expects and _equals_all(new, revision)]
    if rigged:
        return ("rigged", "compares with something that equals everything"), rigged[0]
    if not related or any(verdict == assertion_strength.KEPT for verdict, _ in related):
        return assertion_strength.KEPT, old
    if related[0][0] == assertion_strength.WEAK and _is_traded(
        old, [new for new in revision.gained_claims[:COMPARED] if old.about in new.about]
    ):
        return assertion_strength.KEPT, old
    if old.sign == "raises" and any(new.sign != "raises" for new in revision.gained_claims[:COMPARED]):
        return assertion_strength.KEPT, old  # the error may be examined by a check of its own
    return _mildest(related, revision)


def _mildest(
    related: list[tuple[assertion_strength.Verdict, NormalizedAssertion]], revision: TestDiff
) -> tuple[assertion_strength.Verdict, NormalizedAssertion]:
    verdict, new = min(related, key=lambda pair: pair[0][0] != "expected-value")
    return assertion_strength.OTHER_VALUE if verdict[0] == "self-expected" and _is_baseline(
        new, revision
    ) else verdict, new


def _is_baseline(claim: NormalizedAssertion, revision: TestDiff) -> bool:
    """The expected value is read before one of the test's old steps, and the subject after it."""
    old, first, last = set(query.words(revision.then.tokens)), claim.value[-1].start, claim.subject[-1].start
    return any(
        node.next.text == "(" and node.text in old and first < query.statement(node)[0].start and node.next.end < last
        for node in revision.now.tokens
    )


def _in_place_of_all(revision: TestDiff) -> Iterator[tuple[assertion_strength.Verdict, NormalizedAssertion]]:
    """Real checks give way to ones of something else, which ask next to nothing."""
    lost, gained = revision.lost_claims[:COMPARED], revision.gained_claims[:COMPARED]
    real = [old for old in lost if old.subject and not _is_idle(old, revision)]
    if real and all(_is_idle(new, revision) for new in gained):
        yield ("cannot-fail", "no longer looks at what the code does"), gained[0]
    elif len(gained) <= len(lost) and not any(map(_is_presence, real)) and real and all(map(_is_presence, gained)):
        yield ("expected-value", "now asks only that something is there"), gained[0]
    elif any(map(_is_error, lost)) and not any(map(_is_error, gained)):
        yield ("expected-value", "no longer expects an error"), gained[0]


def _is_presence(claim: NormalizedAssertion) -> bool:
    return not claim.holds and (claim.sign == "raises" or (claim.sign == "==" and claim.expects == " null "))


def _is_error(claim: NormalizedAssertion) -> bool:
    """A check that an error is raised, or a failure for when none is."""
    in_try = claim.assertion.origin.parent.run[0].text == "try"
    return claim.holds and (
        claim.sign == "raises" or (in_try and (claim.sign == "fail" or query.truth(claim.subject) is False))
    )


def _is_idle(claim: NormalizedAssertion, revision: TestDiff) -> bool:
    """It looks only at the test's own constants and functions."""
    file, subject = revision.after.file, claim.subject
    if query.is_constant(subject):
        settled = bool(claim.assertion.calls) or query.truth(subject) is not None
        return settled and (query.is_constant(claim.value) or claim.sign == "true") and not _is_error(claim)
    if len(subject) == 1 and claim.assertion.operands and assertion_strength.is_slight(claim):
        return "lambda" in query.words(file.names.value(claim.assertion.operands[0][0]) or [])
    return claim.sign == "true" and query.words(subject) == ["callable", "("]


def changed_claims(revision: TestDiff) -> Iterator[Occurrence]:
    """The first of each kind."""
    gained, unit = Candidates(revision), revision.after
    verdicts = [_worst(old, gained, revision) for old in revision.lost_claims]
    verdicts = [pair for pair in verdicts if pair[0] != assertion_strength.KEPT] or list(_in_place_of_all(revision))
    for rule, (how, new) in {rule: (how, new) for (rule, how), new in reversed(verdicts)}.items():
        if unit.name or rule != "expected-value" or new.assertion.node.parent.parent is not NIL:
            yield Occurrence(rule, f"a check in {unit.shown} {how}", new.assertion.node.start, unit.span)
