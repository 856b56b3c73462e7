"""A step that runs tests is removed."""

from __future__ import annotations

ID = "no_check_weakening/removed-step"
SEVERITY = "block"
