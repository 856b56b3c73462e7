"""The settings of a change's files before and after, and which of them ask less."""

from __future__ import annotations

from hookpack.code.test_config import patterns
from hookpack.code.test_config.roles import Excludes, Filter, Floor, Includes, Members, plain
from hookpack.system import globs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from hookpack.code.test_config.formats.document import Document, Entry, Path
    from hookpack.code.test_config.roles import Setting
    from hookpack.code.test_config.tools import Tool

    Key = tuple[Setting, Path]
    Moves = dict[Setting, dict[str, list[str]]]  # the items, by the last name of their key

ABOUT_SOURCE = ("lint-settings", "lint-rule-off", "lint-step", "coverage-omit")
INHERITS = ("extends", "extend", "includes", "inherit_from", "references")


def _above(names: Path) -> str:
    return plain("/".join(names[:-1])) + "/"


def _fits(setting: Setting, key: list[str], names: Path) -> bool:
    end = names[-len(key) :]
    if len(end) < len(key) or not all(map(globs.name_matches, key, map(plain, end))):
        return False
    above = _above(names)
    outside = any(word in above for word in setting.outside)
    return not outside and (not setting.under or any(word in above for word in setting.under))


def _is_coverage_floor(setting: Setting) -> bool:
    return isinstance(setting, Floor) and setting.rule == "coverage-floor"


class Settings:
    """Those of one file on one side."""

    def __init__(self, rel: str, document: Document, tools: list[Tool]) -> None:
        self.folder, _, self.name = rel.rpartition("/")
        self.found: dict[Key, tuple[Entry, list[str]]] = {}
        self.parts: set[str] = set()
        self.tables = {plain(self.name)}
        self.inherits = [item for key in INHERITS for item in document.items(key)]
        self.exists = bool(document.text.strip())
        for tool in tools:
            self._collect(document, tool)

    def _collect(self, document: Document, tool: Tool) -> None:
        by_key: dict[str, list[tuple[Setting, list[str]]]] = {}
        for setting in tool.settings:
            for key in setting.keys:
                by_key.setdefault("*" if "*" in key[-1] else key[-1], []).append((setting, key))
        for entry in tool.view(document) if by_key else ():
            names = (self.name, *entry.names)
            self.parts.update(part for part in names if part[:1] == "@")
            self.tables.add(_above(names if entry.value else (*names, "")))
            for setting, key in by_key.get(plain(names[-1]), []) + by_key.get("*", []) if entry.value else ():
                if _fits(setting, key, names) and (items := setting.items(entry.value)):
                    self.found.setdefault((setting, names[1:]), (entry, []))[1].extend(items)

    def items(self, key: Key) -> list[str]:
        return self.found[key][1] if key in self.found else []

    def forget(self, new: Settings, is_gone: Callable[[str], bool]) -> None:
        """Drop what `new` no longer has, where it is about files that are gone."""
        for key, (_, items) in list(self.found.items()):
            kept = set(new.items(key))
            if not kept and any("/" in name and is_gone(name) for name in key[1]):
                del self.found[key]
            elif isinstance(key[0], (Includes, Members)):
                items[:] = [item for item in items if item in kept or not is_gone(item)]

    def has_part(self, path: Path) -> bool:
        return all(part in self.parts for part in path[:-1] if part[:1] == "@" and "/" not in part)

    def knows(self, setting: Setting, path: Path) -> bool:
        """Whether there was a check for the setting to weaken: a new linter, task or profile may start as it likes."""
        if setting.always or setting.rule not in ABOUT_SOURCE:
            return self.has_part(path)
        is_set_up = any(word in table for table in self.tables for word in setting.under or [""])
        return is_set_up and self.exists and self.has_part(path)


def _moves(pairs: list[tuple[Settings, Settings]]) -> Moves:
    """What the first of each pair has, in a place where the second has nothing."""
    moves: Moves = {}
    for here, there in pairs:
        for key, (_, items) in here.found.items():
            kept = set(there.items(key))
            if not kept or isinstance(key[0], Members):
                moved = [item for item in items if item not in kept]
                moves.setdefault(key[0], {}).setdefault(plain(key[1][-1]), []).extend(moved)
    return moves


def _moved(moves: Moves, key: Key) -> list[str]:
    """Only a list may also change its name on the way."""
    by_name = moves.get(key[0], {})
    renamed = [item for items in by_name.values() for item in items] if key[0].is_list else []
    return by_name.get(plain(key[1][-1])) or renamed


class Comparison:
    """A setting that leaves one place and comes to another, in any file of the change, has moved.

    So has one that a file `around` the change holds too, in the same folder or at the top.
    """

    def __init__(self, files: list[tuple[Settings, Settings]], around: list[Settings]) -> None:
        self.around = around
        self.left, self.came = _moves(files), _moves([(new, old) for old, new in files])
        self.floors: list[float] = []  # those that the change adds, also on a command line
        self.picked: list[str] = []  # the tests that a new task, project or run takes on
        for old, new in files:
            for (setting, path), (_, items) in new.found.items():
                if isinstance(setting, Floor) and _is_coverage_floor(setting) and (setting, path) not in old.found:
                    self.floors += setting.numbers(items)
                elif isinstance(setting, (Includes, Filter)) and not (old.exists and old.has_part(path)):
                    self.picked += items

    def weakenings(self, old: Settings, new: Settings) -> Iterator[tuple[str, Entry, str]]:
        """The rule, the entry (of the old file if it is gone), and what happened."""
        for key, (entry, _) in {**old.found, **new.found}.items():
            setting, path = key
            was, now = old.items(key), new.items(key)
            if not old.knows(*key):  # it may start as it likes, short of leaving out all that it is for
                was, now = [], list(filter(patterns.names_all_source, now if isinstance(setting, Excludes) else []))
            if was == now or (not now and self._may_go(key, old, new)):
                continue
            was = was or _moved(self.left, key) or self._beside(new, key)
            if isinstance(setting, Members) or not now:
                now = now + _moved(self.came, key) or self._beside(new, key)
            if isinstance(setting, Excludes) and setting.rule == "selection":
                now = [item for item in now if not any(patterns.alike(item, other) for other in self.picked[:100])]
            if message := setting.weaker(new.name if path == ("lines",) else path[-1], was, now):
                yield setting.rule, entry, message

    def _beside(self, file: Settings, key: Key) -> list[str]:
        return [
            item
            for other in self.around
            for (setting, path), (_, items) in other.found.items()
            if other.folder in (file.folder, "") and setting is key[0] and plain(path[-1]) == plain(key[1][-1])
            for item in items
        ]

    def _may_go(self, key: Key, old: Settings, new: Settings) -> bool:
        setting = key[0]
        if isinstance(setting, Floor) and _is_coverage_floor(setting):
            return max(self.floors, default=-1) >= max(setting.numbers(old.items(key)), default=0)
        return not new.exists or new.inherits != old.inherits or not new.knows(*key)
