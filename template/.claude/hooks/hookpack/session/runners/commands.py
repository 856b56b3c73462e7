"""Which commands of a shell call may have run tests, and what the others did to their output."""

from __future__ import annotations

import os

from . import RUNNERS, SURE_WORDS, TEST_WORDS, UNREAD_RUNNERS, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Command

PRINTERS = frozenset(("echo", "printf", "yes"))
ENDS = frozenset(("head", "tail"))
SIEVES = frozenset(("grep", "egrep", "fgrep", "rg", "sed", "awk", "cut", "wc", "jq", "sort", "uniq"))
FILE_READERS = ENDS | SIEVES | {"cat", "bat", "less", "more", "tac", "nl", "zcat"}
# These may name a runner or a test, and run neither.
BYSTANDERS = (
    FILE_READERS
    | PRINTERS
    | frozenset(
        "cd pushd ls tree find fd stat file which type command test [ rm mv cp ln mkdir rmdir touch chmod tee diff man "  # noqa: SIM905
        "gh glab git curl wget ps pgrep pkill kill pip pip3 apt apt-get brew open code export".split()
    )
)
TASK_RUNNERS = frozenset(
    "make gmake just task mise npm pnpm yarn bun deno turbo nx lerna rake composer hatch pdm poe pixi invoke bazel "  # noqa: SIM905
    "docker podman docker-compose pre-commit lefthook xcodebuild ceedling".split()
)
INTERPRETERS = frozenset(("python", "pypy", "node", "tsx", "ruby", "php", "perl", "pwsh", "sh", "bash", "zsh"))
NO_RUNS = frozenset(("install", "uninstall", "add", "remove", "i", "info", "view", "show", "why", "ls", "logs", "init"))
MOST = 200  # commands of a call, and words of a command, that are looked at
LIFECYCLES = {
    "maven": ("test", "verify", "package", "install", "integration-test", "deploy"),
    "gradle": ("test", "check", "build"),
}


class Launch:
    """A command that may have run tests."""

    __slots__ = ("program", "runner", "args", "cwd", "declared", "whole", "identity", "built")

    def __init__(self, command: Command, runner: str, args: list[str], *, declared: bool, whole: bool) -> None:
        self.program = command.argv[0]
        self.runner = runner  # "" behind a task or a script
        self.args = args  # those that reach the runner
        self.cwd = command.cwd
        self.declared = declared  # its words say that it runs tests
        self.whole = whole  # nothing but `args` seems to limit which
        self.identity = "\0".join([command.cwd, *command.argv])
        self.built = False  # it is a compiled program, with tests of its own


def _family(command: Command) -> str:
    return command.argv[0].rstrip("0123456789.") or command.argv[0]


def is_one_liner(command: Command) -> bool:
    """An interpreter whose program is in the call itself."""
    args = command.argv[1:]
    return _family(command) in INTERPRETERS and (not args or args[0] in ("-", "-c", "-e", "-p", "-r", "--eval"))


def _direct(command: Command) -> Launch | None:
    """The runner may stand anywhere, as in `docker compose exec web python -m pytest`."""
    argv = command.argv[:MOST]
    for at, word in enumerate(argv):
        if word in NO_RUNS:
            break
        program = word.rpartition("/")[2].partition("@")[0]
        for name, runner in RUNNERS.items():
            for first, *subcommand in runner.programs:
                if program == first and (not subcommand or subcommand[0] in _leading(argv[at + 1 :])):
                    args = [arg for arg in command.argv[at + 1 :] if [arg] != subcommand]
                    whole = at == 0 or _family(command) not in TASK_RUNNERS
                    return (
                        _build(command, name, args)
                        if name in LIFECYCLES
                        else Launch(command, name, args, declared=True, whole=whole)
                    )
    return None


def _leading(args: list[str]) -> list[str]:
    """The options before the first operand, and that operand."""
    return args[: next((at + 1 for at, arg in enumerate(args) if not arg.startswith(("-", "+"))), len(args))]


def _build(command: Command, name: str, args: list[str]) -> Launch:
    """Maven and Gradle run tests only for some goals."""
    goals = [] if ("-x", "test") in zip(args, args[1:]) else [arg for arg in args if arg[:1] != "-"]
    whole = any(goal in LIFECYCLES[name] for goal in goals)
    declared = whole or any(goal.endswith(("Test", ":test", ":check", ":build")) for goal in goals)
    return Launch(command, name if declared else "", args, declared=declared, whole=whole)


