"""Tables and charts in HTML. Every value goes through `escaped`."""

from __future__ import annotations

import html

from hookpack.cli.table import Table
from hookpack.system import text

Rows = list[tuple[str, list[int]]]  # a label, and a value for each series
Series = dict[str, int]  # the name and colour of each

BARS = 8
OPEN_ROWS = 4
ROWS = 200
SHORT = 40  # characters; a cell of one such word is not broken


def escaped(value: object) -> str:
    return f"{value:,}" if isinstance(value, int) else html.escape(text.printable(str(value)))


def _section(title: str, body: str) -> str:
    return f"<section><h3>{escaped(title)}</h3>{body}</section>"


def tiles(counts: dict[str, int], series: Series | None = None) -> str:
    keys = {name: f'<i class="c{colour}"></i> ' for name, colour in (series or {}).items()}
    cards = "".join(
        f"<section><b>{escaped(count)}</b>{keys.get(name, '')}{escaped(name)}</section>"
        for name, count in counts.items()
    )
    return f'<div class="grid tiles">{cards}</div>'


def _cell(name: str, value: object, *, numeric: bool) -> str:
    kind = "n" if numeric else "short" if len(str(value)) <= SHORT and " " not in str(value) else ""
    return f'<td class="{kind}" data-name="{escaped(name)}">{escaped(value)}</td>'


def table(source: Table, open_rows: int = OPEN_ROWS) -> str:
    columns = list(zip(source.header, source.numeric))
    head = "".join(('<th class="n">' if numeric else "<th>") + f"{escaped(name)}</th>" for name, numeric in columns)
    rows = [
        ('<tr class="later">' if at >= open_rows else "<tr>")
        + "".join(_cell(name, value, numeric=numeric) for (name, numeric), value in zip(columns, row))
        + "</tr>"
        for at, row in enumerate(source.rows[:ROWS])
    ]
    label = f"All {len(rows)}" if source.total == len(rows) else f"The first {len(rows)} of {source.total:,}"
    more = f"<details><summary>{label}</summary></details>" if len(rows) > open_rows else ""
    return _section(source.title, f"<table><thead><tr>{head}</tr></thead><tbody>{''.join(rows)}</tbody></table>{more}")


def _stack(label: str, values: list[int], series: Series, most: int, side: str) -> str:
    return "".join(
        f'<i class="c{colour}" style="{side}:{value / most:.2%}" title="{escaped(label)}, {name}: {value}"></i>'
        for (name, colour), value in zip(series.items(), values)
        if value
    )


def _key(rows: Rows, series: Series) -> str:
    used = [item for at, item in enumerate(series.items()) if any(values[at] for _, values in rows)]
    entries = " ".join(f'<span><i class="c{colour}"></i> {escaped(name)}</span>' for name, colour in used)
    return f'<p class="key">{entries}</p>'


def bars(title: str, rows: Rows, series: Series) -> str:
    rows = [row for row in rows if sum(row[1])][:BARS]
    if not rows:
        return ""
    most = max(sum(values) for _, values in rows)
    cells = "".join(
        f"<span>{escaped(label)}</span><div>{_stack(label, values, series, most, 'width')}</div>"
        f"<b>{escaped(sum(values))}</b>"
        for label, values in rows
    )
    return _section(title, f'<div class="bars">{cells}</div>{_key(rows, series)}')


def columns(title: str, rows: Rows, series: Series) -> str:
    """Over time: the labels are dates."""
    most = max((sum(values) for _, values in rows), default=0)
    if not most:
        return ""
    stacks = "".join(f"<div>{_stack(label, values, series, most, 'height')}</div>" for label, values in rows)
    axis = "".join(f"<span>{escaped(label)}</span>" for label in (rows[0][0], f"peak {most:,}", rows[-1][0]))
    return _section(title, f'<div class="columns">{stacks}</div><small class="axis">{axis}</small>{_key(rows, series)}')
