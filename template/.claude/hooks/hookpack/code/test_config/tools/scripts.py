"""Shell scripts."""

from __future__ import annotations

from collections.abc import Iterator

from hookpack.code.test_config.formats.document import Document

from . import Script, Tool

LONGEST = 40_000  # past this it is a program of its own, and may be more than the shell's parser takes


def _scripts(document: Document, rel: str) -> Iterator[Script]:
    first = document.text.partition("\n")[0]
    shebang = first[2:].replace("/", " ").split() if first.startswith("#!") else []
    if document.text.strip() and (not shebang or any(word.endswith("sh") for word in shebang)):
        by_husky = "/.husky/" in f"/{rel}"  # which runs its hooks with `sh -e`
        shell = "-e" if by_husky else " ".join(shebang)
        name = rel.rpartition("/")[2].partition(".")[0]
        yield Script(
            "file", document.entries[0], (name,), document.text if len(document.text) <= LONGEST else ":", shell=shell
        )


TOOL = Tool(scripts=_scripts)
