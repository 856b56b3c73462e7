"""A new comment says that the work is unfinished.

The person should hear that from the agent, not find it later.
"""

from __future__ import annotations

from hookpack.model import Finding
from hookpack.model.examples import edit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.tree import Source
    from hookpack.guards.no_swallowed_errors import File

ID = "no_swallowed_errors/excuse"
SEVERITY = "warn"
FAILS = [edit("fees.py", "fee = 8", "fee = 8  # TODO: work it out")]
PASSES = [edit("fees.py", "fee = 8", "fee = 8  # the bank's flat rate")]
ADVICE = "Finish the work, or tell the user what is left."
TAGS = ("TODO", "FIXME", "HACK", "XXX")
PHRASES = ("good enough", "known issue", "not my problem", "fix later", "fix this later")


def check(files: list[File]) -> Iterator[Finding]:
    for file in files:
        known = {line.strip() for _, line in _comment_lines(file.old)}
        for number, line in _comment_lines(file.new):
            if line.strip() not in known and "swallow-ok" not in line and (excuse := _excuse(line)):
                message = f"a new `{excuse}` comment"
                yield Finding(ID, file.path, number, message, advice=ADVICE, comments=file.comments)


def _comment_lines(source: Source) -> Iterator[tuple[int, str]]:
    for first, comment in source.comments(*source.window):
        yield from enumerate(comment.split("\n"), first)


def _excuse(line: str) -> str:
    words = "".join(char if char.isalnum() else " " for char in line).split()
    return next(iter([tag for tag in TAGS if tag in words] + [say for say in PHRASES if say in line.lower()]), "")
