"""Whether a check can fail at all."""

from __future__ import annotations

from hookpack.code.syntax import query

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.code.syntax.tree import Tokens
    from hookpack.code.testcode.assertions import Assertion


def is_vacuous(check: Assertion) -> bool:
    """True whatever the code does."""
    operands = check.operands
    if check.relation in ("true", "false") and operands:
        pair = len(operands[0]) == 1 and operands[0][0].text == "(" and len(query.arguments(operands[0][0])) > 1
        return (
            query.truth(operands[0]) is (check.relation == "true")
            or pair
            or (check.relation == "true" and _asks_of_none(operands[0]))
        )
    if check.relation == "equal" and len(operands) == 2:
        return check.spelt[0] == check.spelt[1] and query.is_constant(operands[0])
    if check.name == ">=" and check.spelt[1:] == ["0"]:
        return check.spelt[0].startswith("len (") or check.spelt[0].endswith(". length")
    return check.relation in ("exists", "weak") and bool(operands) and all(map(query.is_constant, operands))


def _asks_of_none(test: Tokens) -> bool:
    """A generator, which is true as it stands, or `all` of one that gives nothing."""
    if query.words(test) != ["all", "("]:
        return "for" in query.words(test)
    clauses = query.split(test[1].kids, ("in", "if")) if "for" in query.words(test[1].kids) else []
    return len(clauses) > 1 and (query.is_empty(clauses[-1]) or query.truth(clauses[-1]) is False)


def is_reflexive(check: Assertion) -> bool:
    """A value compared with itself, which only a test of equality has reason to do."""
    return check.relation == "equal" and len(check.spelt) == 2 and check.spelt[0] == check.spelt[1]


def subjects(check: Assertion) -> list[str]:
    return [spelt for spelt, run in zip(check.spelt, check.operands) if not query.is_constant(run)]
