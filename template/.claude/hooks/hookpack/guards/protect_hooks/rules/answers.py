"""The agent changes the pack's answers."""

from __future__ import annotations

ID = "protect_hooks/answers"
SEVERITY = "block"
