"""PHPUnit, Pest, PHPStan and Psalm."""

from __future__ import annotations

from collections.abc import Iterator

from hookpack.code.test_config.formats.document import Document, Entry
from hookpack.code.test_config.roles import Excludes, Filter, Floor, Includes, RulesOff

from . import Program, Tool


def _view(document: Document) -> Iterator[Entry]:
    """Folders and files make one list, and so do the patterns of errors that PHPStan ignores."""
    for entry in document.entries:
        names = entry.names
        if names[-1:] in (("directory",), ("file",)):
            yield entry.recast(names[:-1], entry.value)
        elif "ignoreErrors" in names and not entry.value.strip("#~/^$.*+"):
            yield entry.recast(("ignoreErrors",), "*" if entry.value else "")
        else:
            yield entry


TOOL = Tool(
    [
        Includes("selection", "testsuite"),
        Excludes("selection", "testsuite/exclude groups/exclude/group"),
        Filter("selection", "groups/include/group defaultTestSuite"),
        Excludes("coverage-omit", "source/exclude coverage/exclude whitelist/exclude"),
        Includes("coverage-omit", "source/include coverage/include"),
        Floor("lint-settings", "parameters/level", "0 1 2 3 4 5 6 7 8 9 10 max"),
        Floor("lint-settings", "psalm/errorLevel", "8 7 6 5 4 3 2 1"),
        Excludes("lint-settings", "excludePaths excludePaths/* ignoreFiles/*/name"),
        Includes("lint-settings", "parameters/paths"),
        RulesOff("*/ignoreErrors", outside="parameters"),
    ],
    {
        "phpunit pest paratest": Program(
            picks="--filter --group --testsuite",
            bans="--exclude-group --exclude-filter --exclude-testsuite",
            narrows="--dirty",
            skips="--list-tests --version",
            updates="--update-snapshots",
            floors="--min",
            valued="-c --configuration --bootstrap --coverage-clover --coverage-html --log-junit",
        ),
        "artisan": Program(
            "", tests="test", picks="--filter --group --testsuite", bans="--exclude-group", floors="--min"
        ),
        "phpstan psalm phpcs": Program("lint", skips="--generate-baseline --set-baseline", valued="-c --configuration"),
    },
    view=_view,
)
