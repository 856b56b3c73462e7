"""Tasks that are run by name: npm's and Composer's scripts, and those of Deno, Hatch, PDM, Poe, Pixi and mise."""

from __future__ import annotations

from collections.abc import Iterator

from hookpack.code.test_config.formats.document import Document, Entry, Path

from . import Program, Script, Tool

TABLES = ("scripts", "tasks")
BODIES = ("cmd", "run", "shell", "command", "sequence", "composite")
CALLS = ("sequence", "composite", "depends", "depends-on", "dependencies")
USUAL_OPTIONS = {
    "picks": "-t --testNamePattern --testPathPattern --grep -g -k --filter -F --workspace --tag --gtest_filter",
    "bans": "--testPathIgnorePatterns --exclude --ignore --deselect --exclude-tag --exclude-tags",
    "updates": "-u --updateSnapshot --update-snapshots --update --update-goldens",
    "folders": "--prefix -C --cwd --dir --working-dir",
    "valued": "--config --project --reporter",
}
ANY_RUNNER = Program("test", "paths", **USUAL_OPTIONS)  # one that is known only by its name: `ng test`, `./test.sh`


def _scripts(document: Document, rel: str) -> Iterator[Script]:
    for entry in document.entries:
        names = entry.names
        at = next((at for at, name in enumerate(names[:-1]) if name in TABLES), None)
        if at is None or names[at + 1].startswith("//") or (len(names) > at + 2 and entry.key not in BODIES + CALLS):
            continue
        yield from _task(entry, names[: at + 2])


def _task(entry: Entry, owner: Path) -> Iterator[Script]:
    for line in [entry.value] if "\\\n" in entry.value else entry.items or [":"]:
        calls = entry.key in CALLS or (line[0] == "@" and not line.startswith(("@php ", "@putenv ", "@composer ")))
        script = Script("task", entry, owner, ("task " if calls else "") + line.lstrip("@- "))
        script.tolerated = line.startswith("- ")
        yield script


TOOL = Tool(
    programs={
        "npm pnpm yarn bun deno composer hatch pdm pipenv poe pixi mise task": Program(
            "", "task", tests="test t", **USUAL_OPTIONS
        ),
        "turbo nx lerna run-s run-p npm-run-all": Program(
            "", "tasks", picks="--filter --scope", valued="--concurrency"
        ),
    },
    scripts=_scripts,
)
