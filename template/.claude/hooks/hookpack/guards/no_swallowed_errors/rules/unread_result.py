"""A result that may be an error is not read."""

from __future__ import annotations

ID = "no_swallowed_errors/unread-result"
SEVERITY = "warn"
