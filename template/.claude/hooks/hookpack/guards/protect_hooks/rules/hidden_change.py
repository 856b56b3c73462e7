"""A file's changes are hidden from git, and so from the audit."""

from __future__ import annotations

ID = "protect_hooks/hidden-change"
SEVERITY = "block"
