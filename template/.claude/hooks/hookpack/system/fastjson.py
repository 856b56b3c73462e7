"""JSON through the standard library's C core: importing `json` (and so `re`) costs more than a whole hook."""

from __future__ import annotations

import _json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Options:
    strict = True
    object_hook = object_pairs_hook = None
    parse_float = parse_constant = float
    parse_int = int


scan: Any = _json.make_scanner(_Options)  # type: ignore[arg-type]


def _refuse(value: object) -> None:
    raise TypeError(f"{type(value).__name__} is not JSON")


_encode: Any = _json.make_encoder(None, _refuse, _json.encode_basestring_ascii, None, ":", ",", False, False, False)


def loads(text: str) -> Any:
    """As `json.loads`."""
    body = text.strip()
    try:
        value, end = scan(body, 0)
    except (StopIteration, ValueError, SystemError):  # SystemError: the scanner wants `json` loaded
        value, end = None, -1
    if end == len(body):
        return value
    import json

    return json.loads(text)  # raises, and says where


def dumps(value: object) -> str:
    """One compact line of ASCII."""
    return "".join(_encode(value, 0))
