"""Copies a project, with stand-ins for its installed packages that a test command can write to without harm."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import Union

from hookpack.code import scope
from hookpack.system import files, git

Content = Union[bytes, Path, None]  # of a file, or a file to copy; None for no file

INSTALLED = ("node_modules", "vendor")  # git-ignored, too large to copy, and needed to run anything
# Folders in those that hold packages, or scripts that find the project from where they lie.
INDEXES = (".bin", ".pnpm", ".bun", ".store", "bin", "composer")


class Mirror:
    """What git does not ignore, and ignored code beside it, such as a generated `_version.py`."""

    def __init__(self, root: str, copy: str) -> None:
        listing = git.run(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
        self._listed = {rel.rstrip("/") for rel in listing.split("\0")[:-1]}
        parents = {PurePosixPath(parent) for parent in {rel.rpartition("/")[0] for rel in self._listed}}
        self._folders = {str(folder) for parent in parents for folder in (parent, *parent.parents)}
        self.root, self.copy = root, copy
        self.environments: list[str] = []  # the virtual ones
        self._folder("")
        self.files = dict(self._stamps(""))
        self._kept: dict[str, Path] = {}  # today's version of each that was ever replaced

    def arrange(self, replaced: Mapping[str, Content]) -> None:
        """Undo all that earlier runs did to the files, and replace some."""
        now = dict(self._stamps(""))
        for rel in now.keys() - self.files.keys():
            _put(Path(self.copy, rel), None)
        for rel in [rel for rel, stamp in self.files.items() if now.get(rel) != stamp]:
            _put(Path(self.copy, rel), self._kept.get(rel) or Path(self.root, rel))
            self.files[rel] = _stamp(os.lstat(f"{self.copy}/{rel}"))
        # Removals first, since a file may take the place of a folder.
        for rel in sorted(replaced, key=lambda rel: replaced[rel] is not None):
            if rel in self.files and rel not in self._kept:
                self._kept[rel] = Path(f"{self.copy}.kept", rel)
                _put(self._kept[rel], Path(self.copy, rel))
            if Path(self.copy, rel).parent.resolve().is_relative_to(self.copy):  # never through a link
                _put(Path(self.copy, rel), replaced[rel])

    def _stamps(self, prefix: str) -> Iterator[tuple[str, tuple[int, int]]]:
        for entry in list(os.scandir(f"{self.copy}/{prefix}")):
            rel = prefix + entry.name
            if not entry.is_dir(follow_symlinks=False):
                yield rel, _stamp(entry.stat(follow_symlinks=False))
            elif (rel in self._folders or entry.name not in INSTALLED) and not is_environment(entry.path):
                yield from self._stamps(f"{rel}/")

    def _folder(self, prefix: str) -> None:
        os.makedirs(f"{self.copy}/{prefix}")
        for entry in list(os.scandir(f"{self.root}/{prefix}")):
            rel = prefix + entry.name
            if entry.is_dir() and is_environment(entry.path):
                overlay(entry.path, f"{self.copy}/{rel}")
                self.environments.append(rel)
            elif rel in self._folders and entry.is_dir(follow_symlinks=False):
                self._folder(f"{rel}/")
            elif entry.name in INSTALLED and entry.is_dir():
                self._link_packages(rel)
            elif rel in self._listed or _is_code(entry):
                self._entry(entry, rel)

    def _entry(self, entry: os.DirEntry[str], rel: str) -> None:
        twin = f"{self.copy}/{rel}"
        if entry.is_symlink():
            os.symlink(self._link_target(entry.path), twin, target_is_directory=entry.is_dir())
        elif entry.is_dir():  # a submodule
            no_git = shutil.ignore_patterns(".git")
            shutil.copytree(entry.path, twin, symlinks=True, ignore=no_git, copy_function=shutil.copy)
        elif entry.is_file():
            shutil.copy(entry.path, twin)

    def _link_target(self, link: str) -> str:
        """A link within the project, such as one to a workspace's package, leads into the copy."""
        written = os.readlink(link)
        target = Path(os.path.normpath(os.path.join(os.path.dirname(link), written)))
        if not target.is_relative_to(self.root):
            return str(target)
        return str(self.copy / target.relative_to(self.root)) if os.path.isabs(written) else written

    def _link_packages(self, folder: str) -> None:
        """A link for each package, so that what is added or removed beside them is the copy's. Caches stay behind."""
        os.mkdir(f"{self.copy}/{folder}")
        for entry in list(os.scandir(f"{self.root}/{folder}")):
            rel = f"{folder}/{entry.name}"
            if not entry.is_dir(follow_symlinks=False):
                self._entry(entry, rel)
            elif entry.name in INDEXES or entry.name.startswith("@"):
                self._link_packages(rel)
            elif not entry.name.startswith("."):
                files.link_folder(f"{self.copy}/{rel}", os.path.normpath(entry.path))


def _is_code(entry: os.DirEntry[str]) -> bool:
    return entry.is_file() and bool(scope.language(entry.name) or entry.name.endswith((".so", ".pyd", ".node")))


def _stamp(status: os.stat_result) -> tuple[int, int]:
    return status.st_mtime_ns, status.st_size


def _put(path: Path, content: Content) -> None:
    """A new file, with a new time for the build tools. Writing to the old one could follow a link out of the copy."""
    mode = path.stat().st_mode if path.is_file() else 0o644
    if path.is_symlink() or path.is_file():
        path.unlink()
    elif path.is_dir():
        shutil.rmtree(path)
    if content is not None:
        path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, Path):
        shutil.copy(content, path, follow_symlinks=False)
    elif content is not None:
        path.write_bytes(content)
        path.chmod(mode)


def is_environment(folder: str) -> bool:
    return os.path.isfile(f"{folder}/pyvenv.cfg")


def overlay(original: str, twin: str) -> None:
    """A virtual environment that imports the packages of another. An installer changes only the one that it runs in."""
    original, twin = os.path.normpath(original), os.path.normpath(twin)

    def copy_script(source: str, target: str) -> None:
        shutil.copy(source, target)
        content = Path(source).read_bytes()
        if b"\0" not in content:
            Path(target).write_bytes(content.replace(os.fsencode(original), os.fsencode(twin)))

    shutil.copytree(
        original, twin, symlinks=True, ignore=shutil.ignore_patterns("site-packages"), copy_function=copy_script
    )
    for packages in [*Path(original).glob("lib*/*/site-packages"), *Path(original).glob("Lib/site-packages")]:
        own = twin / packages.relative_to(original)
        own.mkdir(exist_ok=True)
        (own / "~original.pth").write_text(f"import site; site.addsitedir({str(packages)!a})\n")
