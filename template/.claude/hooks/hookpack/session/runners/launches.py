"""Which steps of a shell call run tests, a linter, a type checker or a build, going by their words."""

from __future__ import annotations

import os

from . import CHECKERS, RUNNERS, TASK_WORDS, UNREAD_RUNNERS, checksum, places, words
from .readers import reader_of
from .scope import Arguments, Scope
from .screen import FILE_READERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Command

PRINTERS = ("echo", "printf", "yes")
# These may name a runner or a test, and run neither.
BYSTANDERS = frozenset(
    "cd pushd ls tree find fd stat file which type command test [ rm mv cp ln mkdir rmdir touch chmod tee diff man wc "  # noqa: SIM905
    "jq uniq gh glab git curl wget ps pgrep pkill kill pip pip3 apt apt-get brew open code export set for".split()
).union(FILE_READERS, PRINTERS)
PACKAGE_MANAGERS = ("npm", "pnpm", "yarn", "bun", "deno", "composer")  # they run one script, and pass on the rest
TASK_RUNNERS = frozenset(
    "make gmake just task mise turbo nx lerna rake hatch pdm poe pixi invoke bazel tox nox docker podman "  # noqa: SIM905
    "docker-compose pre-commit lefthook xcodebuild ceedling".split()
).union(PACKAGE_MANAGERS)
INTERPRETERS = ("python", "pypy", "node", "tsx", "ruby", "php", "perl", "pwsh", "sh", "bash", "zsh")
NO_RUNS = frozenset(("install", "uninstall", "add", "remove", "i", "info", "view", "show", "why", "ls", "logs", "init"))
IDLE = frozenset(("--help", "-h", "--version", "--dry-run", "--list"))
TASK_VERBS = ("run", "run-script", "run-many", "task", "workspaces", "foreach")
CHOOSERS = (
    "--filter",
    "--workspace",
    "--affected",
    "--project",
    "--exclude",
    "--scope",
    "--since",
    "--dir",
    "--prefix",
)
PLAIN_WORDS = frozenset((*TASK_WORDS, "all", "run", "type", "sh", "py")) - {"e2e"}  # a task so named leaves out nothing
LIFECYCLES = {
    "maven": ("test", "verify", "package", "install", "integration-test", "deploy"),
    "gradle": ("test", "check", "build"),
}
MOST_WORDS = 200


class Launch:
    """A command that may run a check."""

    def __init__(self, kind: str, tool: str, args: list[str], *, runner: str = "", whole: bool = True) -> None:
        self.kind = kind  # "any" for a name such as `verify`, and "" where only its output can tell
        self.tool = tool
        self.args = args  # those that reach the tool
        self.runner = runner  # a reader's name; "" behind a task or a script
        self.whole = whole  # nothing but `args` seems to limit it
        self.direct = bool(runner)  # no task or script stands between
        self.sure = kind not in ("", "any")  # it does nothing but its check, so that its failure is the check's
        self.choice: list[str] = []  # the words by which a task picks what it runs

    def scope(self, runner: str, cwd: str, root: str) -> Scope:
        reader = reader_of(runner or "checks")
        arguments = Arguments(self.args, reader, cwd, root)
        scope = arguments.scope
        if not scope.targets and self.runner and reader.here:
            arguments.operand(reader.here)
        scope.targets = scope.targets or [(places.anchor(f"{root if reader.built else cwd}/**", root), ())]
        scope.vague |= not self.whole
        hidden = self.args if scope.vague or scope.narrowed else []
        scope.key = checksum(repr((scope.saved(), self.choice, hidden)))
        return scope

    def does(self, other: Launch) -> bool:
        """Whether it is the same tool, with each long option that the other spells out."""
        options = {arg for arg in other.args if arg[:2] == "--"} - {"--quiet", "--verbose"}
        return self.tool.replace(" run ", " ") == other.tool.replace(" run ", " ") and options.issubset(self.args)

    def is_idle(self, runner: str) -> bool:
        return any(arg.partition("=")[0] in reader_of(runner or "checks").idle for arg in self.args)