def _task(command: Command) -> Launch | None:
    """`make test`, `npm run test:unit -- -t adds`, `bun verify`."""
    args = command.argv[1:]
    if command.argv[:2] == ["npm", "ci"]:
        return None
    operands = [arg for arg in args if arg[:1] != "-" and arg != "run"]
    # `make check` runs tests, and `pnpm biome check` does not.
    tasks = [
        arg
        for arg in operands
        if arg[:1] != "@" and not (TEST_WORDS if arg == operands[0] else SURE_WORDS).isdisjoint(words(arg))
    ]
    if not NO_RUNS.isdisjoint(operands[:2]) and "test" not in tasks:
        return None
    if not tasks:
        return Launch(command, "", [], declared=False, whole=False)
    at = args.index("test" if "test" in tasks else tasks[0])
    rest = args[at + 1 :]
    own, passed_on = (rest[: rest.index("--")], rest[rest.index("--") + 1 :]) if "--" in rest else (rest, [])
    if command.argv[0] in ("pnpm", "yarn", "bun", "mise") and not passed_on:  # these need no `--`
        own, passed_on = [], own
    passed_on += [arg[5:] for arg in own if arg.startswith(("TEST=", "SPEC="))]  # as in Rake
    plain = {"run", "-r", "-s", "--silent"}.issuperset(args[:at] + own)
    whole = plain and (TEST_WORDS - {"e2e"} | {"all"}).issuperset(words(args[at]))
    return Launch(command, "", passed_on, declared=True, whole=whole)


def _other(command: Command, text: str) -> Launch | None:
    """A script, a built program, or a tool that has no reader."""
    program, *args = command.argv
    operands = [arg for arg in args if arg[:1] != "-"]
    script = _family(command) in INTERPRETERS and bool(operands)
    name = operands.pop(0) if script else program
    declared = not (TEST_WORDS | UNREAD_RUNNERS).isdisjoint(words(name)) or "test" in operands[:3]
    if not (declared or script or f"/{program}" in text):
        return None
    if script and not _is_test_file(name):
        args.remove(name)
    launch = Launch(command, "", args, declared=declared, whole=False)
    launch.built = not script and f"/{program}" in text and "." not in program.removesuffix(".exe")
    return launch


def _is_test_file(path: str) -> bool:
    """`cart_test.rb` or `test_cart.py`, which holds the tests that it runs, unlike `test_all.py` or `run_tests.py`."""
    parts = words(os.path.basename(path))[:-1]
    return (
        len(parts) > 1
        and not {"test", "spec"}.isdisjoint(parts)
        and {"all", "run", "runner", "suite"}.isdisjoint(parts)
    )


def launches(commands: list[Command], text: str) -> list[Launch]:
    """Those that say that they run tests or, if none does, those that could."""
    found: list[Launch | None] = []
    for command, following in zip(commands[:MOST], [*commands[1:MOST], None]):
        program = command.argv[0]
        if following and len(following.argv) < len(command.argv) and _wraps(command, following):
            continue
        if program == "git" and command.argv[1:2] in (["commit"], ["push"]):  # its hooks may
            found.append(Launch(command, "", [], declared=False, whole=False))
        elif program not in BYSTANDERS and not is_one_liner(command):
            found.append(_direct(command) or (_task(command) if program in TASK_RUNNERS else _other(command, text)))
    possible = [launch for launch in found if launch]
    return [launch for launch in possible if launch.declared] or possible


def _wraps(outer: Command, inner: Command) -> bool:
    """The shell lists `timeout 60 pytest`, and then `pytest`."""
    tail = outer.argv[-len(inner.argv) :]
    return [os.path.basename(tail[0]), *tail[1:]] == inner.argv


def stashes(command: Command) -> bool:
    return command.argv[:2] == ["git", "stash"] and {"pop", "apply", "list", "show", "drop"}.isdisjoint(
        command.argv[2:3]
    )


def keeps(sieve: Command, word: str) -> bool:
    """Whether it is a grep that lets through each line that starts with `word`."""
    options = "".join(arg[1:] for arg in sieve.argv[1:] if arg[:1] == "-")
    if not word or not sieve.argv[0].endswith(("grep", "rg")) or not set(options) <= set("EeiaABC0123456789"):
        return False
    patterns = "|".join(sieve.argv[1:]).translate(dict.fromkeys(b"^()\\"))
    return word.lower() in patterns.lower().split("|") if "i" in options else word in patterns.split("|")


def asks_ci(commands: list[Command]) -> bool:
    """Whether it looks at tests that ran on a server."""
    return any(
        command.argv[0] in ("gh", "glab") and not {"run", "checks", "ci"}.isdisjoint(command.argv[1:3])
        for command in commands
    )
