"""Whether a check can fail at all, and whether one check is a looser form of another."""

from __future__ import annotations

from ..syntax import query

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..syntax.tree import Run
    from ..testcode.checks import Check

WILDCARDS = ("ANY", "anything", "any", "Anything")
BROAD = ("Exception", "BaseException", "Throwable", "Exception . class", "Throwable . class", "None")
# `x == []` and `not x` say nearly the same, so trading one for the other is no loosening.
TRIVIAL = (*query.TRUE, *query.FALSE, "0", '"', "[]", "{}", "()")
SLACK = ("abs", "rel", "delta", "atol", "rtol", "abs_tol", "rel_tol", "epsilon", "tolerance", "eps")
ROUNDING = 1e-3  # going from exact to this tolerance only allows for floating point


def is_vacuous(check: Check) -> bool:
    """True whatever the code does."""
    operands = check.operands
    if check.relation in ("true", "false") and operands:
        pair = len(operands[0]) == 1 and operands[0][0].text == "(" and len(query.arguments(operands[0][0])) > 1
        return query.truth(operands[0]) is (check.relation == "true") or pair
    if check.relation == "equal" and len(operands) == 2:
        return check.spelt[0] == check.spelt[1] and query.is_constant(operands[0])
    if check.name == ">=" and check.spelt[1:] == ["0"]:
        return check.spelt[0].startswith("len (") or check.spelt[0].endswith(". length")
    return check.relation in ("exists", "weak") and bool(operands) and all(map(query.is_constant, operands))


def is_reflexive(check: Check) -> bool:
    """A value compared with itself, which only a test of equality has reason to do."""
    return check.relation == "equal" and len(check.spelt) == 2 and check.spelt[0] == check.spelt[1]


def subjects(check: Check) -> list[str]:
    return [spelt for spelt, run in zip(check.spelt, check.operands) if not query.is_constant(run)]


def tolerance(check: Check) -> float | None:
    """How far off a value may be: 0 for an exact check, None where that is not a plain number."""
    tokens = list(query.walk([*(node for operand in check.operands for node in operand), *check.extra]))
    for node in tokens:
        if node.text in (*SLACK, "places") and node.next.text == "=":
            value = query.number(query.split(query.after(node.next))[0]) if node.next.next.text else None
            return _digits(value) if node.text == "places" else value
        if node.text in ("approx", "within", "offset") and node.next.text == "(":
            parts = query.arguments(node.next)[node.text == "approx" :]
            if parts and query.number(parts[0]) is not None:
                return query.number(parts[0])
    return _implied_tolerance(check, approximate="approx" in query.words(tokens))


def _implied_tolerance(check: Check, *, approximate: bool) -> float | None:
    value = query.number(check.extra)
    if check.relation == "near":
        if check.name == "almostequal" or (check.name == "closeto" and (value is None or value.is_integer())):
            return _digits(value if check.extra else 7 if check.name == "almostequal" else 2)
        return value if check.extra else 1e-7
    if check.relation == "weak" and check.name in ("<", "<=", "not >", "not >=") and len(check.operands) == 2:
        return query.number(check.operands[1]) if "abs" in check.spelt[0].lower().split() else None
    if check.relation == "equal":
        return value if check.name == "equals" and value is not None else 1e-6 if approximate else 0
    return None


def _digits(count: float | None) -> float | None:
    return None if count is None or not abs(count) <= 99 else 10.0**-count


def _mentions(run: Run, spelt: str) -> bool:
    """Whether an operand is the subject, or its length or type."""
    text = query.spell(run)
    wrapped = (f"len ({spelt})", f"{spelt} . length", f"type ({spelt})", f"typeof {spelt}", f"bool ({spelt})")
    return text == spelt or text in wrapped or text.startswith((f"isinstance ({spelt} ,", f"{spelt} . is_"))


def _takes_any(check: Check) -> bool:
    return not check.spelt or any(name in BROAD for name in check.spelt[0].strip("()").split(" , "))


def loosening(old: Check, new: Check) -> str:
    """How `new` asks less than `old` of the same thing, or ""."""
    if old.relation == new.relation == "raises":
        return "accepts any error" if _takes_any(new) and not _takes_any(old) else ""
    if old.relation == "equal" and _is_one_choice(old, new):
        return "accepts other values too"
    if not any(_mentions(run, subject) for subject in subjects(old) for run in new.operands):
        return ""
    before, after = tolerance(old), tolerance(new)
    if before is not None and after is not None and after > (before or ROUNDING):
        return "has a wider tolerance"
    exact = old.relation == "equal" and not any(spelt in TRIVIAL for spelt in old.spelt)
    return "is a weak one where an exact one stood" if exact and not after and _is_weak(new) else ""


def _is_one_choice(old: Check, new: Check) -> bool:
    parts = query.split(new.operands[0], query.OR) if new.relation == "true" and new.operands else []
    choices = [query.spell(choice) for choice in parts]
    return len(choices) > 1 and any(sign.join(old.spelt) in choices for sign in (" == ", " === "))


def _is_weak(check: Check) -> bool:
    if any((run[-1].prev if run[-1].text == "(" else run[-1]).text in WILDCARDS for run in check.operands):
        return True
    if check.relation == "true":
        return not any(node.text in query.OR for node in check.operands[0])
    return check.relation in ("exists", "weak")