def _family(command: Command) -> str:
    return command.argv[0].rstrip("0123456789.") or command.argv[0]


def is_one_liner(command: Command) -> bool:
    """An interpreter whose program is in the call itself."""
    args = command.argv[1:]
    return _family(command) in INTERPRETERS and (not args or args[0] in ("-", "-c", "-e", "-p", "-r", "--eval"))


def kind_of(name: str) -> str:
    """What a task or a script is for. `test:types` checks types, and `generate:types` checks nothing."""
    parts = words(name)
    kinds = [TASK_WORDS.get(word, "") for word in parts if word not in ("run", "type")] or [""]
    if "type" in parts and "check" in parts:
        return "types"
    other = next((kind for kind in kinds if kind not in ("", "tests", "any")), "")
    return other if other and kinds[0] else "tests" if "tests" in kinds else kinds[0]


def _leading(args: list[str]) -> list[str]:
    """The options before the first operand, and that operand."""
    return args[: next((at + 1 for at, arg in enumerate(args) if not arg.startswith(("-", "+"))), len(args))]


def _tools(program: str) -> list[tuple[list[str], str, str]]:
    """The tools that start with this word: each one's words, kind and reader."""
    runners = [(tool, "tests", name) for name, runner in RUNNERS.items() for tool in runner.programs]
    checkers = [(tool.split(), kind, "") for kind, tools in CHECKERS.items() for tool in tools]
    return [entry for entry in runners + checkers if entry[0][0] == program]


def _direct(command: Command) -> list[Launch]:
    """The tool may stand anywhere, as in `docker compose exec web python -m pytest`."""
    argv = command.argv[:MOST_WORDS]
    for at, word in enumerate(argv):
        if word in NO_RUNS or (at and argv[at - 1] in ("-e", "-s", "-t") and argv[0] in TASK_RUNNERS):
            break
        for (first, *verb), kind, runner in _tools(word.rpartition("/")[2].partition("@")[0]):
            if verb and verb[0] not in _leading(argv[at + 1 :]):
                continue
            args = [arg for arg in command.argv[at + 1 :] if [arg] != verb]
            args += ["./..."] if first == "gotestsum" and "--" not in args and "/" not in "".join(args) else []
            if runner in LIFECYCLES:
                return _lifecycle(runner, args)
            whole = argv[0] not in TASK_RUNNERS or all(arg in (*TASK_VERBS, "exec", "x", "--") for arg in argv[1:at])
            tool = RUNNERS[runner].title if runner else " ".join([first, *verb])
            launch = Launch(kind, tool, args, runner=runner, whole=whole)
            launch.direct = True
            return [launch]
    return []


def _lifecycle(runner: str, args: list[str]) -> list[Launch]:
    """Maven and Gradle run tests only for some goals."""
    goals, tool = [arg for arg in args if arg[:1] != "-"], RUNNERS[runner].title
    whole = any(goal in LIFECYCLES[runner] for goal in goals)
    tests = whole or any(goal.endswith(("Test", ":test", ":check", ":build")) for goal in goals)
    launch = Launch("tests", tool, args, runner=runner, whole=whole)
    if tests and ("-x", "test") not in zip(args, args[1:]) and not launch.is_idle(runner):
        launch.args = [arg for arg in args if arg not in (*LIFECYCLES[runner], "clean")]
        return [launch]
    return [Launch("build" if tests or {"compile", "assemble"} & set(goals) else "", tool, [])]


def _split(command: Command) -> tuple[list[str], list[str]]:
    """A task runner's own words, and those that it passes on."""
    program, *args = command.argv
    end = args.index("--") if "--" in args else len(args)
    if program in ("pnpm", "yarn", "bun", "mise"):  # these need no `--`
        end = next((at + 1 for at, arg in enumerate(args[:end]) if _is_task(arg, args[at - 1] if at else "")), end)
    own = args[:end]
    assigned = [arg[5:] for arg in own if arg.startswith(("TEST=", "SPEC="))]  # as in Rake
    return own, [arg for arg in args[end:] if arg != "--"] + assigned


