"""The repository and revisions that a command was pointed at. Every way to have none gets its own message."""

from __future__ import annotations

import os

from hookpack.system import config, git, gitdir
from hookpack.system.errors import PackError
from hookpack.system.workspace import Workspace

DEEPEN = "This clone is shallow: run `git fetch --unshallow`, or check out with `fetch-depth: 0`."


def project_root(pack_root: str) -> str:
    """The project in the worktree that holds the current folder: the pack may be another worktree's copy."""
    here, home = gitdir.find(os.getcwd()), gitdir.find(pack_root)
    if home and here and here.common == home.common:
        return os.path.normpath(os.path.join(here.top, os.path.relpath(pack_root, home.top)))
    if home:
        return pack_root
    if here:
        return here.top
    raise PackError(f"{pack_root} is not in a git repository, so there is nothing to compare with.")


def is_shallow(root: str) -> bool:
    return git.run(root, "rev-parse", "--is-shallow-repository") == "true"


def commit(root: str, revision: str) -> str:
    found = git.commit_of(root, revision)
    if found:
        return found
    shallow = is_shallow(root)  # raises if git itself cannot run here
    if not git.ask(root, "rev-list", "-1", "--all"):
        raise PackError(f"this repository has no commits, so {revision!r} names nothing.")
    raise PackError(f"{revision!r} is not a commit here. {DEEPEN if shallow else 'Check the name, or fetch it.'}")


def fork_point(root: str, base: str, head: str) -> str:
    """Where `head` left `base`. What the base gained since then is not the branch's doing."""
    found = git.ask(root, "merge-base", base, head)
    if not found:
        raise PackError(f"the two commits have no common ancestor. {DEEPEN if is_shallow(root) else ''}".strip())
    return found


def workspace_at(root: str, base: str, pack_root: str) -> Workspace:
    """The project under the configuration of `base`, so that a change cannot excuse itself."""
    source = git.ask(root, "cat-file", "blob", f"{base}:./{config.CONFIG}") if base else ""
    name = f"{config.CONFIG} in {base[:10]}"
    return Workspace(root, config.parse(source, name) if source else config.load(pack_root))
