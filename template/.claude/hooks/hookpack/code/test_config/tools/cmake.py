"""CMake and CTest."""

from __future__ import annotations

from collections.abc import Iterator

from hookpack.code.test_config import patterns
from hookpack.code.test_config.formats.document import Document, Entry
from hookpack.code.test_config.roles import Excludes, Filter, Members, Switch

from . import Program, Tool

TRUE = ("ON", "TRUE", "YES", "Y", "1")
NEVER = ("OFF", "FALSE", "NO", "N", "0", "NOT TRUE", "NOT ON", "NOT 1")
EXCUSES = ("DISABLED", "WILL_FAIL")
SOURCES = ("add_executable", "target_sources")


def _excused(arguments: list[str]) -> list[str]:
    """The tests whose failure a list of properties stops from counting."""
    at = next((at for at, word in enumerate(arguments) if word in ("PROPERTIES", "PROPERTY")), 0)
    properties = dict(zip(arguments[at + 1 :], arguments[at + 2 :]))
    excused = (
        any(properties.get(name, "").upper() in TRUE for name in EXCUSES) or properties.get("SKIP_RETURN_CODE") == "1"
    )
    matches_all = any(properties.get(f"{name}_REGULAR_EXPRESSION") in (".", ".*") for name in ("PASS", "SKIP"))
    return [name.replace("$", "") for name in arguments[:at] if name != "TEST"] if excused or matches_all else []


def _registered(command: str, arguments: list[str]) -> list[str]:
    """What a command adds to the suite. Projects wrap `add_test` in functions, which say so in their names."""
    first, *_ = [*arguments[arguments[:1] in (["NAME"], ["TARGET"]) :], ""]
    if command in ("enable_testing", "include"):
        return ["enable_testing"] if first in ("", "CTest") else []
    if command in SOURCES:
        return [word for word in arguments[1:] if patterns.says_test(word.rpartition("/")[2].rpartition(".")[0])]
    adds = {"add", "discover"}.intersection(patterns.words(command))
    return [first] if adds and patterns.says_test(first if command == "add_subdirectory" else command) else []


def _variable(entry: Entry, name: str, *values: str) -> Entry:
    """An option is a part of its own, since a new one may start as it likes."""
    part = () if name.startswith("CTEST_") else (f"@{name}",)
    return entry.recast(
        (*part, *entry.path, name), "\n".join(values if patterns.says_test(name.removesuffix("ING")) else ())
    )


def _view(document: Document) -> Iterator[Entry]:
    for entry in document.entries:
        command, arguments = entry.key, entry.items
        if entry.path[:1] == ("testPresets",):
            yield entry.recast((f"@{document.value(*entry.path[:2], 'name')}", *entry.path), entry.value)
        elif any(condition.upper() in NEVER for condition in entry.path[1:-1]):
            continue
        elif command in ("set_tests_properties", "set_property") and entry.path[0] != "if":
            yield entry.recast((command,), "\n".join(_excused(arguments)))
        elif command in ("option", "set") and arguments:
            yield _variable(entry, *arguments)
        else:
            yield entry.recast(("the suite",), "\n".join(_registered(command, arguments)))


TOOL = Tool(
    [
        Members("selection", "the*suite"),
        Excludes("selection", "set_tests_properties set_property set/CTEST_CUSTOM_TESTS_IGNORE filter/exclude/*"),
        Filter("selection", "filter/include/name filter/include/label"),
        Switch("never-runs", "*/option/*TEST* */set/BUILD_TESTING", "off false", outside="/if/"),
    ],
    {
        "ctest": Program(
            "test",
            "",
            picks="-R --tests-regex -L --label-regex -I --gtest_filter",
            bans="-E --exclude-regex -LE --label-exclude",
            narrows="--rerun-failed",
            skips="-N --show-only",
        )
    },
    view=_view,
)
