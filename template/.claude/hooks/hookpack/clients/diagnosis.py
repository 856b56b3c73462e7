"""One line of doctor's output."""

from __future__ import annotations

from typing import NamedTuple


class Check(NamedTuple):
    name: str
    status: str  # "ok", "warn" or "fail"
    detail: str = ""
    fix: str = ""
