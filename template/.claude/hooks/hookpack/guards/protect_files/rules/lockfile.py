"""A lockfile is changed by hand."""

from __future__ import annotations

ID = "protect_files/lockfile"
SEVERITY = "block"
