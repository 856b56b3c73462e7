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


class Step:
    def __init__(self, command: Command) -> None:
        self.command = command
        self.program = command.argv[0]
        self.wraps = False  # the steps that follow are what it runs, as with `timeout` or `sh -c`
        self.filters: list[Step] = []  # the later stages of its pipelines
        self.sink = ""  # the file that gets its output in place of the screen
        self.muted = False  # some of its output is dropped, or kept in a variable
        self.merges = False  # its errors go with its output
        self.background = False
        self.effects: list[Effect] = []
        self.needs: list[Step] = []  # it runs only if these succeed
        self.echoes: Exit | None = None  # whose status it prints, as in `echo $?`
        self.succeeded: bool | None = None  # only ever True
        self.suspects: list[Step] = []  # one of these failed, and it is among them

    @property
    def can_fail(self) -> bool:
        return self.program not in INFALLIBLE

    @property
    def outcome(self) -> bool | None:
        """Whether it succeeded. It failed if all other suspects are cleared."""
        return False if [step for step in self.suspects if not step.succeeded] == [self] else self.succeeded


class Exit:
    """What the exit status of a part of the call tells about its steps."""

    def __init__(self, steps: list[Step], proven: list[Step], suspects: list[Step], joint: str = "") -> None:
        self.steps = steps
        self.proven = proven  # zero means that all of these succeeded
        self.suspects = suspects  # any other status means that one of these failed
        self.joint = joint  # the `&&` or `||` before it
        self.reads_status = False

    def conclude(self, *, failed: bool) -> None:
        for step in self.suspects if failed else self.proven:
            step.suspects = self.suspects if failed else []
            step.succeeded = step.succeeded if failed else True


def _all_of(parts: list[Exit]) -> Exit:
    proven, suspects = ([step for part in parts for step in getattr(part, name)] for name in ("proven", "suspects"))
    return Exit([], proven, suspects)


def _sequence(parts: list[Exit], *, errexit: bool) -> Exit:
    """Only the last `&&` chain decides. What stands beside `||` may have failed, or not have run."""
    chain: list[Exit] = []
    for part in parts:
        before = _all_of(chain[-MOST_STEPS // 10 :])
        for step in part.steps:
            step.needs += before.proven if part.joint == "&&" else []
            step.echoes = before if part.reads_status else step.echoes
        chain = [] if part.joint == "||" else [*chain, part] if part.joint or errexit else [part]
    return _all_of(chain)


def _pipeline(parts: list[Exit], *, pipefail: bool) -> Exit:
    for at, part in enumerate(parts[: limits.NESTING]):
        for step in part.steps:
            step.filters += [later for stage in parts[at + 1 :] for later in stage.steps]
    return _all_of(parts if pipefail else parts[-1:])


class _Trace(Call):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.unforeseen, self.disk.budget = True, 0  # the disk is no longer what the call met
        self.steps: list[Step] = []
        self.parts: list[Exit] = []  # of the node that is being followed
        self.options = ""  # given to `set`


class _Tracer(Interpreter):
    call: _Trace

    def execute(self, argv: list[str], env: dict[str, str]) -> Status:
        trace = self.call
        if not argv or len(trace.steps) >= MOST_STEPS:
            return super().execute(argv, env)
        commands, effects, steps = len(trace.run.commands), len(trace.run.effects), len(trace.steps)
        outer, trace.parts = trace.parts, []
        status = super().execute(argv, env)
        step = Step(trace.run.commands[commands])
        step.effects = trace.run.effects[effects:]
        step.wraps = any(UNKNOWN not in inner.program for inner in trace.steps[steps:])
        trace.steps.insert(steps, step)
        trace.options += f" {' '.join(argv[1:])}" if step.program == "set" else ""
        own = Exit([], [step], [step] if step.can_fail else [])
        trace.parts = [*outer, _all_of(trace.parts[-1:]) if step.wraps else own]
        return status

    def run(self, node: Node) -> Status:
        trace = self.call
        start, outer, trace.parts = len(trace.steps), trace.parts, []
        status = super().run(node)
        whole = self._exit_of(node, trace.parts)
        whole.steps, whole.joint = trace.steps[start:], node.joint
        whole.reads_status = any(part.kind == "variable" and part.text == "?" for word in node.words for part in word)
        self._note_redirects(node, whole.steps)
        outer.append(whole)
        trace.parts = outer
        return status

    def _exit_of(self, node: Node, parts: list[Exit]) -> Exit:
        if node.kind == "list":
            return _sequence(parts, errexit=" -e" in self.call.options and " +e" not in self.call.options)
        if node.kind == "pipe":
            return _pipeline(parts, pipefail="pipefail" in self.call.options and " +o" not in self.call.options)
        detached = node.kind == "subshell" and node.bodies[0].kind != "list"  # how the parser gives `&`
        for step in (step for part in parts for step in part.steps):  # of a simple command, its substitutions
            step.background |= detached
            step.muted |= node.kind == "simple"
        return _all_of(parts[-1:] if node.kind in ("simple", "subshell") and not detached else [])

    def _note_redirects(self, node: Node, steps: list[Step]) -> None:
        for descriptor, operator, word in node.redirects if steps else ():
            name = expand.joined(self, word) if ">" in operator and not any(part.body for part in word) else "1"
            for step in steps:
                step.merges |= operator.startswith("&>") or (descriptor, name) == ("2", "1")
            if name.isdigit():
                continue
            path = os.path.normpath(os.path.join(self.cwd, spelling.path(name, self.cwd)))
            steps[-1].effects += [effect for effect in self.call.run.effects[-3:] if effect.program == ">"]
            for step in steps:
                step.muted |= descriptor == "2"
                step.sink = step.sink or ("" if descriptor == "2" else os.devnull if ">>" in operator else path)


def trace(text: str, cwd: str, workspace: Workspace) -> tuple[list[Step], Exit]:
    """The steps in their order, and what the call's own exit status stands for."""
    call = _Trace(workspace)
    shell = _Tracer(call, os.path.join(workspace.root, spelling.path(cwd, workspace.root)))
    shell.source(text[: limits.COMMAND_BYTES].replace("\r\n", "\n").replace(UNKNOWN, ""))
    whole = call.parts[-1] if len(call.steps) < MOST_STEPS else Exit([], [], [])
    return [step for step in call.steps if not step.wraps], whole
