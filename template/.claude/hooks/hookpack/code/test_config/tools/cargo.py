"""Cargo, nextest and Clippy."""

from __future__ import annotations

from collections.abc import Iterator

from hookpack.code.test_config.formats.document import Document, Entry
from hookpack.code.test_config.roles import OFF, Filter, RulesOff, Switch

from . import Program, Script, Tool, options


def _scripts(document: Document, rel: str) -> Iterator[Script]:
    for entry in document.below("alias"):
        yield Script("task", entry, entry.path, options(entry, "cargo").text)


def _view(document: Document) -> Iterator[Entry]:
    for entry in document.entries:
        if "lints" in entry.path and entry.value == "allow":
            yield entry.recast(("lints", "allow"), entry.names[-2] if entry.key == "level" else entry.key)
        else:
            yield entry


TOOL = Tool(
    [
        Switch("selection", "lib/test lib/doctest test/test package/autotests", OFF),
        Filter("selection", "default-filter"),
        RulesOff("lints/allow").even_if_new(),
    ],
    {
        "cargo cross": Program(
            "",
            "names",
            tests="test t nextest tarpaulin llvm-cov",
            lints="clippy check",
            flags="--release --locked --all-features --all-targets --nocapture --verbose -v --quiet -q",
            idle="report",
            picks="--test -p --package -E --filterset",
            bans="--skip --exclude",
            narrows="--lib --bins --doc --ignored",
            widens="--workspace --all -D=warnings -Dwarnings --deny=warnings",
            skips="--no-run --list",
            tolerates="-A=warnings -Awarnings --cap-lints --ignore-run-fail",
            updates="--accept",
            floors="--fail-under --fail-under-lines",
            folders="--manifest-path",
            valued="--features -F --target --profile --test-threads -j -Z -D -A -W --deny --color "
            "--output-path --out -o --config --exclude-features --target-dir",
        )
    },
    _scripts,
    _view,
)
