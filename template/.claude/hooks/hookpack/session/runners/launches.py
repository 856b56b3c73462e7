"""Which steps of a shell call run tests, a linter, a type checker or a build, going by their words."""

from __future__ import annotations

import os

from . import CHECKERS, GIT_HOOKS, KINDS, RUNNERS, TASK_WORDS, UNREAD_RUNNERS, checksum, places, words
from .readers import reader_of
from .scope import Arguments, Scope
from .screen import FILE_READERS, PRINTERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .steps import Step

# These may name a runner or a test, and run neither.
BYSTANDERS = frozenset(
    "cd pushd ls tree find fd stat file which type command test [ rm mv cp ln mkdir rmdir touch chmod tee diff man wc "  # noqa: SIM905
    "jq uniq gh glab git curl wget ps pgrep pkill kill pip pip3 apt apt-get brew open code export set".split()
).union(FILE_READERS, PRINTERS)
TASK_RUNNERS = frozenset(
    "make gmake just task mise npm pnpm yarn bun deno turbo nx lerna rake composer hatch pdm poe pixi invoke bazel "  # noqa: SIM905
    "tox nox docker podman docker-compose xcodebuild ceedling".split()
)
HOOK_RUNNERS = ("pre-commit", "prek", "lefthook")
NO_RUNS = frozenset(("install", "uninstall", "add", "remove", "i", "info", "view", "show", "why", "ls", "logs", "init"))
IDLE = frozenset(("--help", "-h", "--version", "--dry-run", "--list", "-n", "--notest", "--touch"))
TASK_VERBS = ("run", "run-script", "run-many", "task", "workspaces", "foreach")
# A task runner's options that pick packages.
CHOOSERS = ("--filter", "--workspace", "--project", "--projects", "--exclude", "--scope", "-F")
PLAIN_WORDS = frozenset((*TASK_WORDS, "all", "run", "type", "sh", "py")) - {"e2e"}  # a task so named leaves out nothing
SUITE_WORDS = PLAIN_WORDS | {"unit", "integration", "e2e"}  # a task so named does nothing but test
LIFECYCLES = {
    "maven": ("test", "verify", "package", "install", "integration-test", "deploy"),
    "gradle": ("test", "check", "build"),
}
MANIFESTS = {
    **dict.fromkeys(("npm", "pnpm", "yarn"), ("package.json",)),
    "mise": ("mise.toml", ".mise.toml"),
    "just": ("justfile", "Justfile"),
    "cargo": ("Cargo.toml",),
}
MORE_ARGUMENTS = ("PYTEST_ADDOPTS", "GOFLAGS", "SPEC_OPTS", "TESTOPTS")
MOST_WORDS = 200
# Each known tool's words, kind and reader.
TOOLS = [(tool, "tests", name) for name, runner in RUNNERS.items() for tool in runner.programs]
TOOLS += [(tool.split(), kind, "") for kind, tools in CHECKERS.items() for tool in tools]


class Launch:
    """A command that may run a check."""

    def __init__(self, step: Step, kind: str, tool: str, args: Sequence[str] = (), runner: str = "") -> None:
        self.step = step
        self.kind = kind  # "any" for a name such as `verify`, and "" where only its output can tell
        self.tool = tool
        self.args = list(args)  # those that reach the tool
        self.runner = runner  # a reader's name; "" behind a task or a script
        self.direct = False  # no task or script stands between
        self.whole = bool(kind)  # nothing but `args` seems to limit it
        self.sure = kind not in ("", "any")  # it does nothing but its check, so that its failure is the check's
        self.program = ""  # its name, if it may be a compiled one
        self.choice: list[str] = []  # the words by which a task picks what it runs
        self.required: list[str] = []

    def scope(self, runner: str) -> Scope:
        reader, cwd, root = reader_of(runner or "checks"), self._folder(), self.step.root
        given = " ".join(self.step.command.env.get(name, "") for name in MORE_ARGUMENTS).split()
        scope = Arguments(self.args + given, reader, cwd, root, here=reader.here if self.runner else "").scope
        scope.targets = scope.targets or [(places.anchor(f"{root if reader.built else cwd}/**", root), ())]
        scope.vague |= not self.whole
        scope.program = self.program if reader.built else ""
        unknown = [arg for arg in self.args if arg not in ("--", *scope.filters)] * (scope.vague or scope.narrowed)
        rest = repr((scope.targets, scope.skips, scope.program, self.choice, unknown))
        scope.key, scope.unfiltered = checksum(rest + "".join(scope.filters)), checksum(rest)
        return scope

    def _folder(self) -> str:
        """Some tools work where their manifest is, wherever below it they are started."""
        names, folder = MANIFESTS.get(self.tool.partition(" ")[0], ()), self.step.cwd
        while names and folder.startswith(self.step.root) and folder != os.path.dirname(folder):
            if any(os.path.exists(os.path.join(folder, name)) for name in names):
                return folder
            folder = os.path.dirname(folder)
        return self.step.cwd

    def is_idle(self, runner: str) -> bool:
        return any(arg.partition("=")[0] in reader_of(runner or "checks").idle for arg in self.args)


