"""One use of a test runner or a linter, and how much it asks."""

from __future__ import annotations

import posixpath

from hookpack.code import scope
from hookpack.guards.no_check_weakening.exit_status import Command

from . import patterns
from .roles import Choice, number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .tools import Program, Script

LINT_WORDS = {
    "lint",
    "lints",
    "typecheck",
    "types",
    "typing",
    "tsc",
    "mypy",
    "pyright",
    "clippy",
    "vet",
    "rubocop",
    "phpstan",
    "detekt",
}
# A task with one of these in its name is run on request, or only prepares for the tests.
ON_REQUEST = frozenset(
    "watch debug dev ui headed update fix bench benchmark benchmarks build compile clean install setup teardown "  # noqa: SIM905
    "prepare gen generate report upload download serve start stop up down deps data docs doc release publish "
    "assemble deploy preversion prepublish prepack format fmt checkout cache".split()
)
FALSE = ("false", "0", "no", "none")


def is_on_request(name: str) -> bool:
    return not ON_REQUEST.isdisjoint(patterns.words(name))


def kind_of(name: str) -> str:
    """What a task or script does, going by its name: "test", "lint", "unknown", or "" for one that is no check."""
    words = patterns.words(name)
    if is_on_request(name) or "@" in name or "=" in name:
        return ""
    if any(word in LINT_WORDS or word.endswith("lint") for word in words):
        return "lint"
    return "test" if patterns.says_test(name) or name in ("check", "verify") else "unknown"


class Run:
    """`kind` is as `kind_of` gives it."""

    def __init__(self, script: Script, command: Command | None, program: str, kind: str) -> None:
        command = command or Command([], 1, "", True, True, {})
        self.script = script
        self.line = script.entry.line_of(command.line)
        self.words = tuple(command.words)
        self.program = program
        self.kind = kind
        self.task = ""
        self.verb = ""  # its subcommand
        self.through = ""  # the task of the same file that holds it, where its own script only calls that
        self.folder = f"./{script.folder}/{command.folder}"
        self.targets: list[str] = []
        self.choice = Choice()
        self.widened: set[str] = set()
        self.omitted: set[str] = set()  # from a coverage count
        self.floor = 0.0
        self.updates = ""  # what makes it rewrite snapshots
        self.hidden = not command.counts  # its failure is lost in the shell
        self.never = "" if command.runs is not False else "the script never reaches it"
        self.condition = script.condition or ("" if command.runs else "a test in the script")

    @property
    def name(self) -> str:
        return " ".join(dict.fromkeys([self.program, self.task or self.verb])).strip()

    def settle(self) -> Run:
        """Once it is read, work out what comparisons ask again and again."""
        self.subject = self.kind, self.task or self.program, posixpath.normpath(self.folder)
        self.picked = [name for names in (self.targets, *self.choice.picks.values()) for name in names]
        self.identity = repr((self.subject, sorted(self.picked)))  # which tests it is for
        state = (self.cannot_fail, self.skipped, self.condition, self.updates, self.floor, self.script.owner)
        self.signature = repr((self.identity, *map(sorted, (self.choice.bans, self.widened, self.omitted)), state))
        return self

    @property
    def cannot_fail(self) -> bool:
        return self.hidden or self.script.tolerated

    @property
    def skipped(self) -> str:
        return self.never or self.script.never

    @property
    def matters(self) -> bool:
        """Whether it is a check that there is any loss in weakening."""
        return self.kind != "unknown" and not self.cannot_fail and not self.never

    def called_by(self, call: Run) -> Run:
        """This run as part of the script that calls its task."""
        run = Run(call.script, None, self.program, self.kind)
        run.line, run.task, run.verb, run.through = call.line, self.task, self.verb, call.task
        run.words = self.words
        run.folder, run.targets = self.folder, self.targets + call.targets
        run.choice.picks, run.choice.bans = self.choice.picks | call.choice.picks, self.choice.bans | call.choice.bans
        run.widened, run.omitted, run.floor = self.widened, self.omitted, self.floor
        run.updates, run.condition = self.updates or call.updates, self.condition or call.condition
        run.hidden, run.never = self.cannot_fail or call.hidden, self.skipped or call.never
        return run

    def read(self, program: Program, args: list[str]) -> list[str]:
        """Take in the options, and return the operands."""
        operands, pending, is_open = [], args[::-1], False
        while pending:
            arg = pending.pop()
            name, equals, value = arg.partition("=")
            glued = next((option for option in program.valued if _is_glued(option, arg)), "")
            if glued and name not in program.valued:
                name, value = glued, arg[len(glued) :]
            elif name in program.valued and not equals and pending and not pending[-1].startswith("--"):
                value = pending.pop()
            if name in program.valued or arg[:1] in ("-", "+"):
                self._option(program, name, value)
                self._flag(program, name, value)
            elif arg and not (is_open and _may_be_a_value(program, arg)):
                operands.append(arg)
            is_open = (
                arg[:1] == "-" and not equals and name not in (*program.valued, *program.flags, *program.widens, "--")
            )
        return operands

    def _option(self, program: Program, name: str, value: str) -> None:
        if name in program.floors:
            self.floor = number(value)
        elif name in program.folders:
            self.folder += f"/{value}".removesuffix("Cargo.toml")
        elif name in program.sessions:
            kinds = {"test" if kind == "unknown" else kind for kind in map(kind_of, value.split(","))}
            self.kind = max(kinds)  # a test before a lint, and that before none
        elif "$" in value.rstrip("$") or value in ("", "$"):
            return
        elif name in program.picks and value not in (".", "./..."):
            self.choice.add(name, value)
        elif name in program.drops and kind_of(value) == "test":
            self.choice.add(name, value, bans=True)
        elif name in program.omits:
            self.omitted.update(filter(patterns.names_source, value.split(",")))
        elif name in program.bans:
            counts = patterns.names_source if program.kind == "lint" else patterns.names_tests
            for item in filter(counts, value.split(",")):
                self.choice.add(name, item, bans=True)

    def _flag(self, program: Program, name: str, value: str) -> None:
        spellings = {f"{name}={value}", name if value.lower() not in (*FALSE, "$") else ""}
        if spellings.intersection(program.narrows):
            self.choice.bans[name] = name
        if spellings.intersection(program.widens):
            self.widened.add(f"{name} {value}".strip())
        if spellings.intersection(program.skips):
            self.never = f"it is given `{name}{value and ' '}{value}`"
        if spellings.intersection(program.tolerates):
            self.hidden = True
        if spellings.intersection(program.updates):
            self.updates = name


def _may_be_a_value(program: Program, word: str) -> bool:
    """Of the unknown option before it, and no operand."""
    if "/" not in word:
        is_name = program.operands in ("names", "either") and word not in (*program.tests, *program.lints, "run")
        return is_name and not patterns.says_test(word)
    name = word.rpartition("/")[2].partition("::")[0]
    is_other_file = (
        "." in name.strip(".") and "*" not in name and not scope.language(name) and not patterns.says_test(name)
    )
    return is_other_file or not patterns.names_tests(word)


def _is_glued(option: str, arg: str) -> bool:
    """`-kname`, `-only-testing:name`."""
    return arg.startswith(option) and (option[-1] == ":" or option in ("-k", "-m"))
