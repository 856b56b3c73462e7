"""The files in which a linter keeps the errors that it lets pass."""

from __future__ import annotations

import re

from hookpack.code.test_config.formats.document import Document, Entry
from hookpack.code.test_config.roles import Ceiling

from . import Tool


def _view(document: Document) -> list[Entry]:
    """Their number, where the file counts them. Otherwise its lines grow with them."""
    counts = re.findall(r"\bcount\W{1,6}(\d{1,9})", document.text)
    size = sum(map(int, counts)) or sum(len(line) > 9 for line in document.items("lines"))
    return [document.entries[0].recast(("lines",), str(size))]


TOOL = Tool([Ceiling("lint-allowance", "lines").even_if_new()], view=_view)
