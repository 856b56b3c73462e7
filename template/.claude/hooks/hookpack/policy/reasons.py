"""Whether a comment at a dropped error gives a reason, or only says that it is dropped."""

from __future__ import annotations

from hookpack.session import words

from .markers import Marker

SAYS_NOTHING = frozenset(
    words.stems(
        "make green fall through "
        "ignore ignoring swallow suppress silence silent silently quietly skip skipping drop dropped discard pass "
        "noop op nothing empty carry keep going go move on continue proceed anyway just simply intentional "
        "intentionally deliberately purpose safe safely ok okay fine important matter care whatever do don does "
        "doesn t s no not any all error err exception failure fail catch handle handler happen never here this "
        "that it the a an is are be we i can to of for if and or now left blank should"
    )
)
EXCUSES = ("todo", "fixme", "xxx", "hack")
# A tool's directive, with its codes or rule names, is no reason. What follows it may be one.
DIRECTIVES = ("nolint", "noqa", "nosec", "eslint", "biome", "pylint", "@ts-", "istanbul", "pragma", "type:", "nosonar")
FEWEST_WORDS = 2


def _prose(line: str) -> str:
    parts = line.replace("//", " ").replace("/*", " ").replace("*/", " ").strip(" \t#*<>").split()
    if not parts or not parts[0].lower().startswith(DIRECTIVES):
        return " ".join(parts)
    rest = parts[1:]
    while rest and (any(char in "/-" or char.isdigit() for char in rest[0]) or rest[0].endswith(":")):
        rest = rest[1:]
    return " ".join(rest)


def reason(comment: str) -> str:
    """The comment's words, if they give one."""
    prose = " ".join(filter(None, map(_prose, comment.split("\n"))))
    said = [word for word in words.stems(prose) if word.isalpha()]
    is_code = prose.endswith((";", "{", "}")) or (prose.endswith(")") and " (" not in prose)
    if is_code or any(word in EXCUSES for word in said):
        return ""
    return prose if len(set(said) - SAYS_NOTHING) >= FEWEST_WORDS else ""


def find(comments: list[tuple[int, str]]) -> list[Marker]:
    """The comments that give a reason, as markers."""
    found = ((line, reason(comment)) for line, comment in comments if "swallow-ok" not in comment)
    return [Marker(line, "comment", why) for line, why in found if why]
