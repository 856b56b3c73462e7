"""go test, go vet and golangci-lint."""

from hookpack.code.test_config.roles import Excludes, Members, RulesOff, Switch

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
)
