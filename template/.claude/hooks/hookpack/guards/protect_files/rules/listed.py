"""A file in extra_protected_globs is written or removed."""

from __future__ import annotations

ID = "protect_files/listed"
SEVERITY = "block"
