"""Settings that choose tests or set a coverage floor, and how a change weakens them."""

from __future__ import annotations

from .. import scope
from ..core import globs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .formats import Document, Entry

    Weakening = tuple[str, Entry, str]  # the rule, the entry in the new file where it still stands, and what happened

EXCLUDES = (
    "norecursedirs",
    "testPathIgnorePatterns",
    "modulePathIgnorePatterns",
    "testIgnore",
    "testNamePattern",
    "grep",
    "fgrep",
    "grepInvert",
    "default-filter",
)
INCLUDES = (
    "testpaths",
    "python_files",
    "python_classes",
    "python_functions",
    "testMatch",
    "testRegex",
    "roots",
    "spec",
    "testDir",
)
DEFAULTS = {"python_files": ["test_*.py"], "python_classes": ["Test*"], "python_functions": ["test_*"]}
METRICS = ("lines", "branches", "functions", "statements", "target")
SWITCHES = {
    "test": "false",
    "doctest": "false",
    "autotests": "false",
    "check-coverage": "false",
    "ignore_outcome": "true",
    "informational": "true",
}
SWITCH_RULES = {"check-coverage": "coverage-floor", "informational": "coverage-floor", "ignore_outcome": "cannot-fail"}
NOT_TESTS = (
    scope.FOREIGN_FOLDERS
    | scope.OUTPUT_FOLDERS
    | {"egg", "docs", "_build", "CVS", "_darcs", "lib", "tmp", "env"}
    | scope.DATA_FOLDERS
)


def _role(entry: Entry, name: str) -> str:
    key, above = entry.key, entry.path[:-1]
    if any(part in above for part in ("dependencies", "devDependencies", "scripts", "jobs")):
        return ""
    covers = any("cov" in part.lower() or part in ("nyc", "c8") for part in (*above, name)) or name.startswith(
        (".nycrc", ".c8rc")
    )
    if key in ("fail_under", "fail-under") or (key in METRICS and covers):
        return "floor"
    in_test = above[-1:] == ("test",) or name.startswith(".mocharc") or above[-1:] == ("mocha",)
    if key in EXCLUDES or (key in ("exclude", "ignore") and in_test):
        return "excludes"
    if key in INCLUDES or (key == "include" and in_test):
        return "includes"
    return (
        "switch"
        if key in SWITCHES and (key not in ("test", "doctest") or above[-1:] == ("lib",) or above[-1:] == ("test",))
        else ""
    )


def _settings(document: Document, name: str) -> dict[tuple[str, ...], tuple[str, Entry, list[str]]]:
    found: dict[tuple[str, ...], tuple[str, Entry, list[str]]] = {}
    for entry in document.entries:
        if role := _role(entry, name):
            path = tuple(part for part in entry.path if part[:1] != "#")
            spaced = entry.key.islower() and role != "switch"  # pytest also separates by spaces
            items = entry.value.split() if spaced else entry.items
            found.setdefault(path, (role, entry, []))[2].extend(items)
    return found


def names_tests(pattern: str) -> bool:
    """False for what only names caches, build output and other people's code."""
    words = "".join(
        char if char.isalnum() or char in "._" else " " for char in pattern.replace("<rootDir>", "")
    ).split()
    named = [word for word in words if word.strip(".")]
    spread = pattern.startswith("...")
    return (
        not spread
        and not any(word in NOT_TESTS or word.strip(".") in NOT_TESTS for word in named)
        and not (pattern.lstrip("*/\\").startswith(".") and "/" not in pattern.strip("*/\\") and len(named) < 2)
    )


def covers(wide: str, narrow: str) -> bool:
    """Whether a path or pattern selects all that another does."""
    wide, narrow = (
        path.replace("<rootDir>", ".").removesuffix("...").removeprefix("./").rstrip("/") for path in (wide, narrow)
    )
    return (
        wide in ("", ".")
        or narrow == wide
        or narrow.startswith((f"{wide}/", f"{wide}::"))
        or globs.matches(wide, narrow)
    )


def narrower(old: list[str], new: list[str]) -> bool:
    """Whether `new` selects part of what `old` did. A move to another folder is not that."""
    lost = [path for path in old if not any(covers(other, path) for other in new)]
    return bool(lost) and all(any(covers(path, other) for path in old) for other in new)


def is_partial(path: str) -> bool:
    """Whether a path that was not named before picks out part of a suite, and not a whole test folder."""
    parts = [part for part in path.split("/") if part not in ("", ".", "...", "<rootDir>")]
    folders = [part for part in parts[:-1] if part in scope.TEST_FOLDERS]
    return (
        bool(parts)
        and "*" not in path
        and "$" not in path
        and (bool(folders) or bool(scope.language(parts[-1].partition("::")[0])))
    )


def _number(items: list[str]) -> float | None:
    try:
        return float("".join(items).replace(" ", "").rstrip("%"))
    except ValueError:
        return None


class Side:
    """All the settings of a change's files on one side, so that one that moves between files is still seen."""

    def __init__(self) -> None:
        self.by_file: dict[str, dict[tuple[str, ...], tuple[str, Entry, list[str]]]] = {}

    def add(self, rel: str, document: Document) -> None:
        self.by_file[rel] = _settings(document, rel.rpartition("/")[2])

    def items(self, rel: str, path: tuple[str, ...], other: Side) -> list[str] | None:
        """A setting's value here: at the same place, or else at one with its key that `other` lacks."""
        if path in self.by_file[rel]:
            return self.by_file[rel][path][2]
        moved = (
            items
            for name, found in self.by_file.items()
            for place, (_, _, items) in found.items()
            if place[-1].replace("-", "_") == path[-1].replace("-", "_") and place not in other.by_file[name]
        )
        return next(moved, None)


def weakenings(rel: str, before: Side, after: Side) -> Iterator[Weakening]:
    for path, (role, entry, new) in after.by_file[rel].items():
        old, key = before.items(rel, path, after), entry.key
        if role == "excludes":
            fresh = [item for item in new if item not in (old or []) and names_tests(item)]
            yield from [("selection", entry, f"`{key}` now leaves out {', '.join(fresh)}")] * bool(fresh)
        elif role == "includes" and new:
            old = old or DEFAULTS.get(key)
            negated = [item for item in new if item[0] == "!" and item not in (old or []) and names_tests(item[1:])]
            if negated or (narrower(old, new) if old else all(map(is_partial, new))):
                yield "selection", entry, f"`{key}` now selects fewer tests"
        elif role == "switch" and "".join(new).lower() == SWITCHES[key] and old != new:
            yield SWITCH_RULES.get(key, "selection"), entry, f"`{key}` is set to {SWITCHES[key]}"
        elif (
            role == "floor"
            and (was := _number(old or [])) is not None
            and (now := _number(new)) is not None
            and now < was
        ):
            yield "coverage-floor", entry, f"the coverage floor `{key}` drops from {was:g} to {now:g}"
    for path, (role, entry, old) in before.by_file[rel].items():
        if role == "floor" and _number(old) and after.items(rel, path, before) is None:
            yield "coverage-floor", entry, f"the coverage floor `{entry.key}` is removed"
