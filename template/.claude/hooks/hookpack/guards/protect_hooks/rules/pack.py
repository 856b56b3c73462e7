"""A file of the pack is changed or removed."""

from __future__ import annotations

ID = "protect_hooks/pack"
SEVERITY = "block"
