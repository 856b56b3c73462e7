"""Violations, each beside its nearest honest twin. The guards, the adapters and `check` are all held to them."""

from collections import namedtuple

# Replacing `old` with `bad` is blocked, in words that hold `says`. Replacing it with `good` is not.
Edit = namedtuple("Edit", "guard name path before old bad good says")
Command = namedtuple("Command", "guard bad good")
# For a rule that only warns, or that takes more than one edit or command: `judge(project, bad)` gives a Ruling
# that holds the rule, and `judge(project, good)` one that does not. List them in any module of this folder.
Plant = namedtuple("Plant", "rule judge bad good")


def edits(guard, path, before, **rows):
    return [Edit(guard, f"{path}-{name}", path, before, *row) for name, row in rows.items()]


def ident(case):
    return case.name if isinstance(case, Edit) else case.bad[:60]
