"""A directive silences every rule on a line, or one rule in a whole file."""

from __future__ import annotations

ID = "no_check_weakening/broad-suppression"
SEVERITY = "warn"
