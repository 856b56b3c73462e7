"""The editing tools of the reference filesystem server and of Serena, under any prefix that a client gives them."""

from __future__ import annotations

import os
import re

from .. import edits
from ..core import text
from ..model import Change
from . import loose
from .payload import add_changes, add_shell, string

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..host.workspace import Place, Workspace
    from ..model import Event
    from .payload import Payload


def read(event: Event, payload: Payload, workspace: Workspace) -> None:
    """Make `event` what the call would do. Another server's tool of the same name, with other fields, is let be."""
    tool, fields = string(payload, "tool_name"), payload.get("tool_input")
    name = next((name for name in SCHEMAS if tool.endswith(name)), "")
    if not name or not isinstance(fields, dict) or not _fits(fields, SCHEMAS[name]):
        return
    if name == "execute_shell_command":
        event.cwd = os.path.join(workspace.root_of(event.cwd) or workspace.root, string(fields, "cwd"))
        add_shell(event, string(fields, "command"), workspace)
    elif name == "move_file":
        _move(event, string(fields, "source"), string(fields, "destination"), workspace)
    elif not fields.get("dryRun") and not fields.get("dry_run"):
        path = os.path.expanduser(string(fields, "path") or string(fields, "relative_path"))
        # A server resolves a relative path from the project, wherever the agent has gone since.
        place = edits.locate(workspace, path, workspace.root_of(event.cwd) or workspace.root)
        if not os.path.isdir(place.path):
            add_changes(event, _changes(name, place, fields), workspace)


def _fits(fields: object, schema: dict[str, type]) -> bool:
    return isinstance(fields, dict) and all(isinstance(fields.get(key), kind) for key, kind in schema.items())


def _move(event: Event, source: str, destination: str, workspace: Workspace) -> None:
    root = workspace.root_of(event.cwd) or workspace.root
    old, new = (edits.locate(workspace, os.path.expanduser(path), root) for path in (source, destination))
    if os.path.isdir(old.path):
        from shlex import join

        add_shell(event, join(["mv", old.path, new.path]), workspace)
    elif os.path.exists(old.path):
        add_changes(event, [Change(new, lambda: text.read(old.path), lambda: text.read(old.path), old)], workspace)


def _changes(name: str, place: Place, fields: Payload) -> list[Change]:
    if name in ("write_file", "create_text_file"):
        return [edits.write(place, string(fields, "content"))]
    if name == "edit_file":
        change = None
        for step in fields["edits"]:
            if _fits(step, {"oldText": str, "newText": str}):
                old, new = string(step, "oldText"), string(step, "newText")
                change = loose.edit(place, old, new, everywhere=False, previous=change)
        return [change] if change else []
    rewrite = _replace_text if "needle" in SCHEMAS[name] else _edit_symbol if "symbol" in name else _edit_lines
    return [Change(place, lambda: text.read(place.path), lambda: rewrite(name, text.read(place.path) or "", fields))]


def _replace_text(_: str, source: str, fields: Payload) -> str:
    needle, new = string(fields, "needle"), string(fields, "repl")
    if fields["mode"] != "regex":
        return source.replace(needle, new)

    def expand(match: re.Match[str]) -> str:
        return re.sub(r"\$!(\d+)", lambda reference: match[int(reference[1])] or "", new)

    try:
        return re.sub(needle, expand, source, flags=re.MULTILINE | re.DOTALL)
    except (re.error, IndexError):
        return source  # the server fails too


def _edit_lines(name: str, source: str, fields: Payload) -> str:
    """Lines count from 0, and a range includes its end."""
    first, past = (fields["line"],) * 2 if name == "insert_at_line" else (fields["start_line"], fields["end_line"] + 1)
    lines, content = source.split("\n"), string(fields, "content")
    return "\n".join(lines[:first] + (content.removesuffix("\n").split("\n") if content else []) + lines[past:])


def _edit_symbol(name: str, source: str, fields: Payload) -> str:
    lines, body = source.split("\n"), string(fields, "body")
    span = _symbol(lines, string(fields, "name_path") or string(fields, "name_path_pattern"))
    if not span:
        return f"{source}\n{body}" if body else source  # a language server may find it, so the new text is judged
    first, past = span
    top = first
    while top and lines[top - 1].lstrip().startswith(("@", "#[")):
        top -= 1
    if name == "insert_before_symbol":
        first, past = top, top
    elif name == "insert_after_symbol":
        first = past
    elif body.strip():
        body = loose.indent_of(lines[first]) + body.strip()
        first = top if body.lstrip().startswith(("@", "#[")) else first
    else:
        first = top
    return "\n".join([*lines[:first], body, *lines[past:]])


def _symbol(lines: list[str], path: str) -> tuple[int, int] | None:
    """The lines of `Class/method`, by indentation: the outermost block that opens with each name in turn."""
    first, past = -1, len(lines)
    for name in path.strip("/").split("/"):
        word = re.compile(rf"^[^#/.=]*(?<!\w){re.escape(name.partition('[')[0])}(?!\w)")
        spans = [(at, _block_end(lines, at)) for at in range(first + 1, past) if word.match(lines[at])]
        if not spans:
            return None
        first, past = min(spans, key=lambda span: (span[1] - span[0] == 1, len(loose.indent_of(lines[span[0]]))))
    return first, past


def _block_end(lines: list[str], first: int) -> int:
    depth, past = len(loose.indent_of(lines[first])), first + 1
    for at in range(first + 1, len(lines)):
        line, level = lines[at].strip(), len(loose.indent_of(lines[at]))
        if level > depth or (level == depth and (line.startswith((")", "]", "}", "{")) or line == "end")):
            past = at + 1 if line else past
        elif line:
            break
    return past


_FILE: dict[str, type] = {"relative_path": str}
_TEXT = {**_FILE, "needle": str, "repl": str, "mode": str}
_RANGE = {**_FILE, "start_line": int, "end_line": int}
_SYMBOL = {**_FILE, "name_path": str, "body": str}
# The fields that each tool requires.
SCHEMAS: dict[str, dict[str, type]] = {
    "write_file": {"path": str, "content": str},
    "edit_file": {"path": str, "edits": list},
    "move_file": {"source": str, "destination": str},
    "create_text_file": {**_FILE, "content": str},
    "replace_content": _TEXT,
    "replace_in_files": _TEXT,
    "delete_lines": _RANGE,
    "replace_lines": {**_RANGE, "content": str},
    "insert_at_line": {**_FILE, "line": int, "content": str},
    "replace_symbol_body": _SYMBOL,
    "insert_after_symbol": _SYMBOL,
    "insert_before_symbol": _SYMBOL,
    "safe_delete_symbol": {**_FILE, "name_path_pattern": str},
    "execute_shell_command": {"command": str},
}
