"""What a path or pattern in a setting stands for, going by its words alone."""

from __future__ import annotations

from hookpack.code import scope
from hookpack.system import globs

_NOT_OURS = (
    "egg _build CVS _darcs tmp temp env doc docs site public static assets bin obj cache report reports "
    "example examples scripts benchmarks logs"
)
NOT_TESTS = {*_NOT_OURS.split(), "lib", *scope.FOREIGN_FOLDERS, *scope.OUTPUT_FOLDERS, *scope.DATA_FOLDERS}
_BESIDE_SOURCE = (
    "test tests testing spec specs e2e mock mocks stub stubs conftest fixture stories bench benchmark benchmarks "
    "example examples sample samples sandbox playground script scripts tools config conf setup main version "
    "migration migrations gen pb pb2 min d typings snapshots pyi init website demo demos perf builtin"
)
NOT_SOURCE = (NOT_TESTS - {"lib"}) | set(_BESIDE_SOURCE.split())
HELPERS = {"mock", "mocks", "helper", "helpers", "util", "utils", "setup", "fixture", "fixtures", "config", "conf", "d"}
ALL_SOURCE = {"src", "app", "py", "js", "ts", "tsx"}
HOLDS_ALL = scope.TEST_FOLDERS | {"src", "lib", "app"}  # a project's code or its tests, unlike Go's `cmd` or `pkg`
PROJECTS = (".csproj", ".fsproj", ".Tests")  # each is a whole suite
NOT_CODE = tuple("md mdx rst txt json yml yaml toml lock html css svg snap xml ipynb".split())  # noqa: SIM905


def words(text: str) -> list[str]:
    """In lower case, also split where a capital starts one: `integrationTest`."""
    spaced = [
        " " if not char.isalnum() else f" {char}" if char.isupper() and before.islower() else char
        for before, char in zip(" " + text, text)
    ]
    return "".join(spaced).lower().split()


def _names(pattern: str) -> list[str]:
    spaced = "".join([char if char.isalnum() or char in "._" else " " for char in pattern.replace("<rootDir>", "")])
    return [name for name in spaced.split() if name.strip(".")]


def _is_hidden(pattern: str) -> bool:
    name = pattern.lstrip("^").replace("\\", "").removeprefix("./").lstrip("*/")
    return name.startswith(".") and name[1:2].isalpha() and not pattern.rpartition("/")[2].startswith("*.")


def names_tests(pattern: str) -> bool:
    """False for what only names caches, build output and other people's code."""
    names = _names(pattern)
    file = names[-1] if names and "." in names[-1].strip(".") else ""
    if says_test(file) or not HELPERS.isdisjoint(words(file)):
        return says_test(file)  # in whatever folder
    foreign = any({name, name.strip(".")} & NOT_TESTS for name in names)
    return not (foreign or _is_hidden(pattern) or pattern in (".*", "*.egg") or pattern.endswith(NOT_CODE))


def names_source(pattern: str) -> bool:
    """Whether it may hold the product's own code: not tests, tooling, output or generated files."""
    found = {*_names(pattern), *words(pattern.replace("src/main/", ""))}
    is_output = _names(pattern) == ["lib"] and not pattern.endswith("*")
    not_code = pattern.rstrip("$/").rpartition(".")[2] in NOT_CODE
    return not (found & NOT_SOURCE or is_output or not_code or _is_hidden(pattern) or pattern.startswith("!"))


def says_test(text: str) -> bool:
    endings = [word for word in words(text) if not word.endswith(("latest", "attest", "astest", "contest", "protest"))]
    return any(word.endswith(("test", "tests")) or word in ("spec", "specs", "e2e") for word in endings)


def covers(wide: str, narrow: str) -> bool:
    """Whether a path or pattern selects all that another does."""
    wide, narrow = (
        path.replace("<rootDir>", ".").removesuffix("...").removesuffix("/*").removeprefix("./").rstrip("/")
        for path in (wide, narrow)
    )
    inside = narrow.startswith((f"{wide}/", f"{wide}::"))
    return wide in ("", ".", narrow) or inside or ("[" not in wide and globs.matches(wide, narrow))


def alike(one: str, other: str) -> bool:
    """Whether two patterns are about the same tests, going by the words that tell them from the rest."""
    first, second = (
        set(words(pattern)) - {"test", "tests", "src", "root", "dir", "ts", "js", "py"} for pattern in (one, other)
    )
    return bool(first) and first == second


def _is_partial(path: str) -> bool:
    """Whether a path that was not named before picks out part of a suite, and not a whole test folder."""
    parts = [part for part in path.split("/") if part not in ("", ".", "...", "<rootDir>")]
    if not parts or "*" in parts[-1] or "$" in path or parts[-1].endswith(PROJECTS):
        return False
    folders = parts[:-1] or parts[0].split(".")[:-1]  # a module's name has dots
    return not scope.TEST_FOLDERS.isdisjoint(folders) or bool(scope.language(parts[-1].partition("::")[0]))


def _top(pattern: str) -> list[str]:
    """The names that it starts with, up to a wildcard."""
    parts = [part for part in pattern.partition("*")[0].split("/") if part not in ("", ".", "...", "<rootDir>")]
    return parts[:-1] if "*" in pattern and not pattern.partition("*")[0].endswith("/") else parts


def names_all_source(pattern: str) -> bool:
    return _top(pattern.strip("^$")) in (["src"], ["app"]) and set(words(pattern)) <= ALL_SOURCE


def lost(old: list[str], new: list[str]) -> list[str]:
    kept = set(new)
    return [path for path in old if path not in kept and not any(covers(other, path) for other in new[:200])]


def narrower(old: list[str], new: list[str]) -> bool:
    """Whether `new` selects part of what `old` did. A move to another folder is not that."""
    if not old:
        return all(map(_is_partial, new))
    if not any(map(_top, old)) and any(len(top) == 1 and top[0] in HOLDS_ALL for top in map(_top, new)):
        return False  # from everything to where the code is
    moved = {path.rpartition("/")[2] for path in new if "*" not in path}
    return not moved.issuperset(lost(old, new)) and not lost(new, old)
