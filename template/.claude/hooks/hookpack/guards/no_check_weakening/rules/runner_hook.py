"""A hook of the test runner drops tests or rewrites their outcomes."""

from __future__ import annotations

ID = "no_check_weakening/runner-hook"
SEVERITY = "block"
