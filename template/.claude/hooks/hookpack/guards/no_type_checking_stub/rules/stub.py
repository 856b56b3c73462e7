"""A def exists only under TYPE_CHECKING."""

from __future__ import annotations

ID = "no_type_checking_stub/stub"
SEVERITY = "block"
