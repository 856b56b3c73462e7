"""Settings or a test command select fewer tests."""

from __future__ import annotations

ID = "no_check_weakening/selection"
SEVERITY = "block"
