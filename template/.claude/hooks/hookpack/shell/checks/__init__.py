"""Finds, among the commands of a project's scripts, tasks and CI jobs, those that test or lint."""

from __future__ import annotations

from hookpack.code.test_config import format_of, formats, patterns, tools
from hookpack.code.test_config.tools import Program, Script
from hookpack.code.test_config.tools.tasks import ANY_RUNNER
from hookpack.shell.spelling import PLAIN_NAMES

from . import exit_status
from .exit_status import Command
from .run import FALSE, Run, is_on_request, kind_of, paths

# These check nothing. Any other word before a runner's name is taken for a wrapper: `uv run`, `direnv exec .`, `rtk`.
PLUMBING = frozenset(
    "echo printf true false : [ test which type hash cat grep sed awk ls rm cp mv mkdir touch chmod cd pushd popd ln "  # noqa: SIM905
    "git export set unset exit return sleep pwd date tee head tail tar source trap shift local read wait "
    "install uninstall i add remove get require sync update upgrade pip pip3 curl wget --version --help".split()
)
WRAPPER_OPTIONS = ("--with", "--from", "--group", "--extra", "--package", "-p", "--name", "-v")
INTERPRETERS = (*exit_status.SHELLS, "python", "python3", "node", "tsx", "ruby", "php", "pwsh", "exec", "run", "npx")
COUNTERS = ("nyc", "c8")  # of coverage, which wrap a runner
INLINE_CODE = ("-c", "-e", "--eval")
VERBS = ("run", "run-script", "run-many", "task", "exec", "check", "discover", "analyse")
SUFFIXES = ("cmd", "bat", "exe", "js", "mjs", "phar")
MOST_CALLED = 100  # tasks that call tasks multiply


def _rewrites_snapshots(variable: str, value: str) -> bool:
    words = patterns.words(variable)
    about = any(word.startswith(("snap", "golden", "expect")) or word == "insta" for word in words)
    return about and "update" in words and value.lower() not in (*FALSE, "", "$", "new", "auto")


class _Call:
    """A command from the word on that names a known program."""

    def __init__(self, script: Script, command: Command, at: int, name: str, program: Program) -> None:
        self.script, self.command, self.name, self.program = script, command, name, program
        assigned = dict(word.partition("=")[::2] for word in command.words[:at] if "=" in word)
        self.environment = command.variables | assigned
        given = " ".join([self.environment.get(variable, "") for variable in program.variables]).strip()
        more = exit_status.commands(f"x {given}")[0].words[1:] if given else []
        self.args = command.words[at + 1 :] + more

    def _read(self) -> tuple[Run, list[str]]:
        run = Run(self.script, self.command, self.name.replace("py.test", "pytest"), self.program.kind)
        run.updates = next((name for name, value in self.environment.items() if _rewrites_snapshots(name, value)), "")
        return run, run.read(self.program, self.args)

    def runs(self) -> list[Run]:
        program = self.program
        run, operands = self._read()
        if program.operands in ("task", "tasks"):
            return self._tasks(operands)
        if set(operands[:2]) & set(program.idle):
            run.kind = ""
            return [run]
        operands = [word for word in self._subcommand(run, operands) if word not in VERBS]
        run.take(program, operands)
        return [run] if run.kind or run.floor or run.omitted or program.kind else []

    def _subcommand(self, run: Run, operands: list[str]) -> list[str]:
        """Set the run's kind by its subcommand, and return what follows that."""
        program = self.program
        if any(verb[0] == "-" and verb in self.args for verb in program.tests):
            run.kind = "test"
        for at, word in enumerate([] if run.kind else operands[:2]):
            if word in program.tests + program.lints:
                run.kind = "test" if word in program.tests else "lint"
                run.verb = word
                return [word for word in operands[at + 1 :] if word not in program.tests or "/" in word]
            if word in PLUMBING:
                break
        return operands

    def _tasks(self, operands: list[str]) -> list[Run]:
        names = [word for word in operands if (word == "check" or word not in VERBS) and "=" not in word]
        names = names or self.program.default
        if self.program.operands == "tasks":
            return [self._task(name) for name in names[:20]]
        if not names or tools.program(names[0]):
            return []  # a wrapper
        return [self._task(names[0], *names[1:])]

    def _task(self, name: str, *operands: str) -> Run:
        run = self._read()[0]
        run.task = "test" if name in self.program.tests else name
        if self.program.operands == "task" and "run" not in self.args and name != "test" and name in (*PLUMBING, "ci"):
            run.task = "install"  # the package manager's own command
        run.kind, run.targets = kind_of(run.task), paths(operands)
        return run


def _program_name(word: str) -> str:
    name = word.rpartition("/")[2]
    stem, _, suffix = name.rpartition(".")
    return (stem if suffix in SUFFIXES else name).lstrip("$") or "$"


