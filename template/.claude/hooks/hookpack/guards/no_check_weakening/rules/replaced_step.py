"""A test step gives way to commands that may not run the same tests."""

from __future__ import annotations

ID = "no_check_weakening/replaced-step"
SEVERITY = "warn"
