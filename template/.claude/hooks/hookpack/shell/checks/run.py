"""One use of a test runner or a linter, and how much it asks."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Sequence

from hookpack.code import scope
from hookpack.code.test_config import patterns
from hookpack.code.test_config.roles import Choice, number
from hookpack.code.test_config.tools import Program, Script

from .exit_status import Command

LINT_WORDS = ("lints", "typecheck", "types", "typing", "tsc", "mypy", "pyright", "clippy", "vet", "rubocop", "phpstan")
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
    if any(word in LINT_WORDS or word.endswith(("lint", "detekt")) for word in words):
        return "lint"
    return "test" if patterns.says_test(name) or name in ("check", "verify") else "unknown"


def paths(operands: Sequence[str]) -> list[str]:
    named = [word for word in operands if "/" in word or word in (".", "src") or patterns.says_test(word)]
    return [word for word in named if "$" not in word and "=" not in word]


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
        self.floor, self.ceiling = 0.0, float("inf")  # of coverage, and of warnings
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
        state = (
            self.cannot_fail,
            self.skipped,
            self.condition,
            self.updates,
            self.floor,
            self.ceiling,
            self.script.owner,
        )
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
        return self.kind != "unknown" and self.script.kind != "options" and not self.cannot_fail and not self.never

    @property
    def counts(self) -> bool:
        return not self.cannot_fail and not self.skipped

    @property
    def is_shown_by_ci(self) -> bool:
        """CI shows a step that it skips or lets fail. A script that does so shows nothing."""
        return self.script.kind == "job" and not self.hidden and not self.never

    def bare(self) -> Run:
        """The same program with no arguments."""
        run = Run(self.script, None, self.program, self.kind)
        run.task = self.task
        return run.settle()

    @property
    def only_counts_coverage(self) -> bool:
        return not self.kind and bool(self.floor or self.omitted)

    def called_by(self, call: Run) -> Run:
        """This run as part of the script that calls its task."""
        run = Run(call.script, None, self.program, self.kind)
        run.line, run.task, run.verb, run.through = call.line, self.task, self.verb, call.task
        run.words = self.words
        run.folder, run.targets = self.folder, self.targets + call.targets
        run.choice.picks, run.choice.bans = self.choice.picks | call.choice.picks, self.choice.bans | call.choice.bans
        run.widened, run.omitted, run.floor, run.ceiling = self.widened, self.omitted, self.floor, self.ceiling
        run.updates, run.condition = self.updates or call.updates, self.condition or call.condition
        run.hidden, run.never = self.cannot_fail or call.hidden, self.skipped or call.never
        return run

    def read(self, program: Program, args: list[str]) -> list[str]:
        """Take in the options, and return the operands."""
        operands, pending, is_open = [], args[::-1], False
        while pending:
            arg = pending.pop()
            name, value = _option(program, arg, pending)
            if name in program.valued or arg.startswith(("-", "+")):
                self._value(program, name, value)
                self._flag(program, name, value)
            elif arg and not (is_open and _may_be_a_value(program, arg)):
                operands.append(arg)
            known = (*program.valued, *program.flags, *program.widens, "--")
            is_open = arg[:1] == "-" and "=" not in arg and name not in known
        return operands

    def take(self, program: Program, operands: list[str]) -> None:
        """Take in the paths and the names of tests."""
        self.targets = paths(operands) if program.operands in ("paths", "either") else []
        for word in operands if program.operands in ("names", "either") else ():
            if word not in self.targets and word.replace("::", "_").replace("-", "_").isidentifier():
                self.choice.add("", word)

    def _value(self, program: Program, name: str, value: str) -> None:
        if name in program.floors:
            self.floor = number(value)
        elif name in program.ceilings:
            self.ceiling = number(value)
        elif name in program.folders:
            self.folder += f"/{value}".removesuffix("Cargo.toml")
        elif name in program.sessions:
            kinds = {"test" if kind == "unknown" else kind for kind in map(kind_of, value.split(","))}
            self.kind = max(kinds)  # a test before a lint, and that before none
        elif "$" not in value.rstrip("$") and value not in ("", "$"):
            self._filter(program, name, value)

    def _filter(self, program: Program, name: str, value: str) -> None:
        if name in program.picks and value not in (".", "./..."):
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


def _option(program: Program, arg: str, pending: list[str]) -> tuple[str, str]:
    """Its name and its value, which may be the next argument or be attached: `-kname`, `-only-testing:name`."""
    name, equals, value = re.sub(r"^-[qvxs]+(?=[km]$)", "-", arg).partition("=")  # `-qk name`
    if name in program.valued:
        return name, pending.pop() if not equals and pending and not pending[-1].startswith("--") else value
    for option in program.valued:
        if arg.startswith(option) and (option[-1] == ":" or option in ("-k", "-m")):
            return option, arg[len(option) :]
    return name, value
