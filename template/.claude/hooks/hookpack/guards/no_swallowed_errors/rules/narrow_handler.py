"""An empty handler takes one kind of error, or gives up on one value or attempt."""

from __future__ import annotations

ID = "no_swallowed_errors/narrow-handler"
SEVERITY = "warn"
