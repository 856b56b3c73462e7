"""The result of one of doctor's checks."""

from typing import NamedTuple


class Check(NamedTuple):
    name: str
    status: str  # "ok", "warn" or "fail"
    detail: str = ""
    fix: str = ""
