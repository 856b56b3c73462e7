"""Jest."""

from hookpack.code.test_config.roles import Excludes, Filter, Floor, Includes, Switch

from . import Program, Tool

METRICS = "lines branches functions statements"
OTHER_RUNNERS = "e2e playwright cypress"  # whose files a unit test runner has to be kept from

TOOL = Tool(
    [
        Excludes("selection", "testPathIgnorePatterns modulePathIgnorePatterns").sparing(OTHER_RUNNERS),
        Includes("selection", "testMatch testRegex roots projects", under="jest"),
        Filter("selection", "testNamePattern"),
        Floor("coverage-floor", METRICS, under="coverageThreshold"),
        Excludes("coverage-omit", "coveragePathIgnorePatterns", under="jest"),
        Includes("coverage-omit", "collectCoverageFrom", under="jest"),
        Switch("snapshot-update", "updateSnapshot", "true all"),
        Switch("cannot-fail", "testFailureExitCode", "0"),
    ],
    {
        "jest": Program(
            operands="either",
            flags="--ci --coverage --runInBand -i --verbose --silent --passWithNoTests",
            picks="-t --testNamePattern --testPathPattern --testPathPatterns --selectProjects --testMatch",
            bans="--testPathIgnorePatterns --ignoreProjects",
            narrows="-o --onlyChanged -f --onlyFailures --lastCommit --changedSince --findRelatedTests",
            skips="--listTests --showConfig --version --help",
            tolerates="--testFailureExitCode=0",
            updates="-u --updateSnapshot",
            valued="-c --config --rootDir --env --reporters --coverageDirectory --testFailureExitCode",
        )
    },
)
