"""Where a path is: in which worktree of the guarded project, and under what name."""

from __future__ import annotations

import os

from . import gitdir

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .config import Config


class Place:
    """A resolved path. Outside the project and its worktrees, `root` and `rel` are empty."""

    __slots__ = ("path", "root", "rel", "alias")

    def __init__(self, path: str, root: str = "", rel: str = "", alias: str = "") -> None:
        self.path = path
        self.root = root
        self.rel = rel  # with forward slashes; "." for the root itself
        self.alias = alias  # the relative name of the symlink that led here, if one did

    @property
    def name(self) -> str:
        return self.rel.rpartition("/")[2]

    @property
    def shown(self) -> str:
        return self.rel or self.path

    @classmethod
    def under(cls, root: str, rel: str) -> Place:
        return cls(os.path.join(root, rel), root, rel)


def _below(path: str, folder: str) -> str:
    if path == folder:
        return "."
    prefix = folder.rstrip(os.sep) + os.sep
    return path[len(prefix) :].replace(os.sep, "/") if path.startswith(prefix) else ""


def _as_windows_opens(path: str) -> str:
    """Without what Windows ignores: the prefix for long paths, a name's last dots and spaces, and its main stream."""
    path = path.replace("/", "\\").replace("\\\\?\\UNC\\", "\\\\").removeprefix("\\\\?\\")
    return os.path.abspath(path[:-7] if path.upper().endswith("::$DATA") else path)


class Workspace:
    """The project that the pack guards, with every linked worktree of its clone."""

    def __init__(self, root: str, config: Config) -> None:
        self.root = os.path.realpath(root)
        self.home = self.root  # where state/ is kept
        self.config = config
        self.checkout = gitdir.find(self.root)
        self._roots: dict[str, str] = {}
        self._folds_case = os.path.lexists(os.path.join(self.root, ".CLAUDE"))  # as on macOS

    def root_of(self, folder: str) -> str:
        """The project's root in the worktree that holds the real path `folder`, or ""."""
        if folder not in self._roots:
            root = self.root
            home, other = self.checkout, gitdir.find(folder)
            if home and other and other.common == home.common:
                root = os.path.normpath(os.path.join(other.top, _below(self.root, home.top)))
            self._roots[folder] = root if _below(folder, root) else ""
        return self._roots[folder]

    def roots(self) -> list[str]:
        """The project's root in each worktree of the clone, the main one first."""
        if not self.checkout:
            return [self.root]
        inner = _below(self.root, self.checkout.top)
        return [os.path.normpath(os.path.join(top, inner)) for top in self.checkout.worktrees()]

    def place(self, path: str, cwd: str, *, follow: bool = True) -> Place:
        """Resolve `path` through `..` and symlinks. A removal does not `follow` the last one."""
        joined = _as_windows_opens(os.path.join(cwd, path)) if os.name == "nt" else os.path.join(cwd, path)
        folder, name = os.path.split(joined)
        if name in ("", ".", ".."):
            return self._locate(os.path.realpath(joined))
        named = self._locate(os.path.join(os.path.realpath(folder), name))
        if not follow or not os.path.islink(named.path):
            return named
        target = self._locate(os.path.realpath(joined))
        if not target.rel:
            return named
        target.alias = named.rel
        return target

    def _as_stored(self, path: str) -> str:
        """On a disk that ignores case, the spelling under which the project holds the path."""
        if not _below(path.lower(), self.root.lower()):
            return path
        stored = self.root
        for name in filter(None, path[len(self.root) :].split(os.sep)):
            names = os.listdir(stored) if os.access(stored, os.R_OK) and os.path.isdir(stored) else []
            alike = [other for other in names if other.lower() == name.lower()]
            stored = os.path.join(stored, name if name in alike or not alike else alike[0])
        return stored

    def _locate(self, real: str) -> Place:
        real = self._as_stored(real) if self._folds_case else real
        root = self.root_of(real if os.path.isdir(real) and not os.path.islink(real) else os.path.dirname(real))
        return Place(real, root, _below(real, root) if root else "")
