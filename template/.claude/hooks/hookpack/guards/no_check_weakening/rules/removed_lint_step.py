"""A step that lints or checks types is removed, skipped or let fail by CI."""

from __future__ import annotations

ID = "no_check_weakening/removed-lint-step"
SEVERITY = "warn"
