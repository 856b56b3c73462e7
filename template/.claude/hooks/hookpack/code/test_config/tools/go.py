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


def _excluded(document: Document, enabled: set[str]) -> Iterator[str]:
    """The linters that an exclusion silences in every file and for every message."""
    for rules in (("issues", "exclude-rules"), ("linters", "exclusions", "rules")):
        for rule in [(*rules, item) for item in document.children(*rules)]:
            patterns = [document.value(*rule, key) for key in document.children(*rule) if key != "linters"]
            if not any(pattern.rstrip("$").removesuffix("go").strip("^.*+\\()") for pattern in patterns):
                yield from document.items(*rule, "linters") or enabled


def _view(document: Document) -> Iterator[Entry]:
    yield from document.entries
    starts_empty = document.value("linters", "default") == "none" or document.value("linters", "disable-all") == "true"
    enabled = {*document.items("linters", "enable"), *document.items("linters", "presets")}
    if (enabled or starts_empty) and enabled <= {*document.items("linters", "disable"), *_excluded(document, enabled)}:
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
