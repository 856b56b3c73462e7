"""A subagent ends by saying what else it changed and what it left broken."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Action

HEADINGS = {"changed_outside": "Changed outside the literal request", "known_problems": "Known problems not fixed"}
FRICTION = "harness-friction:"
# Read-only agents, as each client names them; the empty type is compaction.
EXEMPT = ("explore", "explorer", "plan", "")
NOTHING = ("", "none", "nothing", "n/a", "no")
DECORATION = " \t#*_`>-+\u2022"
ADVICE = (
    "Send your whole report again, because only your last message is passed on. End it with both lines, "
    "each followed by a list or by `none`:\n" + "\n".join(f"{title}: ..." for title in HEADINGS.values())
)


def _report(action: Action) -> str | None:
    """The text to judge, or None for a stop that is exempt."""
    report = action.report
    if not report or report.agent_type.lower() in EXEMPT:
        return None
    return None if os.environ.get("SKIP_SUBAGENT_CLOSING_REPORT") == "1" else report.text


def _heading(line: str) -> tuple[str, str] | None:
    """The section that `line` opens, and the rest of the line."""
    for key, title in HEADINGS.items():
        at = line.lower().find(title.lower())
        rest = line[at + len(title) :].lstrip("*_` ")
        if at >= 0 and (rest.startswith(":") or (not rest and not line[:at].strip(DECORATION))):
            return key, rest[1:]
    return None


def _sections(report: str) -> dict[str, list[str]]:
    for title in HEADINGS.values():
        report = report.replace(f"{title}:", f"\n{title}:")  # both may stand on one line
    sections: dict[str, list[str]] = {}
    items: list[str] = []
    for line in report.split("\n"):
        if opened := _heading(line):
            items = sections[opened[0]] = []
            line = opened[1]
        elif FRICTION in line or line.startswith("#") or (items and not line.strip()):
            items = []
            continue
        item = line.strip(DECORATION)
        if item:
            items.append(item)
    return sections


def facts(action: Action) -> dict[str, list[str]] | None:
    """The sections of the report."""
    report = _report(action)
    return None if report is None else _sections(report)


def record(action: Action) -> tuple[str, dict[str, object]] | None:
    report = _report(action)
    sections = _sections(report or "")
    if report is None or len(sections) < len(HEADINGS):
        return None
    payload: dict[str, object] = {
        key: [item for item in sections[key] if item.lower().rstrip(".") not in NOTHING] for key in HEADINGS
    }
    notes = (line.partition(FRICTION)[2].strip(DECORATION) for line in report.split("\n"))
    return "complaint", {**payload, "friction": [note for note in notes if note]}
