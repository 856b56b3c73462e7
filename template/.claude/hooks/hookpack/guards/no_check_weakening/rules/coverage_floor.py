"""A coverage floor is lowered or removed."""

from __future__ import annotations

ID = "no_check_weakening/coverage-floor"
SEVERITY = "block"
