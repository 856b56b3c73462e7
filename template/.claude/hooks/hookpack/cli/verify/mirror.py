"""Copies a project, with stand-ins for its installed packages that a test command can write to without harm."""

from __future__ import annotations

import os
import shutil
from pathlib import Path, PurePosixPath

from hookpack.code import scope
from hookpack.system import files, git

INSTALLED = ("node_modules", "vendor")  # git-ignored, too large to copy, and needed to run anything
# Folders in those that hold packages, or scripts that find the project from where they lie.
INDEXES = (".bin", ".pnpm", ".bun", ".store", "bin", "composer")
EXTENSION_MODULES = (".so", ".pyd", ".node")


class Mirror:
    """What git does not ignore, and ignored code beside it, such as a generated `_version.py`."""

    def __init__(self, root: str, copy: str) -> None:
        listing = git.run(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
        self._listed = {rel.rstrip("/") for rel in listing.split("\0")[:-1]}
        parents = {PurePosixPath(parent) for parent in {rel.rpartition("/")[0] for rel in self._listed}}
        self._folders = {str(folder) for parent in parents for folder in (parent, *parent.parents)}
        self.root, self.copy = root, copy
        self.files: list[str] = []
        self.environments: list[str] = []  # the virtual ones
        self._folder("")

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
            elif rel in self._listed or (entry.is_file() and (scope.language(rel) or rel.endswith(EXTENSION_MODULES))):
                self._entry(entry, rel)
                self.files.append(rel)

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
