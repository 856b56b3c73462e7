"""ESLint, Oxlint and Biome."""

from __future__ import annotations

from collections.abc import Iterator

from hookpack.code.test_config.formats.document import Document, Entry
from hookpack.code.test_config.roles import OFF, Excludes, Includes, Switch

from . import Program, Tool, for_source


def _view(document: Document) -> Iterator[Entry]:
    """Beside other keys, `ignores` only says where those apply."""
    for entry in for_source(document, "files"):
        is_local = entry.key == "ignores" and set(document.children(*entry.path[:-1])) - {"ignores", "name"}
        if not is_local:
            yield entry


LINTERS = "eslint oxlint biome"
TOOL = Tool(
    [
        Excludes("lint-settings", "ignores globalIgnores ignorePatterns files/ignore linter/ignore", under=LINTERS),
        Excludes("lint-settings", ".eslintignore/lines eslintIgnore").even_if_new(),
        Includes("lint-settings", "files/include files/includes linter/includes", under="biome"),
        Switch("lint-settings", "linter/enabled rules/recommended", OFF, under="biome"),
        Switch("lint-rule-off", "rules/* rules/*/*", "off 0", under=LINTERS),
    ],
    {
        "eslint oxlint biome xo standard": Program(
            "lint",
            idle="format init migrate",
            bans="--ignore-pattern",
            widens="--max-warnings=0 --deny-warnings --error-on-warnings",
            valued="-c --config --ext --ignore-path --cache-location --max-warnings -f --format",
        )
    },
    view=_view,
)
