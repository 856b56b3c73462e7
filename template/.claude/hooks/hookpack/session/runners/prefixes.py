"""Tools that run several tasks at once put each task's name before its lines. This parts them again."""

from __future__ import annotations

from . import TASK_WORDS, words


def _split(line: str) -> tuple[str, str]:
    """mise's `[task] `, Compose's `web-1  | `, turbo's `package:task: `, and pnpm's or Bun's `package task: `."""
    if line.startswith("["):
        label, _, rest = line[1:].partition("] ")
        named = label[:1].islower() and " " not in label and not label.startswith(("gw", "doctest"))  # runners' own
        return (label, rest) if named else ("", line)
    label, bar, rest = line.partition(" | ")
    if bar and label.rstrip().rpartition("-")[2].isdigit() and label[:1].isalpha() and " " not in label.rstrip():
        return label.rstrip(), rest
    label, colon, rest = f"{line} ".partition(": ")
    package, _, task = label.replace(" ", ":", 1).partition(":")
    if colon and package and " " not in task and task[:1].islower() and any(word in TASK_WORDS for word in words(task)):
        return label, rest[:-1]
    return "", line


def tasks(lines: list[str]) -> dict[str, list[str]]:
    """Each task's lines, by its label; under "" those that have none."""
    groups: dict[str, list[str]] = {"": []}
    for line in lines:
        label, rest = _split(line) if line[:1] != " " else ("", line)
        groups.setdefault(label, []).append(rest)
    return groups
