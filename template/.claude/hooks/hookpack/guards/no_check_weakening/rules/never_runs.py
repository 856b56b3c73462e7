"""A test step, or its workflow, gets a condition or trigger that never holds."""

from __future__ import annotations

ID = "no_check_weakening/never-runs"
SEVERITY = "block"
