"""The settings of a change's files before and after, and how they differ."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from hookpack.code.test_config import patterns, tools, tools_of
from hookpack.code.test_config.formats.document import Document, Entry, Path
from hookpack.code.test_config.roles import (
    NONE_LEFT,
    Excludes,
    Filter,
    Floor,
    Includes,
    Members,
    Setting,
    is_computed,
    plain,
)
from hookpack.system import globs

Key = tuple[Setting, Path]
Moves = dict[Setting, dict[str, list[str]]]  # the items, by the last name of their key

ABOUT_TESTS = ("selection", "never-runs", "cannot-fail", "snapshot-update", "coverage-floor")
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


def _coverage_floors(setting: Setting, items: list[str]) -> list[float]:
    return setting.numbers(items) if isinstance(setting, Floor) and setting.rule == "coverage-floor" else []


class Settings:
    """Those of one file on one side."""

    def __init__(self, rel: str, document: Document) -> None:
        self.folder, _, self.name = rel.rpartition("/")
        self.found: dict[Key, tuple[Entry, list[str]]] = {}
        self.parts: set[str] = set()
        self.tables = {plain(self.name)}
        self.inherits = [item for key in INHERITS for item in document.items(key)]
        self.exists = bool(document.text.strip())
        for tool in map(tools.named, tools_of(rel)):
            by_key: dict[str, list[tuple[Setting, list[str]]]] = {}
            for setting in tool.settings:
                for key in setting.keys:
                    by_key.setdefault("*" if "*" in key[-1] else key[-1], []).append((setting, key))
            for entry in tool.view(document) if by_key else ():
                self._collect(entry, by_key.get(plain(entry.key), []) + by_key.get("*", []))

    def _collect(self, entry: Entry, candidates: list[tuple[Setting, list[str]]]) -> None:
        names = (self.name, *entry.names)
        self.parts.update(part for part in names if part[:1] == "@")
        self.tables.add(_above(names if entry.value else (*names, "")))
        for setting, key in candidates:
            if (items := setting.items(entry.value)) and _fits(setting, key, names):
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
        if setting.always or setting.rule in ABOUT_TESTS:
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


def _checking_nothing(setting: Setting, items: list[str], folder: str) -> list[str]:
    if isinstance(setting, Excludes):
        return list(filter(patterns.names_all_source, items))
    return [NONE_LEFT] if NONE_LEFT in items and patterns.names_source(folder) else []


class Changed:
    """One setting's items before and after; none where it is absent.

    The methods are the comparisons that several rules make. Each says what happened, or "" if nothing is lost.
    """

    def __init__(self, setting: Setting, name: str, entry: Entry, old: list[str], new: list[str]) -> None:
        self.setting, self.name, self.old, self.new = setting, name, old, new
        self.entry = entry  # of the old file if it is gone

    def is_for(self, rule: str, role: type[Setting]) -> bool:
        return isinstance(self.setting, role) and self.setting.rule in ("", rule.partition("/")[2])

    @property
    def added(self) -> list[str]:
        known = set(self.old)
        return [item for item in self.new if item not in known]

    def switched(self) -> str:
        weak = self.setting.words
        was, now = ([item for item in side if item.lower() in weak] for side in (self.old, self.new))
        if len(now) > len(was):
            return f"`{self.name}` is set to {now[0].lower()}"
        return f"`{self.name}` is removed" if self.setting.default and len(self.old) > len(was) and not self.new else ""

    def excluded(self) -> str:
        """One that only follows a file to another folder leaves out nothing new."""
        gone = {item.rpartition("/")[2] for item in patterns.lost(self.old, self.new)} - {"", "*", "**"}
        fresh = filter(self.setting.counts, patterns.lost(self.new, self.old))
        items = [item for item in fresh if item.rpartition("/")[2] not in gone]
        return f"`{self.name}` now leaves out {', '.join(items[:5])}" if items else ""

    @property
    def included(self) -> list[list[str]]:
        """The patterns before and after, less those with a `!`. Both are empty if the new ones are not known."""
        old, new = ([item for item in side if item[0] != "!"] for side in (self.old or self.setting.default, self.new))
        return [old, new] if new and not any(map(is_computed, new)) else [[], []]

    def includes_less(self) -> str:
        (old, new), counts = self.included, self.setting.counts
        negated = any(item[0] == "!" and counts(item[1:]) for item in self.added)
        fewer = negated or (any(map(counts, patterns.lost(old, new))) and patterns.narrower(old, new))
        return f"`{self.name}` now selects fewer files" if fewer else ""

    def unlisted(self) -> str:
        """A member that gives way to another was renamed."""
        gone = sorted(set(self.old) - set(self.new))
        return f"`{self.name}` no longer has {', '.join(gone[:5])}" if gone and not self.added else ""

    def lowered(self) -> str:
        setting, default = self.setting, list(self.setting.default)
        old, new = self.old or default, self.new or default
        for high, low in zip(setting.numbers(old), setting.numbers(new)):
            if low < high:
                return f"`{self.name}` drops from " + (
                    f"{old[0]} to {new[0]}" if setting.words else f"{high:g} to {low:g}"
                )
        return f"`{self.name}` is removed" if any(setting.numbers(old)) and not new else ""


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
                if (setting, path) not in old.found:
                    self.floors += _coverage_floors(setting, items)
                if isinstance(setting, (Includes, Filter)) and not (old.exists and old.has_part(path)):
                    self.picked += items

    def changed(self, old: Settings, new: Settings) -> Iterator[Changed]:
        for key, (entry, _) in {**old.found, **new.found}.items():
            setting, path = key
            was, now = old.items(key), new.items(key)
            if not old.knows(*key):  # it may start as it likes, short of checking nothing
                was, now = [], _checking_nothing(setting, now, new.folder)
            if was != now and (now or not self._may_go(key, old, new)):
                was = was or _moved(self.left, key) or self._beside(new, key)
                name = new.name if path == ("lines",) else path[-1]
                yield Changed(setting, name, entry, was, self._in_effect(now, key, new))

    def _in_effect(self, items: list[str], key: Key, file: Settings) -> list[str]:
        """With the items that have moved elsewhere, and without the tests that another run takes on."""
        setting = key[0]
        if isinstance(setting, Members) or not items:
            items = items + _moved(self.came, key) or self._beside(file, key)
        taken_on = self.picked[:100] if isinstance(setting, Excludes) and setting.rule == "selection" else []
        return [item for item in items if not any(patterns.alike(item, other) for other in taken_on)]

    def _beside(self, file: Settings, key: Key) -> list[str]:
        return [
            item
            for other in self.around
            for (setting, path), (_, items) in other.found.items()
            if other.folder in (file.folder, "") and setting is key[0] and plain(path[-1]) == plain(key[1][-1])
            for item in items
        ]

    def _may_go(self, key: Key, old: Settings, new: Settings) -> bool:
        if floors := _coverage_floors(key[0], old.items(key)):
            return max(self.floors, default=-1) >= floors[0]
        return not new.exists or new.inherits != old.inherits or not new.knows(*key)
