"""Names and words in code and prose, without `re`."""

from __future__ import annotations

_BREAKS = {code: " " for code in range(128) if not (chr(code).isalnum() or chr(code) == "_")}


def names(text: str) -> list[str]:
    return text.translate(_BREAKS).split()


def stem(word: str) -> str:
    """Enough to make "exports", "exported" and "exporting" one word."""
    for ending in ("ing", "ed", "es", "s", "e"):
        if word.endswith(ending) and len(word) - len(ending) > 2:
            return word[: -len(ending)]
    return word


def stems(text: str) -> list[str]:
    """Of each word, also within `snake_case` and `camelCase`."""
    spaced = [
        f" {char}" if char.isupper() and (before.islower() or (before.isupper() and after.islower())) else char
        for before, char, after in zip(f" {text}", text, f"{text[1:]} ")
    ]
    return [stem(word) for word in names("".join(spaced).lower().replace("_", " "))]
