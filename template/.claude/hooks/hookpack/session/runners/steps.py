"""The simple commands of a shell call, each with where its output goes and what an exit status says of it."""

from __future__ import annotations

import os

from hookpack.shell import UNKNOWN, expand, spelling
from hookpack.shell.interpreter import Interpreter
from hookpack.shell.state import Call
from hookpack.system import limits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Command, Effect
    from hookpack.shell.state import Status
    from hookpack.shell.tree import Node
    from hookpack.system.workspace import Workspace

MOST_STEPS = 500
INFALLIBLE = ("echo", "printf", "true", ":", "export", "set", "cd", "head", "tail", "tee", "sleep", "pwd", "date")
INTERPRETERS = ("python", "pypy", "node", "tsx", "ruby", "php", "perl", "pwsh", "sh", "bash", "zsh")
INLINE = ("", "-", "-c", "-e", "-p", "-r", "--eval")  # with these, an interpreter's program is in the call itself
GIT_CHANGES = {"stash", "checkout", "switch", "restore", "reset", "clean", "pull", "merge", "rebase", "revert", "apply"}
GIT_KEEPS = {"list", "show", "drop", "-b", "-c", "--soft", "--staged"}
FOLDER_TAKERS = ("make", "go", "cargo", "npm", "pnpm", "yarn", "bun", "mise")
FOLDER_OPTIONS = ("-C", "--directory", "--prefix", "--dir", "--cwd", "--manifest-path")


def _take_folder(argv: list[str]) -> str:
    """The folder that an option sends the program to. The option is taken out of `argv`."""
    for at, word in enumerate(argv[: argv.index("--") if "--" in argv else None]):
        option, equals, value = word.partition("=")
        if option in FOLDER_OPTIONS:
            folder = value or "".join(argv[at + 1 : at + 2])
            del argv[at : at + 1 if equals else at + 2]
            return folder.removesuffix("Cargo.toml")
    return ""


class Step:
    def __init__(self, command: Command, cwd: str, workspace: Workspace) -> None:
        """`cwd` is the call's, for a command whose own is not known."""
        self.command = command
        self.program = command.argv[0]
        self.is_interpreter = self.program.rstrip("0123456789.") in INTERPRETERS
        self.is_one_liner = self.is_interpreter and "".join(command.argv[1:2]) in INLINE
        self.can_fail = self.program not in INFALLIBLE
        folder = os.path.join(command.cwd, _take_folder(command.argv) if self.program in FOLDER_TAKERS else "")
        self.cwd = os.path.realpath(folder if command.cwd and os.path.isdir(folder) else cwd)
        self.worktree = workspace.root_of(self.cwd)
        self.root = self.worktree or workspace.root
        self.wraps = False  # the steps that follow are what it runs, as with `timeout` or `sh -c`
        self.filters: list[Step] = []  # the later stages of its pipelines
        self.sink = ""  # the file that gets its output in place of the screen
        self.muted = False  # some of its output is dropped, or kept in a variable
        self.background = False
        self.optional = False  # it stands in a branch, or after `||`
        self.effects: list[Effect] = []
        self.needs: list[Step] = []  # it runs only if these succeed
        self.echoes: Exit | None = None  # whose status it tells, as `echo $?` and `|| echo failed` do
        self.after_or = False
        self.succeeded = False  # surely
        self.suspects: list[Step] = []  # one of these failed, and it is among them

    def follow(self, joint: str, before: Exit) -> None:
        """It stands after `&&` or `||`, or after neither."""
        self.needs += before.proven if joint == "&&" else []
        self.optional |= joint == "||"
        if joint and not self.echoes:
            self.echoes, self.after_or = before, joint == "||"

    @property
    def outcome(self) -> bool | None:
        """Whether it succeeded. It failed if all other suspects are cleared."""
        return False if [step for step in self.suspects if not step.succeeded] == [self] else self.succeeded or None

    @property
    def may_not_have_run(self) -> bool:
        return (
            self.optional or bool(self.suspects) or not all(step.succeeded or not step.can_fail for step in self.needs)
        )

    @property
    def changes_files(self) -> bool:
        from hookpack.code import scope

        args = self.command.argv[1:]
        if self.program == "git" and not GIT_CHANGES.isdisjoint(args[:3]):
            return GIT_KEEPS.isdisjoint(args)
        return "--fix" in args or any(effect.place.rel and scope.language(effect.place.rel) for effect in self.effects)


def leave_stashed(steps: list[Step]) -> bool:
    """Whether these put all changes away, and do not bring them back."""
    stashes = [step.command.argv[2:] for step in steps if step.command.argv[:2] == ["git", "stash"]]
    return bool(stashes) and {"pop", "apply", "list", "show", "drop", "--"}.isdisjoint(stashes[-1])


class Exit:
    """What the exit status of a part of the call tells about its steps."""

    def __init__(self, proven: list[Step], suspects: list[Step]) -> None:
        self.steps: list[Step] = []
        self.proven = proven  # zero means that all of these succeeded
        self.suspects = suspects  # any other status means that one of these failed
        self.first_stage: Exit | None = None  # of a pipeline
        self.reads = ""  # the last variable in a simple command's words, as the parser spells it
        self.joint = ""  # the `&&` or `||` before it

    def conclude(self, *, failed: bool) -> None:
        for step in self.suspects if failed else self.proven:
            step.suspects = self.suspects if failed else []
            step.succeeded = step.succeeded or not failed


