"""A client's settings or flags unwire the pack or switch it off."""

from __future__ import annotations

ID = "protect_hooks/switched-off"
SEVERITY = "block"
