"""The commands in a settings file that run tests, and how a change weakens them."""

from __future__ import annotations

from ..shell.parser import Parser
from . import selection

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..shell.parser import Node
    from .formats import Document, Entry
    from .selection import Weakening

COMMAND_KEYS = ("run", "script", "commands", "command", "cmd", "cmds", "bash", "pwsh")
OPTIONS = {"addopts": "pytest", "PYTEST_ADDOPTS": "pytest", "GOFLAGS": "go test"}
TOLERATES = ("continue-on-error", "allow_failure", "continueOnError", "ignore_error")
RUNNERS = "pytest py.test unittest jest vitest mocha tox nox gotestsum nextest Invoke-Pester ctest"
DRIVERS = "go richgo gotest cargo npm yarn pnpm bun deno node make just mvn mvnw gradle gradlew playwright hatch $"
PLAIN_FILTERS = (
    "--collect-only --co --lf --last-failed -short --lib --bins --doc --no-run --onlyChanged --changed "
    "--passWithNoTests -DskipTests"
)
VALUED_FILTERS = (
    "-k -m --ignore --ignore-glob --deselect -run -skip --skip --exclude --test --package -t --testNamePattern "
    "--testPathPattern --testPathPatterns --testPathIgnorePatterns --grep -g --test-name-pattern"
)
FLOORS = ("--cov-fail-under", "--fail-under", "--fail-under-lines")
VALUED = (
    "--cov --cov-report --cov-config -c --config -p -o -n -W -r --require --reporter -R --rootdir --junitxml "
    "--features --target -tags -timeout -count -coverprofile -coverpkg -e --manifest-path --profile --test-threads -j"
)


def _owner(path: tuple[str, ...]) -> tuple[str, ...]:
    """The job, script, target or table that a command belongs to."""
    if path[0] in ("jobs", "scripts"):
        names = path[:2]
    else:
        names = path[:-1] if len(path) < 3 or path[0] == "tool" else path[:1]
    return tuple(name for name in names if name[:1] != "#")


class TestRun:
    def __init__(self, entry: Entry, runner: str, args: list[str]) -> None:
        self.entry = entry
        self.runner = runner
        self.owner = _owner(entry.path)
        self.is_default = entry.key in OPTIONS  # options that every run gets
        self.targets: list[str] = []
        self.filters: set[str] = set()
        self.floor = 0.0
        self.cannot_fail = False
        pending = args[::-1]
        while pending:
            self._read(pending.pop(), pending)

    def _read(self, arg: str, pending: list[str]) -> None:
        name, equals, value = arg.partition("=")
        if name[:2] in ("-k", "-m") and self.runner == "pytest" and name[2:]:
            name, equals, value = arg[:2], "=", arg[2:]
        filters = name in VALUED_FILTERS.split() or (name, self.runner) == ("-p", "cargo")
        if (filters or name in (*FLOORS, *VALUED.split())) and not equals and pending and pending[-1][:1] != "-":
            value = pending.pop()
        if name in FLOORS:
            self.floor = float(value if value.replace(".", "", 1).isdecimal() else "nan")
        elif (
            filters and "$" not in value and selection.names_tests(value) and (name, self.runner) != ("-t", "unittest")
        ):
            self.filters.add(f"{name} {value}")
        elif name in PLAIN_FILTERS.split() and value != "false":
            self.filters.add(name)
        else:
            self._operand(arg)

    def _operand(self, arg: str) -> None:
        if arg[:1] in "-" or "$" in arg:
            return
        if self.runner in ("cargo", "nextest") and "=" not in arg and arg != "run":
            self.filters.add(arg)
        elif "{" not in arg and (_is_goal(arg) or "spec" in arg or "/" in arg or "test." in arg):
            self.targets.append(arg)

    @property
    def signature(self) -> str:
        return repr((self.runner, sorted(self.targets), sorted(self.filters), self.floor, self.cannot_fail))

    def weaker(self, old: TestRun) -> tuple[str, str] | None:
        """The rule by which it asks less than `old`, and how."""
        if self.cannot_fail and not old.cannot_fail:
            return "cannot-fail", "can no longer fail"
        if self.runner != old.runner:
            return None
        if self.filters - old.filters:
            return "selection", f"is narrowed by `{min(self.filters - old.filters)}`"
        if self.targets and selection.narrower(old.targets, self.targets):
            return "selection", f"is narrowed to {' '.join(self.targets)}"
        cut = f"has its coverage floor cut from {old.floor:g} to {self.floor:g}"
        return ("coverage-floor", cut) if self.floor < old.floor else None


def _is_goal(word: str) -> bool:
    ending = word.endswith(("test", "tests")) and not word.endswith(("latest", "attest", "astest", "contest"))
    return word.lstrip("-").startswith("test") or (ending and word[0] != "-") or word == "verify"


def _recognise(entry: Entry, words: list[str]) -> TestRun | None:
    names = [word.rpartition("/")[2] for word in words]
    for at, name in enumerate(names):
        if name in ("echo", "printf", "install", "add", "rm", "which", "--version"):
            return None
        if name in RUNNERS.split() and words[at - 1] != "--with":
            return TestRun(entry, name.replace("py.test", "pytest"), words[at + 1 :])
        goals = [index for index, word in enumerate(names[at : at + 5]) if _is_goal(word)]
        installs = name != "make" and names[at + 1 : at + 2] in (["install"], ["add"], ["get"])
        if name in DRIVERS.split() and goals and not installs:
            return TestRun(entry, name, words[at + goals[0] + 1 :])
    return TestRun(entry, "coverage", words) if any(word.startswith(FLOORS) for word in words) else None


