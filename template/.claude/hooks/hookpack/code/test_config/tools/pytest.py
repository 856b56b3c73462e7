"""pytest and unittest."""

from __future__ import annotations

from collections.abc import Iterator

from hookpack.code.test_config.formats.document import Document
from hookpack.code.test_config.roles import Excludes, Includes

from . import Program, Script, Tool, options


def _scripts(document: Document, rel: str) -> Iterator[Script]:
    return (
        options(entry, "pytest", listed=rel.endswith(".toml")) for entry in document.entries if entry.key == "addopts"
    )


TOOL = Tool(
    [
        Excludes("selection", "norecursedirs", split=" "),
        Includes("selection", "testpaths", split=" "),
        Includes("selection", "python_files", split=" ").unless_set("test_*.py"),
        Includes("selection", "python_functions", split=" ").unless_set("test_*"),
        Includes("selection", "python_classes", split=" ").unless_set("Test*"),
    ],
    {
        "pytest py.test": Program(
            picks="-k -m testpaths python_files python_functions",
            bans="--ignore --ignore-glob --deselect",
            narrows="--lf --last-failed --sw-skip --stepwise-skip --noconftest",
            skips="--collect-only --co --setup-only --setup-plan --fixtures --version --help -p=no:python",
            tolerates="--suppress-tests-failed-exit-code",
            updates="--snapshot-update --force-regen --regen-all --inline-snapshot=fix --inline-snapshot=create,fix",
            floors="--cov-fail-under",
            valued="--cov --cov-report --cov-config -c -p -n -W --rootdir --junitxml --junit-xml --basetemp",
            variables="PYTEST_ADDOPTS",
        ),
        "unittest": Program(picks="-k", valued="-t -p"),
    },
    _scripts,
)
