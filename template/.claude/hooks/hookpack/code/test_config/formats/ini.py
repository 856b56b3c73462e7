"""INI files, and Java properties."""

from __future__ import annotations

from .document import Document, Path


def read(document: Document) -> None:
    section: Path = ()
    values: list[list[str]] = []
    for number, line in document.lines("#;"):
        if line[0].isspace() and values and values[-1]:
            values[-1].append(line.strip())
            document.entries[-1].last = number
        elif line.lstrip().startswith("["):
            section = (line.strip("[] "),)
            document.add(section, "", number)
            values.append([])
        else:
            key, _, value = line.partition("=" if "=" in line else ":")
            document.add((*section, key.strip()), "", number)
            values.append([value.strip()])
    for entry, lines in zip(document.entries, values):
        entry.value = "\n".join(lines).strip()
