"""make and just."""

from __future__ import annotations

import re
from collections.abc import Iterator

from hookpack.code.test_config.formats.document import Document

from . import Program, Script, Tool

MOST_CHARACTERS = 100_000
REFERENCE = re.compile(r"\$\$|\$[({]([^(){}]*)[)}]|\{\{\s*(.*?)\s*\}\}")


def _expanded(text: str, variables: dict[str, str]) -> str:
    """As the shell gets it. What the file does not set stays a variable of the shell's."""

    def value(match: re.Match[str]) -> str:
        return "\0" if match[0] == "$$" else variables.get(match[1] or match[2], "\0{X}")[:1000]

    for _ in range(4):
        text = REFERENCE.sub(value, text)[:MOST_CHARACTERS]
    return text.replace("\0", "$")


def _scripts(document: Document, rel: str) -> Iterator[Script]:
    variables = {"MAKE": "make"} | {entry.key: entry.value for entry in document.entries if len(entry.path) == 1}
    options = " ".join([value for name, value in variables.items() if "shell" in name.lower()])
    shell = ("-o pipefail" if "pipefail" in options else "") + (" -e" if " -e" in f" {options}" else "")
    ignored = document.value(".IGNORE").split() if document.below(".IGNORE") else None
    lenient = ignored == [] or not {"-i", "--ignore-errors"}.isdisjoint(variables.get("MAKEFLAGS", "").split())
    for entry in document.entries:
        if len(entry.path) == 1 or entry.path[0][:1] == ".":
            continue
        target, text = entry.path[0].partition(" ")[0].lstrip("@"), _expanded(entry.value, variables)
        if entry.key == "needs":
            text = "\n".join([f"make {name}" for name in text.split() if name.replace("-", "_").isidentifier()])
        script = Script("task", entry, (target,), text.lstrip("@+- "), shell="-e" if entry.key == "needs" else shell)
        script.tolerated = lenient or target in (ignored or ()) or text.lstrip("@+").startswith("-")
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
