"""The cmdlets that list, read, write, move or remove files, and those that stand between them in a pipeline."""

from __future__ import annotations

import os
from collections.abc import Iterator
from itertools import chain

from hookpack.model import Command
from hookpack.shell import spelling
from hookpack.shell.programs import Options, builtins, files
from hookpack.shell.tree import UNKNOWN
from hookpack.system import globs

from . import values
from .values import Block, Item, joined

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .session import Arguments, Session, Stream
    from .values import Value

# The method that follows it: its names, and the parameters that may be given by position.
CMDLETS = {
    "remove": ("remove-item ri rm rmdir rd del erase", "path"),
    "move": ("move-item mi mv move", "path destination"),
    "rename": ("rename-item rni ren", "path newname"),
    "copy": ("copy-item cpi cp copy", "path destination"),
    "new": ("new-item ni mkdir md", "path"),
    "content": ("set-content sc add-content ac clear-content clc set-item si", "path value"),
    "out": ("out-file tee-object tee", "filepath encoding"),
    "download": ("invoke-webrequest iwr invoke-restmethod irm", "uri"),
    "read": ("get-content gc cat type", "path"),
    "children": ("get-childitem gci ls dir", "path filter"),
    "items": ("get-item gi resolve-path rvpa convert-path get-location gl pwd", "path"),
    "exists": ("test-path", "path"),
    "join": ("join-path", "path childpath"),
    "enter": ("set-location sl cd chdir push-location pushd pop-location popd", "path"),
    "echo": ("write-output echo write", "inputobject"),
    "quiet": ("write-host write-warning write-verbose write-error out-null out-host select-string sls", "object"),
    "each": ("foreach-object foreach %", "process"),
    "where": ("where-object where ?", "filterscript value"),
    "select": ("select-object select sort-object sort", "property"),
    "evaluate": ("invoke-expression iex", "command"),
    "start": ("start-process saps start", "filepath argumentlist"),
}
METHODS = {name: method for method, (names, _) in CMDLETS.items() for name in names.split()}
VALUED = (
    "path literalpath lp pspath filter include exclude depth encoding erroraction ea errorvariable warningaction "
    "outvariable inputobject itemtype type value target outfile totalcount tail first last skip expandproperty "
    "pathtype workingdirectory parallel begin end"
)
SWITCHES = "recurse force file directory whatif append nonewline noclobber raw confirm passthru"
ALIASES = {"lp": "literalpath", "pspath": "literalpath", "type": "itemtype", "parallel": "process"}


def _full_name(short: str, known: list[str]) -> str:
    return short if short in known else next((name for name in known if name.startswith(short)), short)


def bind(arguments: Arguments, positional: list[str], valued: list[str], switches: list[str]) -> dict[str, Value]:
    """By parameter, whose name may be cut short. What no parameter takes is under ""."""
    given: dict[str, Value] = {}
    loose, awaited = [], ""
    for parameter, value in arguments:
        if parameter:
            name = _full_name(parameter[1:].lower(), switches + positional + valued)
            key = ALIASES.get(name, name)
            given[key] = ["True"] if value is None else value
            awaited = key if value is None and name in positional + valued else ""
        elif awaited:
            given[awaited], awaited = value or [], ""
        else:
            loose.append(value or [])
    taken = {*given, "path", "filepath"} if "literalpath" in given else set(given)
    free = [name for name in positional if name not in taken]
    return {**given, **dict(zip(free, loose)), "": list(chain(*loose[len(free) :]))}


