"""What every layer needs: configuration, limits, errors, text, files and git."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

_PACKAGE = __name__.rpartition(".")[0] + "."


def load(name: str) -> ModuleType:
    """A module of the pack, by its dotted name within it. A call imports only the parts that it needs."""
    full = _PACKAGE + name
    if full not in sys.modules:
        __import__(full)
    return sys.modules[full]