def kind_of(name: str) -> str:
    """What a task or a script is for. `test:types` checks types, and `generate:types` checks nothing."""
    parts = words(name.replace("type-check", "typecheck").replace("type:check", "typecheck"))
    first, *others = [TASK_WORDS.get(word, "") for word in parts if word != "run"] or [""]
    checks = [kind for kind in (first, *others) if first and kind in CHECKERS]
    return checks[0] if checks else "tests" if "tests" in others else first


def _leading(args: list[str]) -> list[str]:
    """The options before the first operand, and that operand."""
    return args[: next((at + 1 for at, arg in enumerate(args) if not arg.startswith(("-", "+"))), len(args))]


def _tool_at(step: Step, at: int) -> Launch | None:
    """The known tool whose name is that word of the command."""
    argv = step.command.argv
    program, rest = argv[at].rpartition("/")[2].partition("@")[0], argv[at + 1 :]
    for (first, *verb), kind, runner in TOOLS:
        if first == program and set(verb).issubset(_leading(rest)):
            args = [arg for arg in rest if arg not in verb]
            args += ["./..."] if first == "gotestsum" and "/" not in "".join(args) else []
            return Launch(step, kind, RUNNERS[runner].title if runner else " ".join([first, *verb]), args, runner)
    return None


def _direct(step: Step) -> list[Launch]:
    """The tool may stand anywhere, as in `docker compose exec web python -m pytest`."""
    argv, is_task = step.command.argv[:MOST_WORDS], step.program in TASK_RUNNERS
    for at, word in enumerate(argv):
        if word in NO_RUNS or (is_task and argv[at - 1] in ("-e", "-s", "-t") and at):
            break
        if launch := _tool_at(step, at):
            launch.direct = True
            launch.whole = not is_task or {*TASK_VERBS, "exec", "x", "--"}.issuperset(argv[1:at])
            return [_by_goals(launch) if launch.runner in LIFECYCLES else launch]
    return []


def _by_goals(launch: Launch) -> Launch:
    """Maven and Gradle run tests only for some goals, and else may build."""
    args, testing = launch.args, LIFECYCLES[launch.runner]
    launch.whole = not set(args).isdisjoint(testing)
    tests = launch.whole or any(arg.endswith(("Test", ":test", ":check", ":build")) for arg in args)
    if tests and ("-x", "test") not in zip(args, args[1:]) and not launch.is_idle(launch.runner):
        launch.args = [arg for arg in args if arg not in (*testing, "clean")]
        return launch
    return Launch(launch.step, "build" if tests or {"compile", "assemble"} & set(args) else "", launch.tool)


def _is_task(word: str, before: str) -> bool:
    return word[:1] not in "-@." and {"=", "/"}.isdisjoint(word) and before not in CHOOSERS and bool(kind_of(word))


def _split(argv: list[str]) -> tuple[list[str], list[str]]:
    """A task runner's own words, and those that it passes on."""
    end = argv.index("--") if "--" in argv else len(argv)
    if argv[0] in ("pnpm", "yarn", "bun", "mise"):  # these need no `--`
        end = next((at + 1 for at in range(1, end) if _is_task(argv[at], argv[at - 1])), end)
    own = ",".join(argv[1:end]).replace("--targets=", "").replace("--target=", "").split(",")
    assigned = [arg[5:] for arg in own if arg.startswith(("TEST=", "SPEC="))]  # as in Rake
    return list(filter(None, own)), [arg for arg in argv[end:] if arg != "--"] + assigned


