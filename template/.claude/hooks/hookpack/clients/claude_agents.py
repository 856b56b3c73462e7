"""What Claude Code keeps about a subagent outside the payload: its definition and its transcript."""

from __future__ import annotations

import os

from ..core import fastjson, text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..model import Report

HANDBACK = "SubagentHandback"


def pinned_model(agent_type: str, root: str) -> str:
    """The model that a spawn gets when the call names none, unless that is simply the parent's."""
    for name, fields in _definitions(root, agent_type.rpartition(":")[0]):
        if fields.get("name", name) == agent_type.rpartition(":")[2]:
            if fields.get("model", "inherit") not in ("", "inherit"):
                return fields["model"]
            break
    fallback = "" if agent_type == "Explore" else os.environ.get("CLAUDE_CODE_SUBAGENT_MODEL", "")
    return "" if fallback == "inherit" else fallback


def _definitions(root: str, plugin: str) -> Iterator[tuple[str, dict[str, str]]]:
    """Each agent file's name and front matter, the project's before the user's."""
    home = os.environ.get("CLAUDE_CONFIG_DIR") or os.path.expanduser("~/.claude")
    if plugin:
        from glob import escape, glob

        folders = glob(f"{escape(home)}/plugins/cache/*/{escape(plugin)}/*/agents")
    else:
        folders = [os.path.join(root, ".claude", "agents"), os.path.join(home, "agents")]
    for top in folders:
        for folder, _, names in os.walk(top):
            for name in sorted(names):
                if name.endswith(".md"):
                    yield name.removesuffix(".md"), _front_matter(text.read(os.path.join(folder, name)) or "")


def _front_matter(source: str) -> dict[str, str]:
    header = source.partition("\n---")[0] if source.startswith("---") else ""
    pairs = (line.partition(":") for line in header.split("\n"))
    return {key: value.partition(" #")[0].strip().strip("\"'") for key, _, value in pairs}


def add_handback(report: Report, transcript: str) -> None:
    """In auto mode the report travels in a tool call, and the last message is only closing text."""
    if not os.path.isfile(transcript):
        return
    with open(transcript, "rb") as file:
        rows = [line for line in file if HANDBACK.encode() in line]
    for row in reversed(rows):
        try:
            blocks = fastjson.loads(text.decode(row))["message"]["content"]
            calls = [block["input"]["message"] for block in blocks if block.get("name") == HANDBACK]
        except (ValueError, LookupError, TypeError, AttributeError):
            continue  # the transcript has many other kinds of row
        if calls:
            report.text = f"{calls[-1]}\n\n{report.text or ''}"
            return
