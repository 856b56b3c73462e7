"""Maven, with Surefire, Failsafe, JaCoCo and the usual analysers."""

from __future__ import annotations

from collections.abc import Iterator

from hookpack.code.test_config.formats.document import Document, Entry
from hookpack.code.test_config.roles import OFF, ON, Ceiling, Excludes, Filter, Floor, Includes, Switch

from . import Program, Tool, options

RUNNERS = "surefire failsafe"
ANALYSERS = "checkstyle spotbugs pmd detekt ktlint"


def _view(document: Document) -> Iterator[Entry]:
    """A plugin goes by its name. A profile that has to be asked for is a part of its own."""
    for entry in document.entries:
        path = list(entry.path)
        for at, name in enumerate(entry.path[:-1] if entry.value else ()):
            element = entry.path[: at + 2]
            if name == "plugin":
                path[at] = document.value(*element, "artifactId")
            elif name == "profile" and "activeByDefault" not in (e.key for e in document.below(*element, "activation")):
                path[at] = f"@profile {document.value(*element, 'id')}"
        yield entry.recast(tuple(path), entry.value)


ASKED_FOR = "@profile"
TOOL = Tool(
    [
        Switch("never-runs", "skipTests skipITs maven.test.skip maven.test.skip.exec", ON, outside=ASKED_FOR),
        Switch("never-runs", "configuration/skip skipExec", ON, under=RUNNERS, outside=ASKED_FOR),
        Switch("cannot-fail", "testFailureIgnore maven.test.failure.ignore", ON),
        Excludes("selection", "excludes/exclude excludedGroups", under=RUNNERS, split=",").sparing("it"),
        Includes("selection", "includes/include", under=RUNNERS),
        Filter("selection", "configuration/groups configuration/test", under=RUNNERS),
        Filter("selection", "properties/groups properties/test", outside=ASKED_FOR),
        Excludes("selection", "properties/excludedGroups", split=",", outside=ASKED_FOR),
        Floor("coverage-floor", "minimum minValue", under="jacoco kover"),
        Switch("coverage-floor", "haltOnFailure jacoco.haltOnFailure", OFF),
        Switch("coverage-floor", "properties/jacoco.skip", ON, outside=ASKED_FOR),
        Excludes("coverage-omit", "excludes/exclude", under="jacoco kover"),
        Switch("lint-step", "failOnViolation failsOnError failOnError", OFF, under=ANALYSERS),
        Switch("lint-step", "configuration/skip", ON, under=ANALYSERS, outside=ASKED_FOR),
        Switch("lint-step", " ".join([f"properties/{name}.skip" for name in ANALYSERS.split()]), ON, outside=ASKED_FOR),
        Ceiling("lint-allowance", "maxAllowedViolations", under=ANALYSERS),
        Switch("lint-settings", "failOnWarning maven.compiler.failOnWarning", OFF),
    ],
    {
        "mvn mvnw": Program(
            "",
            "tasks",
            tests="test verify package install integration-test",
            picks="-Dtest -Dit.test -Dgroups -pl --projects",
            bans="-DexcludedGroups -Dsurefire.excludes",
            narrows="-DskipITs",
            skips="-DskipTests -Dmaven.test.skip",
            tolerates="-Dmaven.test.failure.ignore -DtestFailureIgnore -fn --fail-never",
            valued="-P --activate-profiles -f --file -s --settings -T",
            variables="MAVEN_ARGS",
        )
    },
    lambda document, rel: [options(entry, "mvn test") for entry in document.below("lines")],
    _view,
)
