"""A subagent has no chosen model."""

from __future__ import annotations

ID = "agent_sizing_gate/no-model"
SEVERITY = "block"
