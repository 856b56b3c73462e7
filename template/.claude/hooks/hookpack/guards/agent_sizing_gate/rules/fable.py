"""A subagent asks for fable with no reason."""

from __future__ import annotations

ID = "agent_sizing_gate/fable"
SEVERITY = "block"
MARKERS = ("fable-leaf-ok",)
