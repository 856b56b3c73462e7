"""The last message says that the tests pass, and code changed after the last run."""

from __future__ import annotations

ID = "no_false_success/stale"
SEVERITY = "warn"
