"""GitHub's workflows and composite actions."""

from __future__ import annotations

import re
from collections.abc import Iterator

from hookpack.code.test_config.formats.document import Document, Entry, Path

from . import Script, Tool, program
from . import github_conditions as conditions

EXPRESSION = re.compile(r"\$\{\{\s*(.{0,500}?)\s*\}\}", re.DOTALL)
SHELLS = {"": "-e", "sh": "-e", "bash": "-eo pipefail"}


def _action(document: Document, step: Path, uses: str) -> str:
    """A step that uses an action or a workflow, as the command that it stands for."""
    given = document.table(*step, "with")
    name = uses.partition("@")[0]
    if name.startswith(".") or ".github/" in name:
        return f"./{name}"
    pieces = [piece.removesuffix("-action").removeprefix("action-").removesuffix("-build") for piece in name.split("/")]
    command = next(filter(program, pieces[::-1]), "") if "setup" not in name else ""
    arguments = " ".join([given[key] for key in ("run", "command", "arguments", "args") if key in given])
    return f"{command} {arguments}" if command or given.keys() & {"run", "command"} else name.replace("/", "-")


def _step(document: Document, job: Path, step: Path, entry: Entry) -> Script:
    def inherited(key: str) -> str:
        places = (step, (*job, "defaults", "run"), ("defaults", "run"))
        return next(filter(None, (document.value(*place, key) for place in places)), "")

    environment = document.table("env") | document.table(*job, "env") | document.table(*step, "env")
    text = entry.value if entry.key == "run" else _action(document, step, entry.value)
    text = EXPRESSION.sub(lambda match: f"${{{match[1][4:]}}}" if match[1].startswith("env.") else "${X}", text)
    shell = inherited("shell")
    script = Script("job", entry, job, text, shell=SHELLS.get(shell, shell if "sh " in shell else SHELLS["bash"]))
    script.environment = {name: EXPRESSION.sub("$", value) for name, value in environment.items()}
    script.folder = EXPRESSION.sub("$", inherited("working-directory"))
    is_read_later = f"steps.{document.value(*step, 'id')}.outcome" in document.text
    places = [job] if is_read_later else [job, step]
    script.tolerated = any(
        conditions.holds(document, job, (*place, "continue-on-error"), absent=False) for place in places
    )
    return script


def _scripts(document: Document, rel: str) -> Iterator[Script]:
    never, condition = conditions.of_workflow(document)
    for entry in filter(_is_step, document.entries):
        job, step = entry.path[: 2 if entry.path[0] == "jobs" else 1], entry.path[:-1]
        script = _step(document, job, step, entry)
        is_off = conditions.holds(document, job, (*step, "if")) is False or conditions.is_skipped(document, job)
        script.never = "its condition never holds" if is_off else never
        asked = [place for place in (step, job) if not conditions.holds(document, job, (*place, "if"))]
        script.condition = f"`{document.value(*asked[0], 'if')[:80]}`" if asked else condition
        yield script


def _is_step(entry: Entry) -> bool:
    """Or a job that calls a workflow."""
    is_placed = entry.names[-2:-1] == ("steps",) or len(entry.path) == 3
    return entry.key in ("run", "uses") and is_placed and entry.path[0] in ("jobs", "runs") and bool(entry.value)


TOOL = Tool(scripts=_scripts)
