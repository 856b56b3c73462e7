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
OPTION_KEYS = {"addopts": "pytest", "PYTEST_ADDOPTS": "pytest", "GOFLAGS": "go test"}
TOLERATES = ("continue-on-error", "allow_failure", "continueOnError", "ignore_error")
RUNNERS = (
    "pytest",
    "py.test",
    "unittest",
    "jest",
    "vitest",
    "mocha",
    "tox",
    "nox",
    "gotestsum",
    "nextest",
    "Invoke-Pester",
    "ctest",
)
DRIVERS = (
    "go",
    "richgo",
    "gotest",
    "cargo",
    "npm",
    "yarn",
    "pnpm",
    "bun",
    "deno",
    "node",
    "make",
    "just",
    "mvn",
    "mvnw",
    "gradle",
    "gradlew",
    "playwright",
    "hatch",
)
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
        self.targets: list[str] = []
        self.filters: set[str] = set()
        self.floor = 0.0
        self.cannot_fail = False
        pending = args[::-1]
        while pending:
            self._read(pending.pop(), pending)

    def _read(self, arg: str, pending: list[str]) -> None:
        name, equals, value = arg.partition("=")
        if name[:2] in ("-k", "-m") and self.runner == "pytest" and len(name) > 2:
            name, equals, value = arg[:2], "=", arg[2:]
        filters = name in VALUED_FILTERS.split() or (name == "-p" and self.runner == "cargo")
        if (filters or name in FLOORS or name in VALUED.split()) and not equals and pending and pending[-1][:1] != "-":
            value = pending.pop()
        if name in FLOORS:
            self.floor = float(value) if value.replace(".", "", 1).isdecimal() else float("nan")
        elif (
            filters and "$" not in value and selection.names_tests(value) and (name, self.runner) != ("-t", "unittest")
        ):
            self.filters.add(f"{name} {value}")
        elif name in PLAIN_FILTERS.split() and value != "false":
            self.filters.add(name)
        elif (
            arg[:1] not in "-$"
            and "=" not in arg
            and self.runner in ("cargo", "nextest")
            and arg != "run"
            and "$" not in arg
        ):
            self.filters.add(arg)
        elif (
            arg[:1] != "-" and "$" not in arg and "{" not in arg and any(sign in arg for sign in ("test", "spec", "/"))
        ):
            self.targets.append(arg)

    def weaker(self, old: TestRun) -> tuple[str, str] | None:
        """The rule by which it asks less than `old`, and how."""
        if self.cannot_fail and not old.cannot_fail:
            return "cannot-fail", "can no longer fail"
        if self.runner != old.runner:
            return None
        if self.filters - old.filters:
            return "selection", f"is narrowed by `{min(self.filters - old.filters)}`"
        partial = (
            selection.narrower(old.targets, self.targets)
            if old.targets
            else all(map(selection.is_partial, self.targets))
        )
        if self.targets and partial:
            return "selection", f"is narrowed to {' '.join(self.targets)}"
        cut = f"has its coverage floor cut from {old.floor:g} to {self.floor:g}"
        return ("coverage-floor", cut) if self.floor < old.floor else None


def _is_goal(word: str) -> bool:
    return (
        word.lstrip("-").startswith("test") or (word.endswith(("test", "tests")) and word[0] != "-") or word == "verify"
    )


def _recognise(entry: Entry, words: list[str]) -> TestRun | None:
    names = [word.rpartition("/")[2] for word in words]
    for at, name in enumerate(names):
        if name in ("echo", "printf", "install", "add", "rm", "which", "--version"):
            return None
        if name in RUNNERS and words[at - 1] != "--with":
            return TestRun(entry, name.replace("py.test", "pytest"), words[at + 1 :])
        goals = [index for index, word in enumerate(names[at : at + 5]) if _is_goal(word)]
        if (name in DRIVERS or name == "$") and goals:
            return TestRun(entry, name, words[at + goals[0] + 1 :])
    return TestRun(entry, "coverage", words) if any(word.startswith(FLOORS) for word in words) else None


def _steps(node: Node, joint: str = "") -> Iterator[tuple[str, list[str]]]:
    """Each simple command in order, with the `&&` or `||` before it."""
    if node.kind == "simple":
        yield (joint, ["".join(part.text if part.kind == "text" else "$" for part in word) for word in node.words])
    for index, body in enumerate(node.bodies):
        yield from _steps(body, body.joint or (joint if not index else "|" if node.kind == "pipe" else ""))


def _masked(later: list[tuple[str, list[str]]], *, stops_at_failure: bool) -> bool:
    """Whether what follows a command hides its failure."""
    if any(words[:1] == ["false"] or (words[:1] == ["exit"] and words[1:] != ["0"]) for _, words in later):
        return False
    chain = next((joint for joint, _ in later if joint != "|"), "")
    return chain == "||" or (
        not stops_at_failure and any(not joint and words in (["true"], ["exit", "0"]) for joint, words in later)
    )


