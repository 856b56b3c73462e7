"""What a rule's `FAILS` and `PASSES` hold. `explain` and the reference show them, and the tests play them."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping


class Example:
    """One turn of an agent, in a repository that holds `files`. Its parts happen in this order."""

    def __init__(
        self,
        *,
        answers: dict[str, list[str]] | None = None,
        files: dict[str, str] | None = None,
        first: Example | None = None,
        edits: Mapping[str, str | None] | None = None,
        command: str = "",
        output: str = "",
        removes: str = "",
        tool: tuple[str, dict[str, str]] | None = None,
        report: str = "",
        message: str = "",
        update: dict[str, list[str]] | None = None,
        env: dict[str, str] | None = None,
    ) -> None:
        self.answers = answers or {}  # that differ from the defaults
        self.files = files or {}
        self.first = first  # edits and a command that come earlier in the turn
        self.edits = edits or {}  # each file's new text, or None to remove it
        self.command = command  # judged, but never run
        self.output = output  # what the command prints
        self.removes = removes  # a file that the command leaves removed
        self.tool = tool  # a name and its input, as Claude Code gives them
        self.report = report  # a subagent's last message
        self.message = message  # the agent's own
        self.update = update or {}  # the answers that a person changes with Copier, as `check` sees it
        self.env = env or {}  # of the hooks


def edit(path: str, before: str | None, after: str | None, files: dict[str, str] | None = None) -> Example:
    """`before` is None for a new file, and `after` for a removed one."""
    old = {} if before is None else {path: f"{before}\n"}
    return Example(files={**(files or {}), **old}, edits={path: None if after is None else f"{after}\n"})


def in_test(before: str, after: str, files: dict[str, str] | None = None) -> Example:
    """A change to the body of one Python test."""
    old, new = (f"def test_fee():\n{body}".replace("\n", "\n    ") for body in (before, after))
    return edit("tests/test_fee.py", old, new, files)