def _is_task(word: str, before: str) -> bool:
    is_value = before.startswith((*CHOOSERS, "-C", "-F")) and "=" not in before and not before.endswith("s")
    return word[:1] not in "-@./" and "=" not in word and not is_value and bool(kind_of(word))


def _tasks(command: Command) -> list[Launch]:
    """`make lint test`, `npm run test:unit -- -t adds`, `tox -e py312`."""
    program, (own, passed_on) = command.argv[0], _split(command)
    own = [word for arg in own for word in arg.removeprefix("--target=").removeprefix("--targets=").split(",")]
    operands = [arg for arg in own if arg[:1] != "-" and arg not in TASK_VERBS]
    names = [arg for before, arg in zip(["", *own], own) if _is_task(arg, before)]
    if command.argv[:2] == ["npm", "ci"] or IDLE & set(own) or (NO_RUNS & set(operands[:2]) and "test" not in names):
        return []
    choice = [arg for arg in own if (arg in operands and arg not in names) or arg.partition("=")[0] in CHOOSERS]
    launches = [_task(f"{program}{' run' * ('run' in own)} {name}", name, passed_on, choice) for name in names]
    if program in UNREAD_RUNNERS and (choice or not names):
        launches.append(_task(program, "test", passed_on, choice))
    return launches or [Launch("", program, [], whole=False)]


def _task(tool: str, name: str, args: list[str], choice: list[str]) -> Launch:
    launch = Launch(kind_of(name), tool, args, whole=not choice and PLAIN_WORDS.issuperset(words(name)))
    launch.choice = [name, *choice]
    launch.sure &= launch.kind != "tests" or PLAIN_WORDS.issuperset(set(words(name)) - {"unit", "integration", "e2e"})
    return launch


def _other(command: Command, text: str) -> list[Launch]:
    """A script, a built program, or a tool that is known only by its verb, as in `vite build`."""
    program, *args = command.argv
    operands = [arg for arg in args if arg[:1] != "-"]
    is_script = _family(command) in INTERPRETERS and bool(operands)
    path = operands.pop(0) if is_script else program
    name = os.path.basename(path)
    verb = next((word for word in operands[:1] if word in TASK_WORDS), "test" if "test" in operands[:3] else "")
    task = "test" if name in UNREAD_RUNNERS else "lint" if name.endswith("lint") and name.isalpha() else verb or name
    if not (kind_of(task) or is_script or f"/{program}" in text):
        return []
    args = [arg for arg in args if arg != verb and (arg != path or _is_test_file(name))]
    launch = _task(f"{name} {verb}".strip(), task, args, [])
    launch.whole &= launch.kind != "tests" or task == "test"
    launch.choice.append(name)
    if not (launch.sure or _is_test_file(name) or launch.kind == "any" or name.endswith("tests")):
        launch.kind = ""  # such as `test-server.sh`
    return [launch]


def _is_test_file(name: str) -> bool:
    """`cart_test.rb` or `test_cart.py`, which holds the tests that it runs, unlike `test_all.py` or `run_tests.py`."""
    parts = set(words(name)[:-1])
    return len(parts) > 1 and bool(parts & {"test", "spec"}) and not parts & {"all", "run", "runner", "suite"}


def launches(command: Command, text: str) -> list[Launch]:
    program = command.argv[0]
    if program == "git" and command.argv[1:2] in (["commit"], ["push"]):  # its hooks may
        return [Launch("", "git", [], whole=False)]
    if program in BYSTANDERS or is_one_liner(command):
        return []
    return _direct(command) or (_tasks(command) if program in TASK_RUNNERS else _other(command, text))
