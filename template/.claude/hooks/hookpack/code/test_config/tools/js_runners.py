"""Mocha, node:test, Playwright, Cypress, the smaller runners, and the coverage tools nyc and c8."""

from hookpack.code.test_config.roles import OFF, ON, Excludes, Filter, Floor, Includes, Switch

from . import Program, Tool
from .jest import METRICS

COUNTERS = "nyc c8"
RUNNERS = "mocha playwright cypress ava/"

TOOL = Tool(
    [
        Excludes(
            "selection",
            "ignore exclude testIgnore excludeSpecPattern grepInvert",
            under=RUNNERS,
            outside="dependencies",
        ),
        Includes("selection", "spec files testMatch testDir specPattern", under=RUNNERS),
        Filter("selection", "grep fgrep", under=RUNNERS),
        Switch("cannot-fail", "pass-on-failing-test-suite dry-run ignoreSnapshots", ON, under=RUNNERS),
        Switch("snapshot-update", "updateSnapshots", "all changed"),
        Floor("coverage-floor", METRICS, under=COUNTERS, outside="watermarks"),
        Switch("coverage-floor", "check-coverage", OFF, under=COUNTERS).unless_set("false"),
        Excludes("coverage-omit", "exclude", under=COUNTERS),
        Includes("coverage-omit", "include", under=COUNTERS),
    ],
    {
        "node": Program(
            "",
            tests="--test",
            picks="--test-name-pattern",
            bans="--test-skip-pattern",
            narrows="--test-only",
            updates="--test-update-snapshots",
            floors="--test-coverage-lines",
            valued="-r --require --import --loader --test-reporter --test-reporter-destination",
        ),
        "mocha _mocha ava tap tape borp uvu jasmine karma": Program(
            picks="-g --grep -f --fgrep --match --filter",
            bans="--ignore --exclude",
            narrows="--invert --only",
            widens="--recursive",
            skips="--dry-run",
            tolerates="--pass-on-failing-test-suite",
            updates="--update-snapshots --snapshot",
            floors="--lines",
            valued="-r --require -R --reporter --config --file --import --rcfile",
        ),
        "playwright cypress": Program(
            "",
            tests="test run",
            picks="-g --grep --spec --project",
            bans="--grep-invert",
            narrows="--last-failed --only-changed --ignore-snapshots",
            skips="--list",
            updates="-u --update-snapshots",
            valued="-c --config --reporter",
        ),
        "nyc c8": Program("", "", floors="--lines", omits="-x --exclude"),
    },
)
