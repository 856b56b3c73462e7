"""Settings switch one rule of a linter or type checker off."""

from __future__ import annotations

ID = "no_check_weakening/lint-rule-off"
SEVERITY = "warn"
