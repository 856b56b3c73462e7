"""A subagent ends without saying what else it changed and what is left."""

from __future__ import annotations

ID = "subagent_closing_report/missing"
SEVERITY = "block"
