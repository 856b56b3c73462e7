"""A file under .git/ is written or removed."""

from __future__ import annotations

ID = "protect_files/git-data"
SEVERITY = "block"