def _candidates(words: list[str]) -> list[tuple[int, str]]:
    """The words that may name a program, each with its place."""
    pairs = enumerate(zip(["", *words], words[:30]))
    return [(at, word) for at, (before, word) in pairs if "=" not in word and before not in WRAPPER_OPTIONS]


def _known(script: Script, command: Command, at: int) -> list[Run]:
    name = _program_name(command.words[at])
    program = tools.program(name) if name != "$" or command.words[at + 1 : at + 2] == ["test"] else None
    return _Call(script, command, at, name, program).runs() if program else []


def _recognise(script: Script, command: Command) -> list[Run]:
    found: list[Run] = []
    for at, word in _candidates(command.words):
        if PLAIN_NAMES.get(word, word) in PLUMBING and not (word == "test" and command.words[at - 1][:1] == "-"):
            return found
        runs = _known(script, command, at)
        if runs and runs[0].only_counts_coverage:
            runs[0].kind, runs[0].task = "test", "coverage"
            found += runs  # `nyc --lines 90 mocha` is a wrapper too
        elif runs := runs or _by_name(script, command, at):
            return found + runs
    return found or _unknown(script, command)


def _is_started(words: list[str], at: int) -> bool:
    """Whether the word stands where a program or a script does."""
    before = words[at - 1].rpartition("/")[2] if at else "run"
    follows = before in INTERPRETERS or "=" in before or (words[0] in COUNTERS and before[:1] != "-")
    return follows and words[at][:1] not in ("-", "") and words[at] not in INTERPRETERS


def _by_name(script: Script, command: Command, at: int) -> list[Run]:
    """`./scripts/test.sh`, `ng test`, `python manage.py test`."""
    if not _is_started(command.words, at):
        return []
    path, *rest = command.words[at:]
    has_verb = "".join(rest[:1]).partition(":")[0] == "test" or ("--target", "test") in zip(rest, rest[1:])
    is_file = "/" in path or "." in path.strip(".")
    kind = kind_of(path.rpartition("/")[2].partition(".")[0]) if is_file else ""
    if has_verb or kind == "test":
        run = _Call(script, command, at + has_verb, path.removeprefix("./"), ANY_RUNNER).runs()[0]
        run.task = "test" if has_verb else ""
        return [run]
    return [Run(script, command, path.removeprefix("./"), kind)] if kind == "lint" else []


def _unknown(script: Script, command: Command) -> list[Run]:
    """A program that may be a test runner, for all that the pack knows."""
    words = [word for word in command.words if "=" not in word]
    name = " ".join([word for word in words if word[:1] != "-"][:3])
    is_chore = is_on_request(name.replace("build.", "")) or not set(words[1:2]).isdisjoint(INLINE_CODE)
    return [Run(script, command, name, "unknown")] if name and not is_chore else []


def _inlined(run: Run, tasks: dict[str, list[Run]], open_calls: tuple[str, ...], budget: list[int]) -> list[Run]:
    """A call of a task in the same file stands for what that task runs."""
    is_local = run.script.kind == "task" and not run.folder.strip("./") and run.task not in open_calls
    if not (is_local and run.task in tasks) or budget[0] <= 0:
        return [run]
    budget[0] -= len(tasks[run.task]) + 3
    calls = (*open_calls, run.task)
    return [inner.called_by(run) for called in tasks[run.task] for inner in _inlined(called, tasks, calls, budget)]


def _is_occasional(script: Script) -> bool:
    """A file called `build` is often all of a project's CI."""
    name = script.name.lower().replace("build", "") if script.kind == "file" else script.name
    return script.kind in ("task", "file") and is_on_request(name)


def _runs(script: Script) -> list[Run]:
    commands = exit_status.commands(script.text, script.shell, script.environment)
    return [run for command in commands for run in _recognise(script, command)]


def find(scripts: list[Script]) -> list[Run]:
    """The checks of one file's scripts, each once."""
    runs = {script: _runs(script) for script in scripts}
    tasks: dict[str, list[Run]] = {}
    for script in scripts:
        if script.kind == "task":
            tasks.setdefault(script.name, []).extend(runs[script])
    found: dict[object, Run] = {}
    for run in (run for script in scripts if not _is_occasional(script) for run in runs[script]):
        for inner in _inlined(run, tasks, (run.script.name,), [MOST_CALLED]):
            found.setdefault((inner.settle().signature, inner.words), inner)
    return [run for run in found.values() if run.kind]


def runs_in(rel: str, text: str) -> list[Run]:
    """The checks that a file runs. It must be one for which `tools_of` names a tool."""
    return find(tools.scripts_in(rel, formats.read(format_of(rel), text)))


def is_idle(script: Script) -> bool:
    """Whether it does nothing but print and pass."""
    return all(
        command.words[0] in ("echo", "printf", "true", ":", "exit", "set")
        for command in exit_status.commands(script.text)
    )
