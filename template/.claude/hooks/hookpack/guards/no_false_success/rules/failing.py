"""The last message says that the tests pass, and a run shows that they fail."""

from __future__ import annotations

ID = "no_false_success/failing"
SEVERITY = "block"
