"""What Claude Code keeps about its agents outside the payload: their definitions and their transcripts."""

from __future__ import annotations

import os

from hookpack.system import text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.model import Report

    from .payload import Payload

HANDBACK = "SubagentHandback"
SCHEDULERS = ("CronCreate", "ScheduleWakeup")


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
    for fields in _calls(transcript, HANDBACK):
        report.text = f"{fields.get('message', '')}\n\n{report.text or ''}"
        return


def is_scheduled(prompt: str, transcript: str) -> bool:
    """The agent can have words of its own sent to it later, and they arrive just as typed ones do."""
    scheduled = (str(fields.get("prompt", "")).strip() for tool in SCHEDULERS for fields in _calls(transcript, tool))
    return any(words and words in prompt for words in scheduled)


def is_compaction(transcript: str, own_transcript: str) -> bool:
    """It stops as a subagent does, under `--agent` with that agent's type, but keeps no files of its own."""
    own = (own_transcript, own_transcript.removesuffix(".jsonl") + ".meta.json")
    return bool(own_transcript) and os.path.isfile(transcript) and not any(map(os.path.exists, own))


def _calls(transcript: str, tool: str) -> Iterator[Payload]:
    """The arguments of each call of `tool`, the newest first."""
    from .transcript import latest_rows

    for row in latest_rows(transcript, f'"{tool}"'):
        try:
            calls = [dict(block["input"]) for block in row["message"]["content"] if block.get("name") == tool]
        except (ValueError, LookupError, TypeError, AttributeError):
            continue  # the transcript has many other kinds of row
        yield from reversed(calls)
