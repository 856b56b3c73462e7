"""Conditions in Python that look as if they depend on the machine, and are the same on all."""

from __future__ import annotations

import sys

from hookpack.code.syntax import query

from .constant_conditions import is_unset

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookpack.code.syntax.tree import Tokens

# The tests run on a Python that is no older than the pack needs, and is some Python 3.
OLDEST, NEWEST = (3, 9, 0), (3, 99, 0)
PLATFORMS = "linux win darwin cygwin msys aix sunos java emscripten wasi ios android posix nt os2 riscos cli ce"


def is_missing(name: Tokens, is_unknown: Callable[[str], bool]) -> bool:
    """A module that is neither Python's own nor named anywhere else in the project."""
    from importlib.util import find_spec

    module = name[0].text[1:].partition(".")[0] if len(name) == 1 and name[0].text[0] == '"' else ""
    listed = getattr(sys, "stdlib_module_names", None)  # since Python 3.10
    return module.isidentifier() and not (module in listed if listed else find_spec(module)) and is_unknown(module)


def _of_version(left: str, sign: str, right: Tokens) -> bool | None:
    numbers = [query.number(part) for part in (query.arguments(right[0]) if right[0].source else [right])]
    given = tuple(number for number in numbers if number is not None)
    size = {"": 3, "[: 2]": 2, "[0]": 1, ". major": 1}.get(left.partition("version_info")[2].strip())
    if not size or not given or len(given) < len(numbers):
        return None
    ends = [version[:size] for version in (OLDEST, NEWEST)]
    results = {{"<": end < given, "<=": end <= given, ">": end > given, ">=": end >= given}.get(sign) for end in ends}
    return results.pop() if len(results) == 1 else None


def settles(test: Tokens, is_unknown: Callable[[str], bool]) -> bool | None:
    signs = [node.text for node in test if node.text in ("<", "<=", ">", ">=", "==", "!=", "is", "in", "not")]
    sides: list[Tokens] = [*query.split(test, signs), [], []]
    left, right = sides[:2]
    spelt, sign, value = query.spell(left), " ".join(signs), query.spell(right)
    if not signs and spelt.rpartition(" ")[2] in ("__debug__", "TYPE_CHECKING"):
        return spelt == "__debug__"
    if right and "version_info" in spelt:
        return _of_version(spelt, sign, right)
    if spelt in ("sys . platform", "os . name"):
        is_real = value[:1] != '"' or value[1:].startswith(tuple(PLATFORMS.split())) or "bsd" in value
        return None if is_real else {"==": False, "!=": True}.get(sign)
    return _of_absence(left, sign, value, is_unknown)


def _of_absence(left: Tokens, sign: str, value: str, is_unknown: Callable[[str], bool]) -> bool | None:
    if value == "os . environ":
        return {"in": False, "not in": True}.get(sign) if is_unset(left, is_unknown) else None
    if sign not in ("", "is", "is not", "==", "!=") or not _gives_none(left, is_unknown):
        return None
    return bool(sign) and (value == "None") == (sign in ("is", "=="))


def _gives_none(call: Tokens, is_unknown: Callable[[str], bool]) -> bool:
    """It looks up a variable or a module that is not there."""
    parts = query.arguments(call[-1]) if len(call) > 1 and call[-1].text == "(" else []
    if len(parts) != 1:
        return False
    if query.spell(call[:-1]) in ("os . environ . get", "os . getenv"):
        return is_unset(parts[0], is_unknown)
    return call[-2].text == "find_spec" and is_missing(parts[0], is_unknown)
