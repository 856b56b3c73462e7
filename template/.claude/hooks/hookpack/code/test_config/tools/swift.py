"""The Swift package manager, Xcode's test plans, and SwiftLint."""

from __future__ import annotations

from collections.abc import Iterator

from hookpack.code.test_config.formats.document import Document, Entry
from hookpack.code.test_config.roles import OFF, Excludes, ExcludesByName, Filter, Includes, Members, RulesOff, Switch

from . import Program, Tool


def _view(document: Document) -> Iterator[Entry]:
    """A target that a plan disables is not in it."""
    for entry in document.entries:
        disabled = entry.path[:1] == ("testTargets",) and document.value(*entry.path[:2], "enabled") == "false"
        if not disabled:
            yield entry


TOOL = Tool(
    [
        Members("selection", "testTarget/name testTargets/target/name"),
        ExcludesByName("selection", "exclude", under="testTarget"),
        Filter("selection", "testTarget/sources testTargets/selectedTests"),
        Excludes("selection", "skippedTests skippedTests/suites/name skippedTests/suites/testFunctions"),
        Excludes("lint-settings", ".swiftlint.yml/excluded"),
        Includes("lint-settings", ".swiftlint.yml/included"),
        Switch("lint-settings", ".swiftlint.yml/strict", OFF).unless_set("false"),
        RulesOff("disabled_rules"),
    ],
    {
        "swift": Program(
            "",
            "",
            tests="test",
            idle="list",
            picks="--filter",
            bans="--skip",
            skips="--list-tests -l",
            folders="--package-path",
        ),
        "xcodebuild": Program(
            "",
            "tasks",
            tests="test test-without-building",
            picks="-only-testing: -only-testing",
            bans="-skip-testing: -skip-testing",
            valued="-scheme -project -workspace -destination -testPlan -sdk -configuration -resultBundlePath",
        ),
        "swiftlint": Program("lint", widens="--strict", tolerates="--lenient"),
    },
    view=_view,
)
