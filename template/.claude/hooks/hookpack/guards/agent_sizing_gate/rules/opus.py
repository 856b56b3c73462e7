"""A subagent asks for opus with no reason."""

from __future__ import annotations

ID = "agent_sizing_gate/opus"
SEVERITY = "block"
MARKERS = ("opus-leaf-ok",)
