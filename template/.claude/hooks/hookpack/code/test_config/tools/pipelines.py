"""Travis, Azure, Bitbucket, CircleCI, Jenkins and Task: wherever a key holds commands."""

from __future__ import annotations

from collections.abc import Iterator

from hookpack.code.test_config.formats.document import Document

from . import Script, Tool

COMMANDS = ("run", "script", "command", "cmd", "cmds", "bash", "pwsh", "powershell", "sh", "bat")
TOLERATES = ("continueOnError", "ignore_error")
CONDITIONS = ("condition", "enabled", "if", "when")


def _scripts(document: Document, rel: str) -> Iterator[Script]:
    for entry in document.entries:
        if entry.key not in COMMANDS or not entry.value:
            continue
        is_task = entry.path[0] == "tasks"
        owner = entry.names[:2] if entry.path[0] in ("jobs", "tasks") else ()
        script = Script("task" if is_task else "job", entry, owner, shell="-e")
        script.tolerated = "true" in entry.inherited(*TOLERATES)
        if {"false", "never"} & entry.inherited(*CONDITIONS):
            script.never = "its condition never holds"
        yield script


TOOL = Tool(scripts=_scripts)
