"""Makefiles and justfiles. A recipe's line is `(target, "run")`, its prerequisites `(target, "needs")`."""

from __future__ import annotations

from .document import Document


def read(document: Document) -> None:
    target, continued = "", False
    for number, line in document.lines():
        head, colon, rest = line.partition(":")
        if continued:
            document.entries[-1].value += " " + line.strip().rstrip("\\")
            document.entries[-1].last = number
        elif line[0].isspace() and target:
            document.add((target, "run"), line.strip().rstrip("\\"), number)
        elif "=" in head or rest.startswith(("=", ":=")):
            name, _, value = line.partition("=")
            document.add((name.strip(" :?+").rpartition(" ")[2],), value.strip(" \\"), number)
        else:
            target = head.strip() if colon else target
            document.add((head.strip(), "needs"), rest.strip(" \\"), number)
        continued = line.endswith("\\")
