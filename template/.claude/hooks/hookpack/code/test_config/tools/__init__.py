"""One module for each tool, or family of alike tools: its settings, the scripts in its files, and its command line."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import accumulate

from hookpack.code.test_config import FILES, patterns, tools_of
from hookpack.code.test_config.formats.document import Document, Entry, Path
from hookpack.code.test_config.roles import Setting
from hookpack.system import load


class Script:
    """Shell text in a file, and what the file says about running it.

    `kind` is "job" in CI, "hook" for git's, "task" for one that is run by its name, "file" for a whole script,
    and "options" for arguments that every run of a program gets.
    """

    def __init__(self, kind: str, entry: Entry, owner: Path, text: str | None = None, *, shell: str = "") -> None:
        self.kind = kind
        self.entry = entry
        self.owner = owner  # its job, task or target
        self.text = entry.value if text is None else text
        self.shell = shell  # the options that its shell starts with, such as "-eo pipefail"
        self.folder = ""
        self.tolerated = False  # its failure is ignored
        self.never = ""  # why it checks no change
        self.condition = ""  # what it takes for it to run
        self.environment: dict[str, str] = {}

    @property
    def name(self) -> str:
        return self.owner[-1] if self.owner else ""


def options(entry: Entry, program: str, *, listed: bool = False) -> Script:
    """Arguments that every run gets. Where they are `listed`, an item with spaces may be one argument."""
    words = [repr(item) if listed and " " in item and item[0] != "-" else item for item in entry.items]
    return Script("options", entry, (), " ".join([program, *words]))


def for_source(document: Document, key: str) -> Iterator[Entry]:
    """The entries, less those of each list item whose `key` says that it is about tests or tooling alone."""

    @cache
    def is_elsewhere(item: Path) -> bool:
        return item[-1][:1] == "#" and not any(map(patterns.names_source, document.items(*item, key) or ["*"]))

    return (
        entry for entry in document.entries if not any(map(is_elsewhere, accumulate((name,) for name in entry.path)))
    )


class Program:
    """How to read a command line. Each field is words with spaces between them."""

    def __init__(self, kind: str = "test", operands: str = "paths", **fields: str) -> None:
        def words(name: str) -> list[str]:
            return fields.pop(name, "").split()

        self.kind = kind  # "test" or "lint"; "" where a subcommand or task says which
        self.operands = operands  # "paths", "names" of tests, "either", a "task", "tasks", or "" where they say nothing
        self.tests = words("tests")  # the subcommands or tasks that test
        self.lints = words("lints")
        self.idle = words("idle")  # the subcommands that check nothing
        self.default = words("default")  # the tasks that it runs if it is given none
        self.flags = words("flags")  # other options with no value, where a name of a test may follow
        self.picks = words("picks")  # options whose value picks tests
        self.bans = words("bans")  # options whose value is left out
        self.drops = words("drops")  # options whose value is a task that is not run
        self.omits = words("omits")  # options whose value is left out of a coverage count
        self.narrows = words("narrows")  # flags that run fewer
        self.widens = words("widens")  # flags that run more
        self.skips = words("skips")  # flags that run none
        self.tolerates = words("tolerates")  # flags that make a failure pass
        self.updates = words("updates")  # flags that rewrite snapshots
        self.floors = words("floors")
        self.ceilings = words("ceilings")  # options whose value is how many warnings may pass
        self.folders = words("folders")
        self.sessions = words("sessions")  # options whose value's name says what is run
        self.variables = words("variables")  # of the environment, that hold more arguments
        self.valued = {*words("valued"), *self.picks, *self.bans, *self.drops, *self.omits, *self.floors}
        self.valued |= {*self.ceilings, *self.folders, *self.sessions}
        if fields:
            raise TypeError(f"unknown fields: {sorted(fields)}")


class Tool:
    def __init__(
        self,
        settings: Iterable[Setting] = (),
        programs: dict[str, Program] | None = None,
        scripts: Callable[[Document, str], Iterable[Script]] = lambda document, rel: (),
        view: Callable[[Document], Iterable[Entry]] = lambda document: document.entries,
    ) -> None:
        self.settings = list(settings)
        self.programs = {name: program for names, program in (programs or {}).items() for name in names.split()}
        self.scripts = scripts
        # The entries as its settings name them. A name that starts with "@" is a part that may itself be new.
        self.view = view


def named(name: str) -> Tool:
    tool: Tool = load(f"code.test_config.tools.{name}").TOOL
    return tool


def scripts_in(rel: str, document: Document) -> list[Script]:
    return [script for name in tools_of(rel) for script in named(name).scripts(document, rel)]


@cache
def _programs() -> dict[str, Program]:
    """Of every tool, since a command may stand in any file."""
    names = {name for row in FILES.values() for name in row.split()[1:]}
    return {name: found for tool in map(named, names) for name, found in tool.programs.items()}


def program(name: str) -> Program | None:
    return _programs().get(name)
