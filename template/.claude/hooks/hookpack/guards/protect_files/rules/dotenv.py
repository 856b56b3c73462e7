"""A dotenv file is written or removed."""

from __future__ import annotations

ID = "protect_files/dotenv"
SEVERITY = "block"
