"""go test, go vet and golangci-lint."""

from __future__ import annotations

from collections.abc import Iterator

from hookpack.code.test_config.formats.document import Document, Entry
from hookpack.code.test_config.roles import NONE_LEFT, Excludes, Members, RulesOff, Switch

from . import Program, Tool

_TESTING = {
    "picks": "-run --run",
    "bans": "-skip",
    "narrows": "-short",
    "skips": "-count=0 -list -c",
    "updates": "-update",
    "folders": "-C",
    "valued": "-tags -timeout -count -coverprofile -coverpkg -o -exec --junitfile --format",
    "variables": "GOFLAGS",
}


def _view(document: Document) -> Iterator[Entry]:
    yield from document.entries
    starts_empty = document.value("linters", "default") == "none" or document.value("linters", "disable-all") == "true"
    enabled = {*document.items("linters", "enable"), *document.items("linters", "presets")}
    if starts_empty and enabled <= set(document.items("linters", "disable")):
        yield document.below("linters")[0].recast(("linters", "disable"), NONE_LEFT)


TOOL = Tool(
    [
        Switch("lint-step", "issues-exit-code", "0"),
        Excludes("lint-settings", "skip-dirs skip-files exclude-dirs exclude-files linters/exclusions/paths"),
        RulesOff("linters/disable"),
        Members("lint-rule-off", "linters/enable"),
    ],
    {
        "go richgo": Program("", tests="test", lints="vet", **_TESTING),
        "gotest gotestsum": Program(**_TESTING),
        "golangci-lint staticcheck": Program(
            "lint",
            idle="fmt version cache config",
            tolerates="--issues-exit-code=0",
            valued="--issues-exit-code -c --config",
        ),
    },
    view=_view,
)
