"""A step that lints or checks types can no longer fail."""

from __future__ import annotations

ID = "no_check_weakening/lint-step"
SEVERITY = "block"