def _script(entry: Entry, variables: dict[str, str]) -> str:
    if entry.key in OPTION_KEYS:
        words = [repr(item) if " " in item and item[0] != "-" else item for item in entry.items]
        return " ".join([OPTION_KEYS[entry.key], *words])
    if entry.key == "needs":
        return (
            "\n".join(f"make {name}" for name in entry.value.split())
            if variables.get("") and entry.path[0] != ".PHONY"
            else ""
        )
    script = (
        entry.value if entry.key in COMMAND_KEYS or "scripts" in entry.path[-2:-1] or entry.path[0] == "alias" else ""
    )
    for name, value in variables.items() if "$" in script else ():
        script = script.replace(f"$({name})", value).replace("${" + name + "}", value)[:100_000]
    return script


def find(document: Document, form: str) -> list[TestRun]:
    variables = {"": " ", "MAKE": "make"} if form == "make" else {}
    variables.update({entry.key: entry.value for entry in document.entries if form == "make" and len(entry.path) == 1})
    lenient = {
        entry.path[:-1]
        for entry in document.entries
        if (entry.key in TOLERATES and entry.value == "true")
        or (entry.key == "if" and entry.value.strip("${} ").partition(" &&")[0] in ("false", "0"))
        or (entry.key, entry.value) in (("when", "never"), ("when", "manual"))
    }
    found = []
    for entry in document.entries:
        script = _script(entry, variables) if entry.path else ""
        excused = any(entry.path[:depth] in lenient for depth in range(len(entry.path)))
        for text in script.split("\n") if form == "ini" else [script]:
            dashed = form in ("make", "ini") and text.lstrip("@+").startswith("-")
            steps = (
                list(_steps(Parser(text.lstrip("@+- ")).script()))
                if any(word in text for word in ("test", "ox", "mocha", "jest", "verify", "fail-under", "Pester"))
                else []
            )
            strict = form == "yaml" and not any(words[:2] == ["set", "+e"] for _, words in steps)
            for at, (_, words) in enumerate(steps[:1000]):
                if run := _recognise(entry, words):
                    unchecked = form == "yaml" and not strict and at < len(steps) - 1 and "$?" not in text
                    run.cannot_fail = (
                        dashed or excused or unchecked or _masked(steps[at + 1 : at + 20], stops_at_failure=strict)
                    )
                    found.append(run)
    return found


def _signature(run: TestRun) -> tuple[object, ...]:
    return run.runner, sorted(run.targets), sorted(run.filters), str(run.floor), run.cannot_fail


def weakenings(
    old: list[TestRun], new: list[TestRun], arrived: list[TestRun], departed: list[TestRun]
) -> Iterator[Weakening]:
    """`arrived` and `departed` are the runs that the whole change adds and removes, in any file."""
    options = [run for run in new if run.entry.key in OPTION_KEYS]
    for run in options:
        known = [was for was in old + departed if was.entry.key in OPTION_KEYS and was.runner == run.runner]
        if how := run.weaker(known[0] if known else TestRun(run.entry, run.runner, [])):
            yield how[0], run.entry, f"`{run.entry.key}` {how[1]}"
    fresh = [run for run in arrived if run.entry.key not in OPTION_KEYS]
    for was in old:
        if was.entry.key in OPTION_KEYS:
            if was.floor and not options and not any(run.floor >= was.floor for run in arrived):
                yield "coverage-floor", was.entry, "the coverage floor is removed"
            continue
        own = [run for run in new if run.owner == was.owner]
        rivals = [run for run in own or new if run.runner == was.runner and (own or was.entry.path[0] == "jobs")]
        if (
            was.cannot_fail
            or "-DskipTests" in was.filters
            or any(not run.weaker(was) and (run in fresh or _signature(run) == _signature(was)) for run in rivals)
        ):
            continue
        heirs = [run for run in rivals if run in fresh] or [run for run in own if run in fresh] or fresh
        if not heirs:
            yield "removed-step", was.entry, f"the step that runs `{was.runner}` is removed"
        elif all(run.weaker(was) for run in heirs) and (how := heirs[0].weaker(was)):
            yield (
                how[0],
                heirs[0].entry if heirs[0] in new else was.entry,
                f"the `{heirs[0].runner}` run {how[1]}",
            )


def added(old: list[TestRun], new: list[TestRun]) -> list[TestRun]:
    known = {repr((run.owner, _signature(run))) for run in old}
    return [run for run in new if repr((run.owner, _signature(run))) not in known]
