"""The client-neutral core: what happened (Event), what it would do (Action), what is wrong (Finding).

Plain classes with slots, because `dataclasses` takes longer to import than a hook takes to run.
"""

from __future__ import annotations

from hookpack.system import text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Optional, Union

    from hookpack.system.workspace import Place, Workspace

    from .clients import Clients

    Lines = Callable[[], list[tuple[int, str]]]  # each comment's first line, and its text
    Waiver = Optional[tuple[str, str]]  # a marker and its reason
    Text = Union[str, None, Callable[[], Union[str, None]]]


class Change:
    """One file's whole text before and after; None where there is no file.

    Either side may be given as a function, so that a file no guard asks about is never read.
    """

    __slots__ = ("place", "source", "added", "removed", "parsed", "parents", "_sides")

    def __init__(self, place: Place, before: Text, after: Text, source: Place | None = None) -> None:
        self.place = place
        self.added = before is None  # known without reading the file
        self.removed = after is None
        self.source = source or place  # where `before` lives: differs from `place` in a move
        self.parsed: Any = None  # `languages.sides` keeps its work here, for the next guard
        self.parents: tuple[Text, Text] | None = None  # ours and theirs, where the change concludes a merge
        self._sides = [side if callable(side) else _constant(side) for side in (before, after)]

    @property
    def before(self) -> str | None:
        return self._side(0)

    @property
    def after(self) -> str | None:
        return self._side(1)

    def halves(self) -> list[Change]:
        """A move, as a removal and an addition."""
        return [Change(self.source, lambda: self.before, None), Change(self.place, None, lambda: self.after)]

    def _side(self, index: int) -> str | None:
        value = self._sides[index]()
        if value is not None:
            text.require_size(self.place.shown, len(value))
            value = text.normalise(value)
        self._sides[index] = _constant(value)
        return value


def _constant(value: str | None) -> Callable[[], str | None]:
    return lambda: value


class Command:
    """A simple command after expansion, with its wrappers (env, sudo, xargs, sh -c, ...) taken off."""

    __slots__ = ("argv", "cwd", "env", "line", "stdin")

    def __init__(self, argv: list[str], cwd: str, env: dict[str, str], line: int) -> None:
        self.argv = argv  # argv[0] has no folder
        self.cwd = cwd  # "" when it cannot be known
        self.env = env  # what the command line assigned or exported for it
        self.line = line
        self.stdin: Callable[[], str] = str  # what it is fed, worked out only if asked for


class Effect:
    """One thing that a command does to one path."""

    __slots__ = ("kind", "place", "target", "source", "text", "existed", "program", "span")

    def __init__(self, kind: str, place: Place, program: str, span: tuple[int, int], *, existed: bool) -> None:
        self.kind = kind  # "write", "remove", "move" or "chmod"; the last three may name a folder
        self.place = place
        self.program = program
        self.span = span  # the command's first and last line
        self.existed = existed  # there before the whole call, as far as the disk or the command says
        self.target: Place | None = None  # of a move; a file that it replaces has a "write" of its own
        self.source: Place | None = None  # of a write that copies a file
        self.text: str | None = None  # the file's whole text after a write, where known; the mode of a chmod


class ShellRun:
    __slots__ = ("commands", "effects", "comments", "changes")

    def __init__(self) -> None:
        self.commands: list[Command] = []
        self.effects: list[Effect] = []
        self.comments: list[tuple[int, str]] = []
        self.changes: list[Change] = []  # patches, and writes whose text is known: judged as edits are


class Spawn:
    """A request for a subagent."""

    __slots__ = ("agent_type", "prompt", "model", "pinned", "has_choice", "worktree")

    def __init__(
        self,
        agent_type: str,
        prompt: str,
        model: str = "",
        *,
        pinned: str = "",
        has_choice: bool = True,
        worktree: bool = False,
    ) -> None:
        self.agent_type = agent_type
        self.prompt = prompt
        self.model = model  # what the call asks for
        self.pinned = pinned  # what the agent's definition or the environment sets
        self.has_choice = has_choice  # False where the caller cannot pick a model
        self.worktree = worktree


class Script:
    """A Workflow script; `path` is empty for an inline one."""

    __slots__ = ("path", "text")

    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = text


class Report:
    """A subagent's last message; None when it ended with structured output."""

    __slots__ = ("agent_type", "text")

    def __init__(self, agent_type: str, text: str | None) -> None:
        self.agent_type = agent_type
        self.text = text


class Action:
    """All that a guard may look at.

    `origin` is "call" for a tool call that is about to run, "turn" for the files at the end of a turn,
    and "diff" for a git diff. Only in a call does the disk still hold the text before.
    """

    def __init__(
        self,
        workspace: Workspace,
        origin: str = "call",
        *,
        changes: list[Change] | None = None,
        shell: ShellRun | None = None,
        spawn: Spawn | None = None,
        script: Script | None = None,
        report: Report | None = None,
        stop: Event | None = None,
    ) -> None:
        self.workspace = workspace
        self.origin = origin
        self.changes = changes or []
        self.shell = shell
        self.spawn = spawn
        self.script = script
        self.report = report
        self.commit = ""  # that holds the files after the change, where the work tree does not
        self.session = ""
        self.event: Event | None = None  # set where a client is waiting for the answer
        self.approved: bool | None = None  # by the person, once the engine has looked
        self.notes: list[str] = []  # for the person, at a stop and in `check`: what could not be judged
        self.stop = stop  # the end of the turn that is to be audited
        # A waiver given away from the finding's file: in an earlier command, or in a commit message.
        self.granted: Callable[[Finding], Waiver] | None = None
        self.clients: Clients  # set by the pipeline

    @property
    def places(self) -> list[Place]:
        """All that it changes."""
        effects = self.shell.effects if self.shell else []
        return [change.place for change in self.changes] + [effect.place for effect in effects]

    @property
    def root(self) -> str:
        return next((place.root for place in self.places if place.root), self.workspace.root)


