"""The agent tries to give an approval that only the person can."""

from __future__ import annotations

ID = "protect_hooks/approval"
SEVERITY = "block"
