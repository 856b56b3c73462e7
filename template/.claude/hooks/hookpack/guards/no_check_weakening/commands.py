"""Finds, among the commands of a script, those that test or lint."""

from __future__ import annotations

from hookpack.code.test_config import patterns, tools
from hookpack.code.test_config.run import FALSE, Run, is_on_request, kind_of
from hookpack.code.test_config.tools.any_runner import ANY_RUNNER
from hookpack.shell.spelling import PLAIN_NAMES

from . import exit_status

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.code.test_config.tools import Program, Script

    from .exit_status import Command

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


def _paths(operands: list[str]) -> list[str]:
    named = [word for word in operands if "/" in word or word in (".", "src") or patterns.says_test(word)]
    return [word for word in named if "$" not in word and "=" not in word]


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
        run.targets = _paths(operands) if program.operands in ("paths", "either") else []
        for word in operands if program.operands in ("names", "either") else ():
            if word not in run.targets and word.replace("::", "_").replace("-", "_").isidentifier():
                run.choice.add("", word)
        return [run] if run.kind or run.floor or run.omitted or program.kind else []

    def _subcommand(self, run: Run, operands: list[str]) -> list[str]:
        """Set the run's kind by its subcommand, and return what follows that."""
        program = self.program
        if any(arg[:1] == "-" and arg in program.tests for arg in self.args):
            run.kind = "test"
        for at, word in enumerate([] if run.kind else operands[:2]):
            if word in program.tests or word in program.lints:
                run.kind = "test" if word in program.tests else "lint"
                run.verb = word
                return [word for word in operands[at + 1 :] if word not in program.tests or "/" in word]
            if word in PLUMBING:
                break
        return operands

    def _tasks(self, operands: list[str]) -> list[Run]:
        names = [word for word in operands if (word == "check" or word not in VERBS) and "=" not in word]
        return self._named_tasks(names or self.program.default)

    def _named_tasks(self, names: list[str]) -> list[Run]:
        takes_one = self.program.operands == "task"
        is_builtin = "run" not in self.args and names[:1] != ["test"] and not {*PLUMBING, "ci"}.isdisjoint(names[:1])
        if not names or (takes_one and tools.program(names[0])):
            return []  # a wrapper
        if takes_one and is_builtin:
            names = ["install"]
        runs = []
        for name in names[: 1 if takes_one else 20]:
            run = self._read()[0]
            run.task = "test" if name in self.program.tests else name
            run.kind = kind_of(run.task)
            run.targets = _paths(names[1:]) if takes_one else []
            runs.append(run)
        return runs


def _program_name(word: str) -> str:
    name = word.rpartition("/")[2]
    stem, _, suffix = name.rpartition(".")
    return (stem if suffix in SUFFIXES else name).lstrip("$") or "$"


def _recognise(script: Script, command: Command) -> list[Run]:
    found: list[Run] = []
    words = command.words
    for at, word in enumerate(words[:30]):
        if "=" in word or (at and words[at - 1] in WRAPPER_OPTIONS):
            continue
        if PLAIN_NAMES.get(word, word) in PLUMBING and not (word == "test" and at and words[at - 1][:1] == "-"):
            return found
        name = _program_name(word)
        program = tools.program(name) if name != "$" or words[at + 1 : at + 2] == ["test"] else None
        runs = _Call(script, command, at, name, program).runs() if program else []
        if runs and not runs[0].kind and (runs[0].floor or runs[0].omitted):
            runs[0].kind, runs[0].task = "test", "coverage"
            found += runs  # `nyc --lines 90 mocha` is a wrapper too
        elif runs := runs or _by_name(script, command, at):
            return found + runs
    return found or _unknown(script, command)


def _by_name(script: Script, command: Command, at: int) -> list[Run]:
    """`./scripts/test.sh`, `ng test`, `python manage.py test`."""
    words = command.words
    path, before = words[at], words[at - 1].rpartition("/")[2] if at else "run"
    is_program = before in INTERPRETERS or "=" in before or (words[0] in COUNTERS and before[:1] != "-")
    if not is_program or path[:1] in ("-", "") or path in INTERPRETERS:
        return []
    rest = words[at + 1 :]
    has_verb = "".join(rest[:1]).partition(":")[0] == "test" or ("--target", "test") in zip(rest, rest[1:])
    is_file = "/" in path or "." in path.strip(".")
    kind = "test" if has_verb else kind_of(path.rpartition("/")[2].partition(".")[0]) if is_file else ""
    if kind == "test":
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


def find(scripts: list[Script]) -> list[Run]:
    runs = [
        run
        for script in scripts
        for command in exit_status.commands(script.text, script.shell, script.environment)
        for run in _recognise(script, command)
    ]
    tasks: dict[str, list[Run]] = {script.name: [] for script in scripts if script.kind == "task"}
    for run in (run for run in runs if run.script.kind == "task"):
        tasks[run.script.name].append(run)
    checks = [run for run in runs if not _is_occasional(run.script)]
    found = [inner for run in checks for inner in _inlined(run, tasks, (run.script.name,), [MOST_CALLED])]
    return list({(run.settle().signature, run.words): run for run in reversed(found) if run.kind}.values())[::-1]


def is_idle(script: Script) -> bool:
    """Whether it does nothing but print and pass."""
    return all(
        command.words[0] in ("echo", "printf", "true", ":", "exit", "set")
        for command in exit_status.commands(script.text)
    )
