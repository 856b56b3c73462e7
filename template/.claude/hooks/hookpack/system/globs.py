"""Users' globs, read as in .gitignore."""

from __future__ import annotations


def name_matches(pattern: str, name: str) -> bool:
    if "?" in pattern or "[" in pattern:
        from fnmatch import fnmatchcase  # loads `re`, so only where `*` is not enough

        return fnmatchcase(name, pattern)
    if "*" not in pattern:
        return name == pattern
    first, *middle, last = pattern.split("*")
    if not name.startswith(first):
        return False
    at = len(first)
    for piece in middle:
        at = name.find(piece, at)
        if at < 0:
            return False
        at += len(piece)
    return name[at:].endswith(last)


def matches(pattern: str, rel: str) -> bool:
    """Whether `pattern` names the repository-relative path or a folder above it.

    `*` stays within a folder and `**` crosses them. A pattern with no inner slash applies at any depth.
    """
    anchored = "/" in pattern.rstrip("/")
    wanted = [piece for piece in pattern.split("/") if piece not in ("", ".")]
    parts = rel.split("/")
    reached = {0} if anchored else set(range(len(parts)))
    for piece in wanted:
        if piece == "**":
            reached = set(range(min(reached), len(parts) + 1))
        else:
            reached = {at + 1 for at in reached if at < len(parts) and name_matches(piece, parts[at])}
        if not reached:
            return False
    return bool(wanted)


def any_match(patterns: list[str], rel: str) -> bool:
    return any(matches(pattern, rel) for pattern in patterns)
