"""Which new assertion takes the place of which old one, and how their subjects are related."""

from __future__ import annotations

from hookpack.code.syntax import query
from hookpack.code.testcode.normalized import flat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Hashable

    from hookpack.code.testcode.normalized import NormalizedAssertion

COMPARED = 40  # candidates for one assertion
# Functions that make unlike results alike, in lower case. The first lot keep little more than a size or a kind.
SUMMARIES = frozenset(("len", "length", "size", "count", "type", "typeof", "bool", "boolean", "keys", "callable"))
LOSSY = SUMMARIES | frozenset(
    "sum reduce sorted sort tosorted set frozenset hashset abs round floor ceil trunc int tofixed min max clamp "  # noqa: SIM905
    "lower upper casefold tolower toupper tolowercase touppercase strip lstrip rstrip trim trimspace replace "
    "replaceall sub slice substring filter downcase upcase lowercase uppercase lowercased uppercased strtolower "
    "strtoupper gsub tolowerinvariant toupperinvariant uniq distinct orderby toset rounded fabs intval substr".split()
)
KEYWORDS = ("for", "or", "and", "typeof")
QUANTIFIERS = {" all ( ": " any ( ", " . every ( ": " . some ( ", " . all ( ": " . any ( ", " allMatch ": " anyMatch "}


class Replacement:
    """`relation` says what the new assertion is about:

    "same": the old subject. "wrapped": an expression that holds it. "whole": what it was a part of.
    "some": any of those that it took all of. "error": an error, as the old one was. "": something else.
    """

    def __init__(self, old: NormalizedAssertion, new: NormalizedAssertion) -> None:
        self.old, self.new = old, new
        self.relation = _relation(old, new)
        self.is_alike = (old.sign, old.holds) == (new.sign, new.holds)
        self.wrappers = _wrappers(old, new) if self.relation == "wrapped" else set()
        self.is_lossy = not LOSSY.isdisjoint(self.wrappers)

    @property
    def asks_the_same(self) -> bool:
        return self.is_alike and (self.old.expects in self.new.expects or self.old.data == self.new.data)

    @property
    def transforms(self) -> bool:
        """The old expectation is now put to something made of the result. A mere truth may be asked in any way."""
        is_value = self.old.polarity is None or not (LOSSY - SUMMARIES).isdisjoint(self.wrappers)
        return self.relation == "wrapped" and self.asks_the_same and is_value and not self.old.counts_calls

    def likeness(self) -> tuple[bool, ...]:
        old, new = self.old, self.new
        holds_old = "".join(old.data) in "".join(new.data)
        return not self.is_lossy, self.asks_the_same, self.is_alike, holds_old, new.is_exact, not new.is_weak


def _relation(old: NormalizedAssertion, new: NormalizedAssertion) -> str:
    if "raises" in (old.sign, new.sign):
        return "error" if old.sign == new.sign else ""
    if not old.subject or query.is_constant(old.subject) or new.assertion.is_reflexive:
        return ""
    if old.about == new.about or _is_same_variable(old, new):
        return "same"
    if new.about in (old.about.replace(every, some, 1) for every, some in QUANTIFIERS.items()):
        return "some"
    values = new.about.replace(f".{old.about}", "").replace(f"{old.about}: ", " ")  # less members and keys of that name
    return "wrapped" if old.about in values else "whole" * old.about.startswith(new.about)


def _is_same_variable(old: NormalizedAssertion, new: NormalizedAssertion) -> bool:
    """A weak assertion on the variable of an exact one, though it may now be bound in another way."""
    if not old.is_exact or not new.is_weak or old.assertion.calls or new.sign == "roughly":
        return False
    return not set(map(flat, new.assertion.operands[:1])).isdisjoint(
        flat(operand) for operand in old.assertion.operands if not query.is_constant(operand)
    )


def _wrappers(old: NormalizedAssertion, new: NormalizedAssertion) -> set[str]:
    """The functions, members and operators that the subject gains. A variable or a package may have any name."""
    added = new.about.replace(old.about, " ", 1).lower().replace("_", "").split()
    around = zip(["", *added], added, [*added[1:], ""])
    words = {word for last, word, after in around if after == "(" or last == "." or not word.isalpha()}
    return {*words, *set(KEYWORDS).intersection(added), *["slice"] * (words >= {":", "["})}


def _wording(normalized: NormalizedAssertion) -> Hashable:
    return normalized.assertion.signature, normalized.assertion.name


def pair(lost: list[NormalizedAssertion], gained: list[NormalizedAssertion]) -> list[Replacement]:
    """The most alike counts. An assertion that is worded as before can take only its own place."""
    stayed = set(map(_wording, lost)).intersection(map(_wording, gained))
    candidates: dict[Hashable, list[NormalizedAssertion]] = {}
    for new in gained:
        group = _wording(new) if _wording(new) in stayed else None
        for key in (group, (group, new.about), (None, new.about))[: 3 if group else 2]:
            candidates.setdefault(key, []).append(new)
    found = []
    for old in lost:
        group = _wording(old) if _wording(old) in stayed else None
        near = candidates.get((group, old.about)) or candidates.get(group, [])
        related = [each for new in near[:COMPARED] if (each := Replacement(old, new)).relation]
        found += sorted(related, key=Replacement.likeness, reverse=True)[:1]
    return found
