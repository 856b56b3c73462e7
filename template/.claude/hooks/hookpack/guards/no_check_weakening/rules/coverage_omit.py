"""Source is left out of a coverage count."""

from __future__ import annotations

ID = "no_check_weakening/coverage-omit"
SEVERITY = "block"
