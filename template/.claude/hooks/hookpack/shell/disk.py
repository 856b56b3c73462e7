"""The file system as the command has left it so far, and the record of what it did."""

from __future__ import annotations

import os

from hookpack.model import Effect
from hookpack.system import globs

from . import spelling
from .tree import UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.system.workspace import Place, Workspace

SMALL = 2**20  # a file's text is followed up to this size
BUDGET = 2**25  # and this much text in all


def _is_placed(name: str, cwd: str) -> bool:
    return 0 < len(name) <= 4096 and bool(cwd or os.path.isabs(name))


class Disk:
    """Paths here are absolute. The real disk is only read."""

    def __init__(self, workspace: Workspace, effects: list[Effect]) -> None:
        self.workspace = workspace
        self.effects = effects
        self.program = ""  # what is running now, and on which lines
        self.span = (1, 1)
        self.budget = BUDGET
        self.emptied: list[str] = []  # by the redirections of the commands that are running
        self.stale = False  # git may have changed any file
        self._made: dict[str, str] = {}  # files, with as much of their text as is known
        self._suspects: set[str] = set()  # the names of files that an unknown program may have changed
        self._stretch = 0  # counts up at each branch, and at each program that is not followed
        self._stretches: dict[str, int] = {}  # in which each file was first changed
        self._folders: set[str] = set()
        self._names: dict[str, set[str]] = {}  # what was made in each folder
        self._gone: set[str] = set()
        self._origins: dict[str, str] = {}  # where a moved file or folder came from

    def _is_gone(self, path: str) -> bool:
        while self._gone and path not in self._gone and os.path.dirname(path) != path:
            path = os.path.dirname(path)
        return path in self._gone

    def exists(self, path: str) -> bool:
        path = os.path.normpath(path)
        return path in self._made or path in self._folders or (os.path.lexists(path) and not self._is_gone(path))

    def is_device(self, path: str) -> bool:
        """A project may itself lie under /dev/shm."""
        return path.startswith("/dev/") and not path.startswith(self.workspace.root + "/")

    def is_folder(self, path: str) -> bool:
        path = os.path.normpath(path)
        return path in self._folders or (os.path.isdir(path) and not self._is_gone(path))

    def names(self, folder: str) -> list[str]:
        folder = os.path.normpath(folder)
        try:
            names = {*os.listdir(folder), *self._names.get(folder, ())}
        except (OSError, ValueError):
            names = self._names.get(folder, set())
        return sorted(name for name in names if not self._gone or self.exists(os.path.join(folder, name)))

    def read(self, path: str) -> str:
        """With UNKNOWN in it, unless it is sure to be the text."""
        return self.read_to_edit(path) + (UNKNOWN if self.is_suspect(path) else "")

    def read_to_edit(self, path: str) -> str:
        """For an edit in place. What an unknown program did to the file is no part of it, and is left to the audit."""
        path = os.path.realpath(path)
        if path in map(os.path.realpath, self.emptied):
            return ""
        if self.budget <= 0:
            return UNKNOWN
        text = self._made[path] if path in self._made else self._stored(path)
        self.budget -= len(text)
        return text if self._is_sure(path) else text + UNKNOWN

    def _stored(self, path: str) -> str:
        if not (os.path.isfile(path) and os.path.getsize(path) <= SMALL and os.access(path, os.R_OK)):
            return UNKNOWN
        with open(path, "rb") as file:
            return file.read().decode("utf-8", "replace") + (UNKNOWN if self.stale or self._is_gone(path) else "")

    def _is_sure(self, path: str) -> bool:
        """Not once a branch or an unknown program has come after a change: the file may have had either state."""
        return self._stretches.get(path, self._stretch) == self._stretch

    def is_changed(self, path: str) -> bool:
        path = os.path.normpath(path)
        return path in self._made or path in self._folders or self._is_gone(path)

    def is_suspect(self, path: str) -> bool:
        return os.path.basename(path) in self._suspects

    def lose_track(self, *arguments: str) -> None:
        """At a branch, or a program that is not followed. That may use any file, and change those that it is given."""
        self._suspects.update(argument.rpartition("/")[2] for argument in arguments)
        self._stretch += 1

    def glob(self, pattern: str, cwd: str) -> list[str]:
        """Matches, spelt as the shell would. Only the project is searched to any depth."""
        pattern = spelling.path(pattern, cwd)
        found = [""] if _is_placed(pattern, cwd) and UNKNOWN not in pattern else []
        *folders, name = pattern.replace("[^", "[!").split("/")
        for piece in folders:
            found = [path for lead in found[:10_000] for path in self._folders_matching(lead, piece, cwd)]
        is_there = self.exists if name else self.is_folder
        paths = [path for lead in found[:10_000] for path in self._matching(lead, name, cwd)]
        return [path for path in paths if is_there(os.path.join(cwd, path))]

    def _matching(self, lead: str, piece: str, cwd: str) -> list[str]:
        if not any(char in piece for char in "*?["):
            return [lead + piece]
        names = self.names(os.path.join(cwd, lead))
        return [
            lead + name for name in names if (name[0] != "." or piece[0] == ".") and globs.name_matches(piece, name)
        ]

    def _folders_matching(self, lead: str, piece: str, cwd: str) -> list[str]:
        if piece != "**":
            return [f"{path}/" for path in self._matching(lead, piece, cwd)]
        top = spelling.join(cwd, lead)
        below = [path for path, _, is_folder in self.walk(top) if is_folder and "/." not in path[len(top) - 1 :]]
        return [spelling.join(lead + path[len(top) :], "") for path in below]

    def walk(self, top: str, deepest: int = 10**6) -> Iterator[tuple[str, int, bool]]:
        """Each path from `top` down, its depth, and whether it is a folder; not what no guard cares about."""
        from hookpack.code import scope

        pending = [(top, 0)] if self.exists(top) else []
        inside = bool(pending and self.workspace.root_of(os.path.realpath(top)))
        while pending:
            path, level = pending.pop()
            is_folder = self.is_folder(path) and not (level and os.path.islink(path))
            yield path, level, is_folder
            foreign = level and os.path.basename(path) in (".git", *scope.FOREIGN_FOLDERS)
            if is_folder and level < deepest and not foreign and (inside or self._leads_in(path)):
                pending += [(spelling.join(path, name), level + 1) for name in reversed(self.names(path))]

    def files(self, top: str) -> list[str]:
        return [path for path, _, is_folder in self.walk(top) if not is_folder]

    def _leads_in(self, folder: str) -> bool:
        real = os.path.realpath(folder)
        return self.workspace.root.startswith(real.rstrip(os.sep) + os.sep) or bool(self.workspace.root_of(real))

    def paths(self, argument: str, cwd: str) -> list[str]:
        """What an argument names. In `tests/test_$name.py`, the unknown part may be anything."""
        argument = spelling.path(argument, cwd)
        if not _is_placed(argument, cwd):
            return []
        if UNKNOWN not in argument:
            return [argument if argument.startswith("/dev/") else spelling.join(cwd, argument)]
        folder, _, name = argument.rpartition("/")
        if UNKNOWN in folder or not (folder and name.strip(UNKNOWN + "*./")):
            return []
        return [spelling.join(cwd, path) for path in self.glob(argument.replace(UNKNOWN, "*"), cwd)]

    def _record(self, kind: str, place: Place, *, implied: bool = False) -> Effect:
        made_here = place.path in self._made or self._is_gone(place.path)
        # Where not even its folder is there, the disk is not the one that the command is meant for: go by the name.
        assumed = implied and not made_here and (self.stale or not os.path.isdir(os.path.dirname(place.path)))
        existed = assumed or os.path.lexists(place.path)
        self.effects.append(Effect(kind, place, self.program, self.span, existed=existed))
        return self.effects[-1]

    def _list(self, path: str) -> None:
        folder, name = os.path.split(path)
        self._names.setdefault(folder, set()).add(name)

    def _origin(self, place: Place) -> Place:
        """Where a file stood before this command moved it, or a folder above it."""
        path, rest = place.path, ""
        while self._origins and path not in self._origins and os.path.dirname(path) != path:
            path, rest = os.path.dirname(path), "/" + os.path.basename(path) + rest
        return self.workspace.place(self._origins[path] + rest, "/", follow=False) if path in self._origins else place

    def make_folder(self, path: str) -> None:
        path = os.path.normpath(path)
        while not self.is_folder(path):
            self._folders.add(path)
            self._list(path)
            path = os.path.dirname(path)

    def write(
        self, path: str, text: str = UNKNOWN, *, append: bool = False, implied: bool = False, source: str = ""
    ) -> None:
        """`implied`: the program only edits a file that is there. `source`: the file that it copies."""
        if self.is_device(path) or self.is_folder(path):
            return
        place = self.workspace.place(path, "/")
        text = self.read_to_edit(path) + text if append and self.exists(path) else text
        text = UNKNOWN if len(text) > SMALL else text if self._is_sure(place.path) else text + UNKNOWN
        effect = self._record("write", self._origin(place), implied=implied)
        effect.text = None if UNKNOWN in text else text
        effect.source = self.workspace.place(source, "/") if source else None
        self._made[place.path] = text
        self._stretches.setdefault(place.path, self._stretch)
        self._list(place.path)

    def remove(self, path: str) -> None:
        place = self.workspace.place(path, "/", follow=False)
        self._record("remove", self._origin(place), implied=True)
        self._forget(place.path)

    def _forget(self, path: str) -> None:
        self._gone.add(path)
        self._stretches.setdefault(path, self._stretch)
        self._made.pop(path, None)
        self._folders.discard(path)
        for name in self._names.pop(path, ()):
            self._forget(os.path.join(path, name))

    def move(self, path: str, to: str) -> None:
        place, target = (self.workspace.place(name, "/", follow=False) for name in (path, to))
        if place.path == target.path:
            return
        origin = self._origin(place)
        effect = self._record("move", origin, implied=True)
        effect.target = target
        if self.is_folder(place.path):
            self.make_folder(target.path)
        else:
            self.write(target.path, self.read(place.path), source=place.path)
        if os.path.lexists(origin.path):
            self._origins[target.path] = origin.path
        self._forget(place.path)

    def chmod(self, path: str, mode: str) -> None:
        self._record("chmod", self.workspace.place(path, "/"), implied=True).text = mode