def _steps(node: Node, joint: str = "") -> Iterator[tuple[str, list[str]]]:
    """Each simple command in order, with the `&&` or `||` before it."""
    if node.kind == "simple":
        yield (joint, ["".join(part.text if part.kind == "text" else "$" for part in word) for word in node.words])
    for index, body in enumerate(node.bodies):
        yield from _steps(body, body.joint or (joint if not index else "|" if node.kind == "pipe" else ""))


def _masked(later: list[tuple[str, list[str]]], *, strict: bool) -> bool:
    """Whether what follows a command hides its failure."""
    if any(words[:1] == ["false"] or (words[:1] == ["exit"] and words[1:] != ["0"]) for _, words in later):
        return False
    chain = next((joint for joint, _ in later if joint != "|"), "")
    return chain == "||" or (
        not strict and any(not joint and words in (["true"], ["exit", "0"]) for joint, words in later)
    )


def _script(entry: Entry, variables: dict[str, str]) -> str:
    if entry.key in OPTIONS:
        words = [repr(item) if " " in item and item[0] != "-" else item for item in entry.items]
        return " ".join([OPTIONS[entry.key], *words])
    if entry.key == "needs" and variables and entry.path[0] != ".PHONY":
        return "\n".join(f"make {name}" for name in entry.value.split())
    if not (entry.key in COMMAND_KEYS or "scripts" in entry.path[-2:-1] or entry.path[:1] == ("alias",)):
        return ""
    script = entry.value
    for name, value in variables.items() if "$" in script else ():
        script = script.replace(f"$({name})", value).replace("${" + name + "}", value)[:100_000]
    return script


def _excuses(entry: Entry) -> bool:
    if entry.key == "if":
        return entry.value.strip("${} ").partition(" &&")[0] in ("false", "0")
    return (
        entry.value in ("never", "manual") if entry.key == "when" else entry.key in TOLERATES and entry.value == "true"
    )


def _runs(entry: Entry, text: str, form: str, excused: bool) -> Iterator[TestRun]:
    steps = list(_steps(Parser(text.lstrip("@+- ")).script()))
    excused = excused or (form in ("make", "ini") and text.lstrip("@+").startswith("-"))
    strict = form == "yaml" and not any(words[:2] == ["set", "+e"] for _, words in steps)
    for at, (_, words) in enumerate(steps[:1000]):
        if run := _recognise(entry, words):
            unchecked = form == "yaml" and not strict and at < len(steps) - 1 and "$?" not in text
            run.cannot_fail = excused or unchecked or _masked(steps[at + 1 : at + 20], strict=strict)
            yield run


def find(document: Document, form: str) -> list[TestRun]:
    named = {entry.key: entry.value for entry in document.entries if len(entry.path) == 1}
    variables = {"MAKE": "make", **named} if form == "make" else {}
    lenient = {entry.path[:-1] for entry in document.entries if _excuses(entry)}
    found: list[TestRun] = []
    for entry in document.entries:
        script = _script(entry, variables)
        excused = any(entry.path[:depth] in lenient for depth in range(len(entry.path)))
        for text in script.split("\n") if form == "ini" else [script]:
            if any(word in text for word in ("test", "ox", "mocha", "jest", "verify", "fail-under", "Pester")):
                found += _runs(entry, text, form, excused)
    return found


def _fate(was: TestRun, new: list[TestRun], fresh: list[TestRun]) -> Iterator[Weakening]:
    own = [run for run in new if run.owner == was.owner]
    rivals = [run for run in own or (new if was.entry.path[0] == "jobs" else []) if run.runner == was.runner]
    if any(run.signature == was.signature for run in rivals):
        return
    heirs = [run for run in fresh if run in rivals] or [run for run in fresh if run in own] or fresh
    if not heirs:
        yield "removed-step", was.entry, f"the step that runs `{was.runner}` is removed"
    elif all(run.weaker(was) for run in heirs) and (how := heirs[0].weaker(was)):
        yield how[0], heirs[0].entry if heirs[0] in new else was.entry, f"the `{heirs[0].runner}` run {how[1]}"


def weakenings(
    old: list[TestRun], new: list[TestRun], arrived: list[TestRun], departed: list[TestRun]
) -> Iterator[Weakening]:
    """`arrived` and `departed` are the runs that the whole change adds and removes, in any file."""
    defaults = [run for run in new if run.is_default]
    for run in defaults:
        known = (was for was in old + departed if was.is_default and was.runner == run.runner)
        if how := run.weaker(next(known, TestRun(run.entry, run.runner, []))):
            yield how[0], run.entry, f"`{run.entry.key}` {how[1]}"
    fresh = [run for run in arrived if not run.is_default]
    for was in old:
        if not (was.is_default or was.cannot_fail or "-DskipTests" in was.filters):
            yield from _fate(was, new, fresh)
        elif was.is_default and not defaults and was.floor > max([0, *(run.floor for run in arrived)]):
            yield "coverage-floor", was.entry, "the coverage floor is removed"


def added(old: list[TestRun], new: list[TestRun]) -> list[TestRun]:
    known = {(run.owner, run.signature) for run in old}
    return [run for run in new if (run.owner, run.signature) not in known]
