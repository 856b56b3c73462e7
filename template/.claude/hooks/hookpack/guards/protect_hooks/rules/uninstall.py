"""The agent uninstalls the pack."""

from __future__ import annotations

ID = "protect_hooks/uninstall"
SEVERITY = "block"
