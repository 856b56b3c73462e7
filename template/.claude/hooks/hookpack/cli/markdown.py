"""Markdown that fits a screen, and in which users' text stays text."""

from __future__ import annotations

import re

from hookpack.system import text

Section = tuple[str, list[str]]  # a heading, and the items of its list

SCREEN_ITEMS = 24  # of all sections together
FOLDED_ITEMS = 200  # of one section: GitHub drops a summary of over 1 MiB
CODE_CHARACTERS = 120


def code(words: str) -> str:
    """In a code span there are no tags, links or mentions."""
    shown = text.printable(words) or " "
    shown = shown if len(shown) <= CODE_CHARACTERS else shown[: CODE_CHARACTERS - 3] + "..."
    fence = "`" * (max(map(len, re.findall("`+", shown)), default=0) + 1)
    return f"{fence} {shown} {fence}" if "`" in shown else f"`{shown}`"


def prose(message: str) -> str:
    """A message of the pack's. What it quotes becomes code, as does any word that is not plain."""
    parts = re.findall(r"(`[^`]+`|\S+?)([,.;:]?)(?!\S)", text.printable(message))
    plain = r"\(?([A-Za-z0-9]+(['-][A-Za-z]+)*|`[^`]+`)\)?"
    return " ".join((word if re.fullmatch(plain, word) else code(word)) + mark for word, mark in parts)


def page(title: str, sections: list[Section]) -> str:
    """The longest sections fold away what does not fit."""
    most = SCREEN_ITEMS
    while most > 1 and sum(min(len(items), most) for _, items in sections) > SCREEN_ITEMS:
        most -= 1
    blocks = [f"### {title}"]
    for heading, items in sections:
        blocks += [heading, _bullets(items[:most])]
        if rest := items[most:]:
            cut = [f"and {len(rest) - FOLDED_ITEMS} more"] if len(rest) > FOLDED_ITEMS else []
            blocks += [
                f"<details><summary>{len(rest)} more</summary>",
                _bullets(rest[:FOLDED_ITEMS] + cut),
                "</details>",
            ]
    return "\n\n".join(filter(None, blocks))


def _bullets(items: list[str]) -> str:
    return "\n".join(f"- {item}" for item in items)
