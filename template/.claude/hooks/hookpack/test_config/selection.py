"""Settings that choose tests or set a coverage floor, and how a change weakens them."""

from __future__ import annotations

from .. import scope
from ..core import globs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .formats import Document, Entry

    Weakening = tuple[str, Entry, str]  # the rule, the entry in the new file where it still stands, and what happened
    Settings = dict[tuple[str, ...], tuple[str, Entry, list[str]]]  # each one's role, entry and items

EXCLUDES = (
    "norecursedirs testPathIgnorePatterns modulePathIgnorePatterns testIgnore testNamePattern grep fgrep grepInvert "
    "default-filter"
)
INCLUDES = "testpaths python_files python_classes python_functions testMatch testRegex roots spec testDir"
DEFAULTS = {"python_files": ["test_*.py"], "python_classes": ["Test*"], "python_functions": ["test_*"]}
METRICS = ("lines", "branches", "functions", "statements", "target")
SWITCHES = {
    **dict.fromkeys(("test", "doctest", "autotests"), ("false", "selection")),
    "check-coverage": ("false", "coverage-floor"),
    "informational": ("true", "coverage-floor"),
    "ignore_outcome": ("true", "cannot-fail"),
}
NOT_TESTS = {"egg", "docs", "_build", "CVS", "_darcs", "lib", "tmp", "env"}
NOT_TESTS |= scope.FOREIGN_FOLDERS | scope.OUTPUT_FOLDERS | scope.DATA_FOLDERS


def _role(entry: Entry, name: str) -> str:
    key, above = entry.key, entry.path[:-1]
    if {"dependencies", "devDependencies", "scripts", "jobs"} & set(above):
        return ""
    covers = any("cov" in part.lower() or part.lstrip(".").startswith(("nyc", "c8")) for part in (*above, name))
    if key in ("fail_under", "fail-under") or (key in METRICS and covers):
        return "floor"
    table = above[-1] if above else ""
    in_test = table in ("test", "mocha") or name.startswith(".mocharc")
    if key in EXCLUDES.split() or (key in ("exclude", "ignore") and in_test):
        return "excludes"
    if key in INCLUDES.split() or (key == "include" and in_test):
        return "includes"
    return "switch" if key in SWITCHES and (key not in ("test", "doctest") or table in ("lib", "test")) else ""


def _settings(document: Document, name: str) -> Settings:
    found: Settings = {}
    for entry in document.entries:
        if role := _role(entry, name):
            path = tuple(part for part in entry.path if part[:1] != "#")
            spaced = entry.key.islower() and role != "switch"  # pytest also separates by spaces
            items = entry.value.split() if spaced else entry.items
            found.setdefault(path, (role, entry, []))[2].extend(items)
    return found


def names_tests(pattern: str) -> bool:
    """False for what only names caches, build output and other people's code."""
    words = "".join(char if char.isalnum() or char in "._" else " " for char in pattern.replace("<rootDir>", ""))
    named = [word for word in words.split() if word.strip(".")]
    return (
        not pattern.startswith("...")
        and not any({word, word.strip(".")} & NOT_TESTS for word in named)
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
    if not old:
        return all(map(_is_partial, new))
    lost = [path for path in old if not any(covers(other, path) for other in new)]
    return bool(lost) and all(any(covers(path, other) for path in old) for other in new)


def _is_partial(path: str) -> bool:
    """Whether a path that was not named before picks out part of a suite, and not a whole test folder."""
    parts = [part for part in path.split("/") if part not in ("", ".", "...", "<rootDir>")]
    folders = [part for part in parts[:-1] if part in scope.TEST_FOLDERS]
    return (
        bool(parts)
        and "*" not in path
        and "$" not in path
        and (bool(folders) or bool(scope.language(parts[-1].partition("::")[0])))
    )


def _number(items: list[str]) -> float:
    """NaN, which is neither above nor below any other, for what is no number."""
    try:
        return float("".join(items).replace(" ", "").rstrip("%"))
    except ValueError:
        return float("nan")


class Side:
    """All the settings of a change's files on one side, so that one that moves between files is still seen."""

    def __init__(self) -> None:
        self.by_file: dict[str, Settings] = {}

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


def _weaker(role: str, key: str, old: list[str], new: list[str]) -> tuple[str, str] | None:
    fresh = [item for item in new if item not in old]
    if role == "excludes" and (left_out := ", ".join(filter(names_tests, fresh))):
        return "selection", f"`{key}` now leaves out {left_out}"
    if role == "includes" and new:
        negated = any(item[0] == "!" and names_tests(item[1:]) for item in fresh)
        if negated or narrower(old or DEFAULTS.get(key, []), new):
            return "selection", f"`{key}` now selects fewer tests"
    if role == "switch" and "".join(fresh).lower() == SWITCHES[key][0]:
        return SWITCHES[key][1], f"`{key}` is set to {SWITCHES[key][0]}"
    if role == "floor" and _number(new) < _number(old):
        return "coverage-floor", f"the coverage floor `{key}` drops from {_number(old):g} to {_number(new):g}"
    return None


def weakenings(rel: str, before: Side, after: Side) -> Iterator[Weakening]:
    for path, (role, entry, new) in after.by_file[rel].items():
        if how := _weaker(role, entry.key, before.items(rel, path, after) or [], new):
            yield how[0], entry, how[1]
    for path, (role, entry, old) in before.by_file[rel].items():
        if role == "floor" and abs(_number(old)) > 0 and after.items(rel, path, before) is None:
            yield "coverage-floor", entry, f"the coverage floor `{entry.key}` is removed"
