"""How much a pattern or an error's type lets through."""

from __future__ import annotations

import builtins

from hookpack.code.languages.base import class_headers
from hookpack.code.syntax import query

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.code.syntax.tree import Tokens
    from hookpack.code.testcode.normalized import NormalizedAssertion
    from hookpack.code.testcode.units import File

ANY_ERROR = ("Exception", "BaseException", "Throwable", "Error", "RuntimeException", "StandardError")


def _regex(side: NormalizedAssertion) -> str | None:
    """The pattern that it looks for, unless that is plain text. An error's may be its only argument."""
    pattern, written = side.value or side.subject, side.assertion
    text = pattern[0].text[1:] if len(pattern) in (1, 2) and pattern[0].is_string else None
    if text and len(text) > 2 and text[0] == text[-1] == "/":
        return text[1:-1]
    words = " ".join([written.name, *written.spelt]).lower()
    return text if not text or any(word in words for word in ("match", "regex", "search", "raises")) else None


def _matches_anything(pattern: str | None) -> bool:
    """It is empty, or is found in texts that have nothing in common."""
    if pattern is None or set(pattern).isdisjoint("*+?|") or len(pattern) > 500:
        return pattern == ""
    import re

    try:
        uncounted = pattern.replace("\\{", "{").replace("{", "\\{")  # a huge count would take long
        return all(re.search(uncounted, probe) for probe in ("q7 zx", "-", "Wk"))
    except (re.error, RecursionError, OverflowError):
        return False


def opens_pattern(old: NormalizedAssertion, new: NormalizedAssertion) -> bool:
    return _matches_anything(_regex(new)) and not _matches_anything(_regex(old))


def _derives(name: str, base: str, file: File, depth: int = 3) -> bool:
    """By the line that declares the class, or by Python's own classes."""
    headers = (header for code in file.elsewhere(file, f"class {name}") for header in class_headers(code))
    bases = [word for declared, words in headers if declared == name for word in words if word[0].isupper()]
    bases += [kind.__name__ for kind in getattr(getattr(builtins, name, None), "__bases__", ())]
    return base in bases or any(_derives(other, base, file, depth - 1) for other in bases[: 3 * bool(depth)])


def is_base(old: Tokens, new: Tokens, file: File) -> bool:
    """Whether a type gives way to one that it derives from."""
    before, after = ([node.text for node in query.walk(side) if node.text[0].isupper()][-1:] for side in (old, new))
    is_type = bool(before and after) and before != after and not (new[-1].text == "(" and new[-1].prev.text == after[0])
    return is_type and (after[0] in ANY_ERROR or _derives(before[0], after[0], file))


def takes_any_error(expected: NormalizedAssertion) -> bool:
    kinds = expected.about.replace(". class", "").strip(" ()").split(",")
    return not expected.value and any(kind.strip() in ("", "null", *ANY_ERROR) for kind in kinds)
