"""Exchanges batches through one ref, whose tree is the batches. It uses no work tree, index or branch."""

from __future__ import annotations

import io
import os
import random
import time

from hookpack.system import git
from hookpack.system.errors import PackError

from . import events
from .store import Reading, Store, label

REF = "refs/hookpack/events"
ATTEMPTS = 8
IDENTITY = {
    f"GIT_{role}_{key}": value
    for role in ("AUTHOR", "COMMITTER")
    for key, value in (("NAME", "hookpack"), ("EMAIL", "hookpack@localhost"))
}


class Sync:
    def __init__(self, root: str, store: Store, remote: str) -> None:
        self._root, self._store, self._remote = root, store, remote
        self.received = self.sent = self.damaged = 0

    def run(self) -> None:
        self._store.flush()
        for attempt in range(ATTEMPTS):
            tip = self._fetch()
            rows = git.run(self._root, "ls-tree", "-z", tip).split("\0")[:-1] if tip else []
            theirs = {name: header for header, name in (row.split("\t", 1) for row in rows)}
            self._receive(theirs)
            try:
                self._send(tip, theirs)
            except git.GitError:
                if attempt == ATTEMPTS - 1 or (attempt and self._tip() == tip):  # it was no race that we lost
                    raise
                time.sleep(random.uniform(0, 0.2 * attempt))
            else:
                return

    def _tip(self) -> str:
        if self._remote.startswith("-"):
            raise PackError(f"{self._remote!r} is not a remote.")
        return git.run(self._root, "ls-remote", "--", self._remote, REF).partition("\t")[0]

    def _fetch(self) -> str:
        if not self._tip():
            return ""
        quiet = ("--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--refmap=")
        git.run(self._root, "fetch", *quiet, "--", self._remote, f"+{REF}:{REF}")
        return git.run(self._root, "rev-parse", REF)

    def _receive(self, theirs: dict[str, str]) -> None:
        """The store names each batch itself, so a name from the remote never becomes a path."""
        store, horizon = self._store, self._store.horizon
        ours = set(store.whole_names())
        missing = [header.split() for name, header in theirs.items() if name not in ours and name >= label(horizon)]
        blobs = [f"{blob}\n" for _, kind, blob in missing if kind == "blob"]
        stream = io.BytesIO(git.Git(self._root, "cat-file", "--batch").output("".join(blobs).encode()))
        self.damaged = 0
        with store.locked():
            for _ in blobs:
                reading = Reading()
                reading.add_batch(stream.read(int(stream.readline().split()[2]) + 1))
                kept = events.since(reading.events, horizon)
                self.damaged += reading.damaged_batches
                if kept:
                    self.received += store.write(kept, reading.torn_lines if kept == reading.events else 0) not in ours

    def _send(self, tip: str, theirs: dict[str, str]) -> None:
        store, root = self._store, self._root
        names = [name for name in store.whole_names() if name not in theirs]
        if not names:
            return
        paths = os.fsencode("".join(f"{os.path.join(store.folder, name)}\n" for name in names))
        blobs = git.run(root, "hash-object", "-w", "--no-filters", "--stdin-paths", stdin=paths).split()
        entries = {**theirs, **{name: f"100644 blob {blob}" for name, blob in zip(names, blobs)}}
        tree = git.run(
            root, "mktree", "-z", stdin=os.fsencode("".join(f"{header}\t{name}\0" for name, header in entries.items()))
        )
        commit = git.run(
            root, "commit-tree", "--no-gpg-sign", *(["-p", tip] if tip else []), "-m", "Add events", tree, env=IDENTITY
        )
        # A pre-push hook tests the project's code, and none is pushed here.
        plain = ("--quiet", "--no-verify", "--no-follow-tags", "--no-signed", "--recurse-submodules=no")
        git.run(root, "push", *plain, "--", self._remote, f"{commit}:{REF}")
        self.sent = len(names)
