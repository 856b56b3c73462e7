"""A linter's or type checker's settings ignore errors or source, or stop being strict."""

from __future__ import annotations

ID = "no_check_weakening/lint-settings"
SEVERITY = "block"