def _tasks(step: Step) -> list[Launch]:
    """`make lint test`, `npm run test:unit -- -t adds`, `tox -e py312`."""
    program, (own, passed_on) = step.program, _split(step.command.argv)
    names = [arg for before, arg in zip(["", *own], own) if _is_task(arg, before)]
    choice = [arg for arg in filter(_chooses, own) if arg not in (*names, *TASK_VERBS)]
    if _is_chore(program, own):
        return []
    lead = f"{program} run" if "run" in own else program
    found = [_task(step, f"{lead} {name}", name, passed_on, choice) for name in names]
    if program in UNREAD_RUNNERS and (choice or not names):
        found.append(_task(step, program, "test", passed_on, choice))
    return found or [Launch(step, "", program)]


def _is_chore(program: str, own: list[str]) -> bool:
    return [program, *own[:1]] == ["npm", "ci"] or not (IDLE.isdisjoint(own) and NO_RUNS.isdisjoint(_leading(own)))


def _chooses(arg: str) -> bool:
    return (arg[:1] != "-" and not arg.isdecimal()) or arg.partition("=")[0] in (*CHOOSERS, "--affected", "--since")


def _task(step: Step, tool: str, name: str, args: list[str], choice: list[str]) -> Launch:
    launch = Launch(step, kind_of(name), tool, args)
    launch.whole = not choice and PLAIN_WORDS.issuperset(words(name))
    launch.sure &= launch.kind != "tests" or SUITE_WORDS.issuperset(words(name))
    launch.choice = [name, *choice]
    return launch


def _by_verb(step: Step, name: str, args: list[str]) -> list[Launch]:
    """A tool with no reader, as in `vite build`, `ng test`, `bats` or `yamllint`."""
    operands = [arg for arg in args if arg[:1] != "-"]
    verb = "test" if "test" in operands[:3] else "".join(TASK_WORDS.keys() & operands[:1])
    task = "test" if name in UNREAD_RUNNERS else "lint" if name.endswith("lint") and name.isalpha() else verb
    rest = [arg for arg in args if arg != verb]
    return [_task(step, f"{name} {verb}".strip(), task, rest, [])] if kind_of(task) in KINDS else []


def _script(step: Step, path: str, args: list[str]) -> Launch:
    """A script or a compiled program. A name such as `test-server.sh` does not say that it runs tests."""
    name = os.path.basename(path)
    holds_tests = step.is_interpreter and _is_test_file(name)
    launch = _task(step, name, name, [path, *args] if holds_tests else args, [])
    if launch.kind == "tests" and not (launch.sure or holds_tests or name.endswith("tests")):
        launch.kind = ""
    launch.whole &= launch.kind in CHECKERS
    launch.program = "" if "." in name.removesuffix(".exe") else name
    return launch


def _is_test_file(name: str) -> bool:
    """`cart_test.rb` or `test_cart.py`, which holds the tests that it runs, unlike `test_all.py` or `run_tests.py`."""
    parts = set(words(name)[:-1])
    return len(parts) > 1 and bool(parts & {"test", "spec"}) and not parts & {"all", "run", "runner", "suite"}


def _other(step: Step, text: str) -> list[Launch]:
    path, *args = step.command.argv
    operands = [arg for arg in args if arg[:1] != "-"] if step.is_interpreter else []
    if operands:
        path = args.pop(args.index(operands[0]))
    is_script = bool(operands) or f"/{path}" in text or bool(kind_of(path))
    return _by_verb(step, os.path.basename(path), args) or ([_script(step, path, args)] if is_script else [])


def of(step: Step, text: str) -> list[Launch]:
    """`text` is the whole call's, which shows whether a program was given by its path."""
    if step.command.argv[:2] in (["git", "commit"], ["git", "push"]) or step.program in HOOK_RUNNERS:  # its hooks may
        return [Launch(step, "", GIT_HOOKS)]
    is_own = any(word.endswith("hookpack") for word in step.command.argv[:2])  # `verify` runs the tests on other code
    if step.program in BYSTANDERS or step.is_one_liner or is_own:
        return []
    return _direct(step) or (_tasks(step) if step.program in TASK_RUNNERS else _other(step, text))
