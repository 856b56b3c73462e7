"""A test step that always ran runs only sometimes."""

from __future__ import annotations

ID = "no_check_weakening/conditional"
SEVERITY = "warn"
