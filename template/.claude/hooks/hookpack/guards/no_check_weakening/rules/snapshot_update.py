"""Every test run rewrites its snapshots."""

from __future__ import annotations

ID = "no_check_weakening/snapshot-update"
SEVERITY = "block"
