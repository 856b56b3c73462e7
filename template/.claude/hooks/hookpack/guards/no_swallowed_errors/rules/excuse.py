"""A new comment says that the work is unfinished."""

from __future__ import annotations

ID = "no_swallowed_errors/excuse"
SEVERITY = "warn"