class Cmdlet:
    def __init__(self, session: Session, name: str, given: dict[str, Value], feed: Stream | None) -> None:
        self._session, self._name, self._given, self._feed = session, name, given, feed
        self._shell = session.shell.fork()  # it may have moved on by the time the output is asked for
        self._disk = self._shell.disk

    def _get(self, name: str) -> Value:
        return self._given.get(name, [])

    def _paths(self, default: Stream = ()) -> list[str]:
        """Cmdlets expand wildcards themselves, whatever the quotes."""
        named = self._get("path") + self._get("filepath") + self._get("")
        if not named and "literalpath" not in self._given:
            named = list(default)
        found = self._shell.paths(self._get("literalpath"))
        for name in named:
            wild = not isinstance(name, Item) and UNKNOWN not in name and any(char in name for char in "*?[")
            path = os.path.expanduser(spelling.path(name, self._shell.cwd))
            found += self._shell.paths(self._disk.glob(path, self._shell.cwd) if wild else [path])
        return found

    def _is_wanted(self, path: str) -> bool:
        name = os.path.basename(os.path.normpath(path)).lower()
        keeps = [self._get("filter") or ["*"], self._get("include") or ["*"], self._get("exclude")]
        matches = [any(globs.name_matches(pattern.lower(), name) for pattern in patterns) for patterns in keeps]
        return matches == [True, True, False]

    def _subjects(self) -> list[str]:
        """What a cmdlet that changes items is to act on."""
        paths = self._paths(self._feed or ())
        if self._get("recurse") and (self._get("filter") or self._get("include") or self._get("exclude")):
            paths = [
                path
                for top in paths
                for path, _, folder in self._disk.walk(top)
                if not (folder and self._get("exclude"))
            ]
        return list(filter(self._is_wanted, paths))

    def _for(self, name: str, path: str) -> str:
        """A parameter's value, which a script block may give for each item."""
        value = self._get(name)
        if value and isinstance(value[0], Block):
            return joined(self._session.each("_", [self._item(path)], value[0].body))
        return joined(value) or "."

    def _item(self, path: str) -> Item:
        return values.item(path, is_folder=self._disk.is_folder(path))

    def _write(self, paths: list[str], text: str, *, append: bool = False) -> None:
        for path in paths:
            self._disk.write(path, text + UNKNOWN if self._shell.call.misled else text, append=append)

    def remove(self) -> None:
        for name in self._get("path"):
            if name.lower().startswith("env:"):
                self._session.set(name, [])
        for path in self._subjects():
            self._disk.remove(path)

    def move(self) -> None:
        for path in self._subjects():
            files.move(self._shell, Options(["--", path, self._for("destination", path)]))

    def rename(self) -> None:
        for path in self._subjects():
            targets = self._disk.paths(self._for("newname", path), os.path.dirname(os.path.normpath(path)))
            self._disk.move(path, targets[0] if targets else os.devnull)

    def copy(self) -> None:
        for path in self._subjects():
            files.copy(self._shell, Options(["--", path, self._for("destination", path)]))

    def _text(self, name: str) -> str:
        lines = self._given.get(name, self._feed or ())
        end = "" if self._get("nonewline") or METHODS[self._name] == "new" else "\n"
        return joined([line + end for line in lines], "")

    def new(self) -> None:
        kind = "directory" if self._name in ("mkdir", "md") else joined(self._get("itemtype")).lower() or "file"
        for folder in self._paths(["."]):
            path = os.path.join(folder, *self._get("name")[:1])
            if "directory".startswith(kind):
                self._disk.make_folder(path)
            elif self._get("force") or not self._disk.exists(path):
                self._write([path], self._text("value") if "file".startswith(kind) else UNKNOWN)

    def content(self) -> None:
        variables = [name for name in self._get("path") if name.lower().startswith("env:")]
        for name in variables:
            self._session.set(name.replace("\\", ""), self._get("value"))
        feeds_paths = self._name in ("clear-content", "clc")
        text = "" if feeds_paths else self._text("value")
        paths = [] if variables else self._paths(self._feed or () if feeds_paths or "value" in self._given else ())
        self._write(list(filter(self._is_wanted, paths)), text, append=self._name in ("add-content", "ac"))

    def out(self) -> Stream:
        self._feed = list(self._feed or ())
        paths = [path for path in self._paths() if not (self._get("noclobber") and self._disk.exists(path))]
        self._write(paths, self._text("inputobject"), append=bool(self._get("append")))
        return self._feed if self._name.startswith("tee") else ()

    def download(self) -> Stream:
        self._write(self._shell.paths(self._get("outfile")), UNKNOWN)
        return [UNKNOWN]

    def read(self) -> Stream:
        texts = [self._disk.read(path) for path in self._paths(self._feed or ())] or [UNKNOWN]
        lines = [line for text in texts if text for line in text.replace("\r\n", "\n").removesuffix("\n").split("\n")]
        whole = set(self._given) <= {"", "path", "literalpath", "raw", "encoding", "erroraction", "ea"}
        return (texts if self._get("raw") else lines) if whole else self._session.roughly(lines)

    def children(self) -> Iterator[str]:
        depth, named = joined(self._get("depth")), self._get("path")
        deepest = int(depth) + 1 if depth.isdecimal() and len(depth) < 9 else 10**6 if self._get("recurse") else 1
        leaf = joined(named).replace("\\", "/").rpartition("/")[2]
        if deepest == 1 and "*" in joined(named):
            deepest = 0  # a wildcard names the items themselves
        elif len(named) == 1 and "*" in leaf:
            self._given = {"filter": [leaf], **self._given, "path": [named[0].removesuffix(leaf) + "."]}
        for top in self._paths(self._feed or ["."]):
            yield from self._below(top, deepest)

    def _below(self, top: str, deepest: int) -> Iterator[str]:
        for path, level, is_folder in self._disk.walk(top, deepest):
            left_out = (is_folder and deepest and not level) or self._get("file" if is_folder else "directory")
            if not left_out and self._is_wanted(path) and (self._get("force") or not path.endswith("/.git")):
                yield os.path.relpath(path, top) if self._get("name") else values.item(path, is_folder=is_folder)

    def items(self) -> Stream:
        return [self._item(path) for path in self._paths(self._feed or ["."])] or [UNKNOWN]

    def exists(self) -> Stream:
        flag = {"l": "-f", "c": "-d"}.get(joined(self._get("pathtype"))[:1].lower(), "-e")
        paths = self._paths()
        return values.boolean(builtins.test(self._shell, [flag, *paths]) if paths else None)

    def join(self) -> Stream:
        return ["/".join([top, *self._get("childpath"), *self._get("")]) for top in self._get("path")]

    def enter(self) -> None:
        name = "popd" if self._name.startswith("pop") else "pushd" if self._name.startswith("push") else "cd"
        folder = [os.path.expanduser(path) for path in self._get("path") + self._get("literalpath")]
        self._session.status = self._session.shell.execute([name, "--", *folder[:1]], {})

    def echo(self) -> Stream:
        return self._get("inputobject") + self._get("") if "inputobject" in self._given else self._feed or ()

    def quiet(self) -> Stream:
        return [UNKNOWN] if self._name in ("select-string", "sls") else ()

    def each(self) -> Stream:
        output: Value = []
        items = list(self._feed or ())
        for step in self._get("begin") + self._get("process") + self._get("") + self._get("end"):
            output += (
                self._session.each("_", items, step.body) if isinstance(step, Block) else values.member(items, step)
            )
        return output

    def where(self) -> Iterator[str]:
        test = [*self._get("filterscript"), *self._get("property"), UNKNOWN][0]
        operators = [name for name in self._given if name not in ("", "filterscript", "property", "value")]
        for text in self._feed or ():
            if isinstance(test, Block):
                result = self._session.each("_", [text], test.body)
            else:
                result = values.member([text], test)
                for name in operators[:1]:
                    result = values.operate(f"-{name}", result, self._get("value"))
            if (holds := values.truth(result)) is not False:
                yield from [text] if holds else self._session.roughly([text])

    def select(self) -> Stream:
        names, feed = self._get("expandproperty"), self._feed or ()
        return self._session.roughly(values.member(list(feed), names[0]) if names else feed)

    def evaluate(self) -> None:
        self._session.source(joined(self._get("command") or list(self._feed or ()), "\n"))

    def start(self) -> None:
        words = [word.strip("\"'") for word in joined(self._get("argumentlist")).split()]
        self._session.program(joined(self._get("filepath")), [("", words)], None)


def run(session: Session, name: str, arguments: Arguments, feed: Stream | None) -> Stream:
    shell, method = session.shell, METHODS[name]
    valued, switches = {"where": ("property", ""), "new": (f"{VALUED} name", SWITCHES)}.get(method, (VALUED, SWITCHES))
    given = bind(arguments, CMDLETS[method][1].split(), valued.split(), switches.split())
    words = [str(word) for parameter, value in arguments for word in [parameter, *(value or ())] if word]
    shell.call.run.commands.append(Command([name, *words], shell.cwd, dict(shell.exported), shell.disk.span[0]))
    shell.disk.program = name.title() if "-" in name else name
    return () if given.get("whatif") else getattr(Cmdlet(session, name, given, feed), method)() or ()
