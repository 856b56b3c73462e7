"""The editing and shell tools of known MCP servers, under any prefix that a client gives them."""

from __future__ import annotations

import os

from hookpack.code import edits
from hookpack.model import Change
from hookpack.system import text

from .payload import add_changes, add_shell, string

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookpack.model import Event
    from hookpack.system.workspace import Place, Workspace

    from .payload import Payload

    Schema = dict[str, type]

PATHS = ("path", "relative_path", "file_path", "pathInProject")


def read(event: Event, payload: Payload, workspace: Workspace) -> None:
    """Make `event` what the call would do. Another server's tool of the same name, with other fields, is let be."""
    fields: Payload = payload.get("tool_input", {})
    name = _known(string(payload, "tool_name"), fields)
    if not name or fields.get("dryRun") or fields.get("dry_run"):
        return
    # A server resolves a relative path from the project, wherever the agent has gone since.
    root = string(fields, "projectPath") or workspace.root_of(event.cwd) or workspace.root
    if name in SHELLS:
        event.cwd, event.background = os.path.join(root, string(fields, "cwd")), True  # no hook sees it end
        add_shell(event, string(fields, "command"), workspace)
    elif name == "move_file":
        source, target = _locate(fields, "source", root, workspace), _locate(fields, "destination", root, workspace)
        _move(event, source, target, workspace)
    elif changes := _changes(name, fields, root, workspace):
        add_changes(event, changes, workspace)


def _known(tool: str, fields: object) -> str:
    return next((name for name, schema in SCHEMAS.items() if tool.endswith(name) and _fits(fields, schema)), "")


def _changes(name: str, fields: Payload, root: str, workspace: Workspace) -> list[Change]:
    if name == "apply_patch":
        from hookpack.code.edits import patches

        return patches.changes(str(fields.get("input") or fields.get("patch")), root, workspace)
    place = _locate(fields, next(key for key in PATHS if key in SCHEMAS[name]), root, workspace)
    return [] if os.path.isdir(place.path) else EDITORS[name][1](name, place, fields)


def _fits(fields: object, schema: Schema) -> bool:
    return isinstance(fields, dict) and all(isinstance(fields.get(key), kind) for key, kind in schema.items())


def _locate(fields: Payload, key: str, root: str, workspace: Workspace) -> Place:
    return edits.locate(workspace, os.path.expanduser(string(fields, key)), root)


def _move(event: Event, old: Place, new: Place, workspace: Workspace) -> None:
    if os.path.isdir(old.path):
        from shlex import join

        add_shell(event, join(["mv", old.path, new.path]), workspace)
    elif os.path.exists(old.path):
        add_changes(event, [Change(new, lambda: text.read(old.path), lambda: text.read(old.path), old)], workspace)


def _rewritten(place: Place, rewrite: Callable[[str], str]) -> list[Change]:
    return [Change(place, lambda: text.read(place.path), lambda: rewrite(text.read(place.path) or ""))]


def _write(_: str, place: Place, fields: Payload) -> list[Change]:
    content = string(fields, "content") or string(fields, "text")
    if fields.get("mode") == "append" and os.path.exists(place.path):
        return _rewritten(place, lambda source: source + text.normalise(content))
    return [edits.write(place, content)]


def _edit_in_steps(_: str, place: Place, fields: Payload) -> list[Change]:
    from . import loose

    change = None
    for step in fields["edits"]:
        if _fits(step, {"oldText": str, "newText": str}):
            old, new = string(step, "oldText"), string(step, "newText")
            change = loose.edit(place, old, new, everywhere=False, previous=change)
    return [change] if change else []


def _edit_block(_: str, place: Place, fields: Payload) -> list[Change]:
    """It fails unless it is told how many matches there are, and then replaces them all."""
    old, new = string(fields, "old_string"), string(fields, "new_string")
    return [edits.edit(place, old, new, everywhere=True)] if old else []


def _replace_in_ide(_: str, place: Place, fields: Payload) -> list[Change]:
    old, new, everywhere = string(fields, "oldText"), string(fields, "newText"), fields.get("replaceAll") is not False
    matcher = _any_case if fields.get("caseSensitive") is False else edits.exact
    return [edits.edit(place, old, new, everywhere=everywhere, matchers=[matcher])] if old else []


def _any_case(source: str, old: str) -> list[tuple[int, int]]:
    import re

    return [match.span() for match in re.finditer(re.escape(old), source, re.IGNORECASE)]


def _serena(name: str, place: Place, fields: Payload) -> list[Change]:
    from . import serena

    by_place = serena.edit_symbol if "symbol" in name else serena.edit_lines
    rewrite = serena.replace_text if "needle" in SCHEMAS[name] else by_place
    return _rewritten(place, lambda source: rewrite(name, source, fields))


_FILE: Schema = {"relative_path": str}
_TEXT = {**_FILE, "needle": str, "repl": str, "mode": str}
_RANGE = {**_FILE, "start_line": int, "end_line": int}
_SYMBOL = {**_FILE, "name_path": str, "body": str}
# The fields that each tool requires, and what it does with them.
EDITORS: dict[str, tuple[Schema, Callable[[str, Place, Payload], list[Change]]]] = {
    # The reference filesystem server, and Desktop Commander
    "write_file": ({"path": str, "content": str}, _write),
    "edit_file": ({"path": str, "edits": list}, _edit_in_steps),
    "edit_block": ({"file_path": str, "old_string": str, "new_string": str}, _edit_block),
    # JetBrains IDEs
    "create_new_file": ({"pathInProject": str}, _write),
    "replace_text_in_file": ({"pathInProject": str, "oldText": str, "newText": str}, _replace_in_ide),
    # Serena
    "create_text_file": ({**_FILE, "content": str}, _write),
    "replace_content": (_TEXT, _serena),
    "replace_in_files": (_TEXT, _serena),
    "delete_lines": (_RANGE, _serena),
    "replace_lines": ({**_RANGE, "content": str}, _serena),
    "insert_at_line": ({**_FILE, "line": int, "content": str}, _serena),
    "replace_symbol_body": (_SYMBOL, _serena),
    "insert_after_symbol": (_SYMBOL, _serena),
    "insert_before_symbol": (_SYMBOL, _serena),
    "safe_delete_symbol": ({**_FILE, "name_path_pattern": str}, _serena),
}
SHELLS = ("execute_shell_command", "execute_terminal_command", "start_process")
SCHEMAS: dict[str, Schema] = {
    **{name: schema for name, (schema, _) in EDITORS.items()},
    **{name: {"command": str} for name in SHELLS},
    "move_file": {"source": str, "destination": str},
    "apply_patch": {},
}