def _all_of(parts: list[Exit]) -> Exit:
    return Exit([step for part in parts for step in part.proven], [step for part in parts for step in part.suspects])


def _sequence(parts: list[Exit], *, errexit: bool) -> Exit:
    """Only the last `&&` chain decides. What stands beside `||` may have failed, or not have run."""
    chain: list[Exit] = []
    for previous, part in zip([_all_of([]), *parts], parts):
        before = _all_of(chain[-MOST_STEPS // 10 :])
        for step in part.steps:
            step.follow(part.joint, before)
        if part.reads and part.steps:
            part.steps[-1].echoes = {"?": before, "PIPESTATUS[0": previous.first_stage}.get(part.reads)
        chain = [] if part.joint == "||" else [*chain, part] if part.joint or errexit else [part]
    return _all_of(chain)


def _pipeline(parts: list[Exit], *, pipefail: bool) -> Exit:
    for at, part in enumerate(parts[: limits.NESTING]):
        for step in part.steps:
            step.filters += [later for stage in parts[at + 1 :] for later in stage.steps]
    whole = _all_of(parts if pipefail else parts[-1:])
    whole.first_stage = parts[0]
    return whole


class _Trace(Call):
    def __init__(self, workspace: Workspace, cwd: str) -> None:
        super().__init__(workspace)
        self.cwd = os.path.join(workspace.root, spelling.path(cwd, workspace.root))
        self.unforeseen, self.disk.budget = True, 0  # the disk is no longer what the call met
        self.steps: list[Step] = []
        self.parts: list[Exit] = []  # of the node that is being followed
        self.options = ""  # given to `set`

    def is_set(self, on: str, off: str) -> bool:
        return f" {on}" in self.options and f" {off}" not in self.options


class _Tracer(Interpreter):
    call: _Trace

    def execute(self, argv: list[str], env: dict[str, str]) -> Status:
        trace = self.call
        if not argv or len(trace.steps) >= MOST_STEPS:
            return super().execute(argv, env)
        commands, effects, steps = len(trace.run.commands), len(trace.run.effects), len(trace.steps)
        outer, trace.parts = trace.parts, []
        status = super().execute(argv, env)
        step = Step(trace.run.commands[commands], trace.cwd, self.disk.workspace)
        step.effects = trace.run.effects[effects:]
        step.wraps = any(UNKNOWN not in inner.program for inner in trace.steps[steps:])
        trace.steps.insert(steps, step)
        trace.options += f" {' '.join(argv[1:])}" if step.program == "set" else ""
        own = Exit([step], [step] if step.can_fail else [])
        trace.parts = [*outer, _all_of(trace.parts[-1:]) if step.wraps else own]
        return status

    def run(self, node: Node) -> Status:
        trace = self.call
        start, outer, trace.parts = len(trace.steps), trace.parts, []
        status = super().run(node)
        whole = self._exit_of(node, trace.parts)
        whole.steps, whole.joint = trace.steps[start:], node.joint
        whole.reads = ["", *(part.text for word in node.words for part in word if part.kind == "variable")][-1]
        for descriptor, operator, word in node.redirects if whole.steps else ():
            if ">" in operator and not any(part.body for part in word):
                self._redirect(whole.steps, descriptor + operator, expand.joined(self, word))
        outer.append(whole)
        trace.parts = outer
        return status

    def _exit_of(self, node: Node, parts: list[Exit]) -> Exit:
        if node.kind == "list":
            return _sequence(parts, errexit=self.call.is_set("-e", "+e"))
        if node.kind == "pipe":
            return _pipeline(parts, pipefail=self.call.is_set("pipefail", "+o"))
        detached = node.kind == "subshell" and node.bodies[0].kind != "list"  # how the parser gives `&`
        for step in (step for part in parts for step in part.steps):  # of a simple command, its substitutions
            step.background |= detached
            step.muted |= node.kind == "simple"
            step.optional |= node.kind in ("if", "case", "while") and step not in parts[0].steps
        return _all_of(parts[-1:] if node.kind in ("simple", "subshell") and not detached else [])

    def _redirect(self, steps: list[Step], operator: str, name: str) -> None:
        """A file that is appended to holds older output too, and so is no better than none."""
        path = os.devnull if ">>" in operator else os.path.normpath(os.path.join(self.cwd, name))
        steps[-1].effects += [effect for effect in self.call.run.effects[-3:] if effect.program == ">"]
        for step in () if name.isdigit() else steps:
            step.muted |= operator[0] == "2"
            step.sink = step.sink if operator[0] == "2" else step.sink or path


def trace(text: str, cwd: str, workspace: Workspace) -> tuple[list[Step], Exit]:
    """The steps in their order, and what the call's own exit status stands for."""
    call = _Trace(workspace, cwd)
    _Tracer(call, call.cwd).source(text[: limits.COMMAND_BYTES].replace("\r\n", "\n").replace(UNKNOWN, ""))
    whole = call.parts[-1] if len(call.steps) < MOST_STEPS else Exit([], [])
    return [step for step in call.steps if not step.wraps], whole
