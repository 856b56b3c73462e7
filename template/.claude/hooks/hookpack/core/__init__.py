"""What every layer needs: configuration, limits, errors, text and JSON."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType


def load(name: str) -> ModuleType:
    """A module of the pack, by its dotted name within it. A call imports only the parts that it needs."""
    full = f"{__name__.rpartition('.')[0]}.{name}"
    __import__(full)
    return sys.modules[full]
