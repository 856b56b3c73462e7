"""A diff updates the pack with answers that guard less."""

from __future__ import annotations

ID = "protect_hooks/weaker-answers"
SEVERITY = "warn"
