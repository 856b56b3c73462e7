"""A bare `ok(true)` is added beside real checks."""

from __future__ import annotations

ID = "no_test_tampering/tick"
SEVERITY = "warn"
