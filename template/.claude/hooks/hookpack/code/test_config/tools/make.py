"""make and just."""

from __future__ import annotations

import re
from collections.abc import Iterator

from hookpack.code.test_config.formats.document import Document, Entry

from . import Program, Script, Tool

SHELL_OPTIONS = ("SHELL", ".SHELLFLAGS", "SHELLOPTS", "shell")
MOST_CHARACTERS = 100_000
REFERENCE = re.compile(r"\$\$|\$[({]([^(){}]*)[)}]|\{\{\s*(.*?)\s*\}\}")


def _expanded(text: str, variables: dict[str, str]) -> str:
    """As the shell gets it. What the file does not set stays a variable of the shell's."""

    def value(match: re.Match[str]) -> str:
        return "\0" if match[0] == "$$" else variables.get(match[1] or match[2], "\0{X}")[:1000]

    for _ in range(4):
        text = REFERENCE.sub(value, text)[:MOST_CHARACTERS]
    return text.replace("\0", "$")


def _recipe(entry: Entry, variables: dict[str, str], shell: str) -> Script:
    """A line of one, or its prerequisites as calls."""
    target, text = entry.path[0].partition(" ")[0].lstrip("@"), _expanded(entry.value, variables)
    if entry.key == "needs":
        names = [name for name in text.split() if name.replace("-", "_").isidentifier()]
        return Script("task", entry, (target,), "".join([f"make {name}\n" for name in names]), shell="-e")
    script = Script("task", entry, (target,), text.lstrip("@+- "), shell=shell)
    script.tolerated = text.lstrip("@+").startswith("-")
    return script


def _scripts(document: Document, rel: str) -> Iterator[Script]:
    variables = {"MAKE": "make"} | {entry.key: entry.value for entry in document.entries if len(entry.path) == 1}
    shell = " ".join(re.findall(r"[\w-]+", " ".join(variables.get(name, "") for name in SHELL_OPTIONS)))
    ignored = document.value(".IGNORE").split()
    lenient = not {"-i", "--ignore-errors"}.isdisjoint(variables.get("MAKEFLAGS", "").split())
    lenient |= bool(document.below(".IGNORE")) and not ignored
    for entry in document.entries:
        if len(entry.path) > 1 and entry.path[0][:1] != ".":
            script = _recipe(entry, variables, shell)
            script.tolerated |= lenient or script.name in ignored
            script.environment = variables
            yield script


TOOL = Tool(
    programs={
        "make gmake just $": Program(
            "",
            "tasks",
            tolerates="-i --ignore-errors",
            skips="-n --dry-run",
            folders="-C --directory",
            valued="-f",
            picks="-run -k",
        )
    },
    scripts=_scripts,
)