class Comments:
    """The comments of one file or command, in which a marker may stand. They are read only if asked for."""

    __slots__ = ("after", "before", "standing")

    def __init__(self, after: Lines, before: Lines = list, *, standing: bool = False) -> None:
        self.after = after
        self.before = before
        self.standing = standing  # of old code: its markers were reported when they were new


class TestRef:
    """A test that a finding is about, as it stood before the change."""

    __slots__ = ("path", "names", "before", "after", "still_checks", "is_own")

    def __init__(
        self, path: str, names: tuple[str, ...], before: str, after: str = "", *, still_checks: bool = False
    ) -> None:
        self.path = path
        self.names = names  # of its suites, then its own; none for code outside any test
        self.before = before  # its text; "" for a new one
        self.after = after  # "" once it is removed
        self.still_checks = still_checks  # afterwards it has an assertion that can fail
        self.is_own = False  # what it loses, the session wrote. The pipeline sets it.


class Finding:
    """One thing wrong. The message holds no line number, so that it stays equal when lines shift."""

    def __init__(
        self,
        rule: str,
        path: str,
        line: int,
        message: str,
        *,
        span: tuple[int, int] | None = None,
        advice: str = "",
        comments: Comments | None = None,
        likely: bool = False,
    ) -> None:
        self.rule = rule  # its id, `guard/rule`
        self.path = path  # repository-relative, or "" where there is no file
        self.line = line  # in the text after; 0 for the file as a whole
        self.message = message
        self.span = span or (line, line)  # the first and last line on which a marker clears it
        self.advice = advice  # replaces the guard's ADVICE and the line about its marker
        self.comments = comments  # None where no marker can stand
        self.likely = likely  # no more than that, so it is told and stops nobody
        self.covers = [path]  # every file that it is about
        self.tests: list[TestRef] = []  # every test, likewise
        self.expected: tuple[str, str] | None = None  # the text of an old and a new expectation
        self.excusable = True  # False for a grave case of its rule, which none of the rule's excuses covers
        self.reminder = ""  # what the agent still has to do if it is waived
        # The engine alone sets these.
        self.level = ""  # "block", "ask", "warn", "waived", "passed" or "off"
        self.verdict = ""  # of the evidence, as `policy.excuses.Verdict` has it; or "approved"
        self.is_doubt = False  # a warning by its own nature, and not by the team's choice or a second stop
        self.was_red = False  # a test that it is about
        self.excuse = ""  # the code of the excuse that holds
        self.evidence = ""  # the same in words
        self.waiver: Waiver = None
        self.bare = ""  # a marker that stands here with no reason

    @property
    def guard(self) -> str:
        return self.rule.partition("/")[0]

    @property
    def key(self) -> tuple[str, str, str]:
        """Equal for the same finding in two passes over a change."""
        return self.rule, self.path, self.message

    def __repr__(self) -> str:
        return f"{self.path}:{self.line}: {self.message} [{self.rule}]"


class Event:
    """One thing that a client told the pack. The catalogue lists the kinds."""

    def __init__(self, kind: str, client: str, session: str, cwd: str) -> None:
        self.kind = kind  # "" for one that is none of the pack's business
        self.client = client
        self.session = session
        self.cwd = cwd
        self.call_id = ""
        self.agent_id = ""  # set inside a subagent
        self.agent_type = ""
        self.name = ""  # of a skill or task; the source of a start; the reason of an end
        self.via = ""  # how it was inferred, where the client has no event for it
        self.text = ""  # the shell command, the prompt, or the subagent's last message
        self.output = ""  # what a finished command printed
        self.failed: bool | None = None  # whether it failed, where the client says
        self.seconds: float | None = None  # how long it took, likewise
        self.typed = False  # a prompt in the person's own words: no notification, resent reason or subagent's prompt
        self.can_ask = False  # the client has a dialog, and a person is there
        self.background = False  # a shell call that goes on in the background, or a stop that leaves one running
        self.job = ""  # the client's id for such a call, also when a later one reads its output
        self.running = False  # that call has not finished
        self.ending = ""  # of a turn that changed code: its tests are "green", "not-green", "not-run" or "unknown"
        self.again = False  # a stop that follows one that was sent back
        self.transcript = ""
        self.action: Action | None = None
        # By the root of a worktree, so that each is read once: its files, and what is known of its tests.
        self.states: dict[str, Any] = {}
        self.evidence: dict[str, Any] = {}
        self.findings: list[Finding] = []  # all that the guards found in it, with their levels

    @property
    def kinds(self) -> tuple[str, ...]:
        """A shell command that applies a patch is also a change."""
        patching = self.kind == "shell" and self.action and self.action.changes
        return (self.kind, "change") if patching else (self.kind,)


class Outcome:
    """The pack's answer to an event, before an adapter puts it in the client's form."""

    __slots__ = ("block", "ask", "context", "notice", "model")

    def __init__(self) -> None:
        self.block: list[str] = []  # refuses the call, or sends the agent back
        self.ask: list[str] = []  # puts the call to the person, unless it is refused anyway
        self.context: list[str] = []  # for the model
        self.notice: list[str] = []  # for the user
        self.model = ""  # to be filled in, for a spawn that has none
