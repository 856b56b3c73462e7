"""An old swallow stands near the edit (GUARDRAILS_SWALLOW_NEIGHBORS)."""

from __future__ import annotations

ID = "no_swallowed_errors/nearby"
SEVERITY = "block"
