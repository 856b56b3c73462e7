"""tox and nox."""

from __future__ import annotations

from collections.abc import Iterator

from hookpack.code.test_config.formats.document import Document, Entry
from hookpack.code.test_config.roles import ON, Switch

from . import Program, Script, Tool, options


def _filled(command: str) -> str:
    """With the default arguments in place, and tox's other substitutions unknown."""
    head, found, rest = command.partition("{posargs")
    default, _, tail = rest.partition("}")
    return (
        (head + default.lstrip(":") + tail if found else command)
        .replace("{env:", "${")
        .replace("{", "${")
        .replace("$$", "$")
    )


def _scripts(document: Document, rel: str) -> Iterator[Script]:
    for entry in document.entries:
        if rel.endswith(".py") and entry.key == "run" and "def" in entry.path[:-2]:
            script = Script(
                "task", entry, (entry.path[entry.path.index("def") + 1],), options(entry, "", listed=True).text
            )
            script.tolerated = bool(document.below(*entry.path[:-1], "run", "success_codes"))
            yield script
        elif entry.key.startswith("commands") and (
            "tox" in rel or entry.path[0].startswith("testenv") or "tox" in entry.path
        ):
            yield from _commands(entry)


def _commands(entry: Entry) -> Iterator[Script]:
    for command in entry.value.replace("\\\n", " ").split("\n"):
        factors, colon, rest = command.partition(": ")
        command = rest.strip() if colon and " " not in factors else command
        script = Script("task", entry, (entry.names[-2:][0].removeprefix("testenv:"),), _filled(command.lstrip("-! ")))
        script.tolerated = command.startswith("-")
        yield script


TOOL = Tool(
    [
        Switch("cannot-fail", "ignore_outcome", ON, outside="lint docs style typ"),
        Switch("lint-step", "ignore_outcome", ON, under="lint style typ"),
    ],
    {
        "tox nox": Program(
            sessions="-e -s --session --sessions -f",
            valued="-c -p --python --installpkg",
            skips="--notest --list -l --install-only",
            picks="-k",
            bans="--ignore --deselect",
        )
    },
    _scripts,
)
