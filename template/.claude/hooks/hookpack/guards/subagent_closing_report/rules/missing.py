"""A subagent ends without saying what else it changed and what is left.

Only its last message reaches its parent, which would take silence for "nothing".
"""

from __future__ import annotations

from hookpack.guards.subagent_closing_report import HEADINGS
from hookpack.model import Finding
from hookpack.model.examples import Example

ID = "subagent_closing_report/missing"
SEVERITY = "block"
FAILS = [Example(report="Done.")]
PASSES = [Example(report="Done.\nChanged outside the literal request: none\nKnown problems not fixed: none")]


def check(sections: dict[str, list[str]]) -> list[Finding]:
    missing = [f"`{title}:`" for key, title in HEADINGS.items() if key not in sections]
    return [Finding(ID, "", 0, f"the closing report has no {' and no '.join(missing)}")] if missing else []
