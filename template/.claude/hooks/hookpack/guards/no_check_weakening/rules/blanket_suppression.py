"""A directive silences a linter or type checker for a whole file."""

from __future__ import annotations

ID = "no_check_weakening/blanket-suppression"
SEVERITY = "block"
