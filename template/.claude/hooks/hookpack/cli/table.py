"""A table, and how a terminal shows it."""

from __future__ import annotations

from collections.abc import Sequence

from hookpack.system import text

ROWS = 20
CELL_CHARACTERS = 100


class Table:
    def __init__(self, title: str, header: Sequence[str], rows: Sequence[Sequence[object]], total: int = 0) -> None:
        self.title, self.header, self.rows = title, header, rows
        self.total = total or len(rows)  # more, where only some were kept
        self.numeric = (
            [not isinstance(cell, str) or cell == "-" or cell.endswith("%") for cell in rows[0]] if rows else []
        )

    def as_text(self, most: int = ROWS) -> str:
        cells = [self.header, *([_cell(cell) for cell in row] for row in self.rows[:most])]
        widths = [max(map(len, column)) for column in zip(*cells)]
        lines = [
            "  ".join(
                cell.rjust(width) if right else cell.ljust(width)
                for cell, width, right in zip(row, widths, self.numeric)
            ).rstrip()
            for row in cells
        ]
        more = [f"... and {self.total - most} more: see --json"] if self.total > most else []
        return "\n".join([self.title, *lines, *more])


def _cell(value: object) -> str:
    shown = text.printable(str(value))
    return shown if len(shown) <= CELL_CHARACTERS else shown[: CELL_CHARACTERS - 3] + "..."
