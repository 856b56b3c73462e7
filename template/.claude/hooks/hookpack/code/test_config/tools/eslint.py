"""ESLint, Oxlint and Biome."""

from __future__ import annotations

import re
from collections.abc import Iterator

from hookpack.code.test_config.formats.document import Document, Entry
from hookpack.code.test_config.roles import NONE_LEFT, OFF, Excludes, Includes, RulesOff, Switch

from . import Program, Tool, for_source

INHERITS = re.compile(r"""extends|\.configs\b|(?:from|require\() *['"](?!eslint/config|@eslint/js|globals)""")


def _view(document: Document) -> Iterator[Entry]:
    """Beside other keys, `ignores` only says where those apply."""
    for entry in for_source(document, "files"):
        is_local = entry.key == "ignores" and set(document.children(*entry.path[:-1])) - {"ignores", "name"}
        if not is_local:
            yield entry
    if (rules := _own_rules(document)) and all(entry.items[:1] in (["off"], ["0"]) for entry in rules):
        yield rules[0].recast(("eslint", "all"), NONE_LEFT)


def _own_rules(document: Document) -> list[Entry]:
    """Where it takes no others from a package or a folder above."""
    inherits = INHERITS.search(document.text)
    is_top = any(name[:1] == "#" for name in document.children()) or document.value("root") == "true"  # flat, or root
    return [entry for entry in document.entries if entry.names[-2:-1] == ("rules",)] if is_top and not inherits else []


LINTERS = "eslint oxlint biome"
TOOL = Tool(
    [
        Excludes("lint-settings", "ignores globalIgnores ignorePatterns files/ignore linter/ignore", under=LINTERS),
        Excludes("lint-settings", ".eslintignore/lines eslintIgnore").even_if_new(),
        Includes("lint-settings", "files/include files/includes linter/includes", under="biome"),
        Switch("lint-settings", "linter/enabled rules/recommended", OFF, under="biome"),
        RulesOff("eslint/all"),
        Switch("lint-rule-off", "rules/* rules/*/*", "off 0", under=LINTERS),
    ],
    {
        "eslint oxlint biome xo standard": Program(
            "lint",
            idle="format init migrate",
            bans="--ignore-pattern",
            ceilings="--max-warnings",
            widens="--max-warnings=0 --deny-warnings --error-on-warnings",
            valued="-c --config --ext --ignore-path --cache-location -f --format",
        )
    },
    view=_view,
)
