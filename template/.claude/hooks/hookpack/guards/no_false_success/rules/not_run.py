"""The last message says that the tests pass, and none has run since code changed."""

from __future__ import annotations

ID = "no_false_success/not-run"
SEVERITY = "block"
