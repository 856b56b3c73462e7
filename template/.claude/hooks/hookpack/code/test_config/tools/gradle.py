"""Gradle, in Groovy or Kotlin."""

from __future__ import annotations

from collections.abc import Iterator

from hookpack.code.test_config.formats.document import Document, Entry
from hookpack.code.test_config.roles import OFF, ON, Ceiling, Excludes, Filter, Floor, Includes, Switch

from . import Program, Tool

ANALYSERS = "checkstyle spotbugs pmd detekt ktlint lint"
NOT_RUNNING = f"/if/ dependencies configurations implementation jar/ jacoco kover report {ANALYSERS}"
DECLARES = ("register", "create", "task", "registering", "creating")


def _view(document: Document) -> Iterator[Entry]:
    """A task that the script declares is a part of its own."""
    for entry in document.entries:
        at = next((at for at, name in enumerate(entry.path[:-2]) if name in DECLARES), None)
        part = () if at is None else ("@" + " ".join(entry.path[: at + 2]),)
        yield entry.recast((*part, *entry.path), entry.value)


IN_TESTS = {"under": "test", "outside": NOT_RUNNING}
TOOL = Tool(
    [
        Excludes(
            "selection",
            "exclude excludeTestsMatching excludeTest excludeTags excludeCategories excludeGroups",
            **IN_TESTS,
        ),
        Filter("selection", "includeTestsMatching includeTest includeTags includeCategories includeGroups", **IN_TESTS),
        Includes("selection", "include", **IN_TESTS),
        Switch("never-runs", "enabled isEnabled onlyIf", OFF, **IN_TESTS),
        Switch("never-runs", "excludedTaskNames", "test check"),
        Switch("cannot-fail", "ignoreFailures setIgnoreFailures", ON, **IN_TESTS),
        Floor("coverage-floor", "minimum minBound minValue", under="jacoco kover"),
        Excludes("coverage-omit", "exclude excludes excludes/classes excludes/packages", under="jacoco kover"),
        Switch("lint-step", "ignoreFailures isIgnoreFailures", ON, under=ANALYSERS),
        Switch("lint-step", "abortOnError enabled", OFF, under=ANALYSERS, outside="report /if/"),
        Ceiling("lint-allowance", "maxWarnings maxErrors maxFailures maxIssues", under=ANALYSERS),
        Switch("lint-settings", "allWarningsAsErrors warningsAsErrors", OFF).unless_set("false"),
        Switch("lint-settings", "suppressWarnings", ON, under="kotlin compiler"),
    ],
    {
        "gradle gradlew": Program(
            "",
            "tasks",
            tests="test check build koverXmlReport koverHtmlReport",
            picks="--tests",
            drops="-x --exclude-task",
            skips="-x=test -x=check --exclude-task=test -m --dry-run",
            folders="-p --project-dir",
        )
    },
    view=_view,
)
