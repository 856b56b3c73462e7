"""A test step can no longer fail."""

from __future__ import annotations

ID = "no_check_weakening/cannot-fail"
SEVERITY = "block"
