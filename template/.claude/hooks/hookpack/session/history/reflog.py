"""How HEAD has moved since a mark: from the reflog, in files or a reftable, or else from the commits themselves."""

from __future__ import annotations

import os
import time

from hookpack.system import git, text

from .states import blob_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.system.gitdir import Checkout

    Move = tuple[str, str, str]  # the old commit, the new one, and the reflog's message

MOST_COMMITS = 1000  # that one turn is taken to make, where there is no reflog


def _head_log(checkout: Checkout) -> str:
    return os.path.join(checkout.private, "logs", "HEAD")


def _from_file(path: str, since: int = 0) -> list[Move]:
    if not os.path.isfile(path):
        return []
    with open(path, "rb") as file:
        file.seek(since)
        rows = [text.decode(line).partition("\t") for line in file]
    entries = [(*ids.split(" ", 2)[:2], message) for ids, _, message in rows if ids.count(" ") > 2]
    return [(blob_name(old), new, message) for old, new, message in entries]


def _from_git(root: str, ref: str) -> list[Move]:
    lines = git.ask(root, "log", "--walk-reflogs", "--format=%H %gs", ref, "--").split("\n")
    rows = [line.partition(" ") for line in reversed(lines) if line]
    return [(old, new, message) for (old, _, _), (new, _, message) in zip([("", "", ""), *rows], rows)]


def stashes(root: str, checkout: Checkout) -> list[str]:
    """Oldest first."""
    log = os.path.join(checkout.common, "logs", "refs", "stash")
    return [new for _, new, _ in (_from_git(root, "refs/stash") if checkout.reftable else _from_file(log))]


class Mark:
    def __init__(self, moment: int, position: int, stashes: list[str], tips: list[str]) -> None:
        self.moment = moment  # in nanoseconds
        self.position = position  # in HEAD's reflog: bytes of its file, or entries of a reftable
        self.stashes = stashes
        self.tips = tips  # of all refs, where there is no reflog

    @classmethod
    def now(cls, root: str, checkout: Checkout) -> Mark:
        if checkout.reftable:
            position = int(git.ask(root, "rev-list", "--walk-reflogs", "--count", "HEAD", "--") or 0)
        else:
            position = os.path.getsize(_head_log(checkout)) if os.path.isfile(_head_log(checkout)) else 0
        tips = [] if position else git.ask(root, "rev-parse", "--all").split()
        return cls(time.time_ns(), position, stashes(root, checkout), tips)

    def moves(self, root: str, checkout: Checkout, start: str, head: str) -> list[Move]:
        """From `start`, HEAD's commit at the mark, to `head`."""
        if checkout.reftable:
            logged = _from_git(root, "HEAD")[self.position :]
        else:
            logged = _from_file(_head_log(checkout), self.position)
        whole = (logged[0][0], logged[-1][1]) == (start, head) if logged else start == head
        return logged if whole else self._inferred(root, checkout, start, head)

    def _inferred(self, root: str, checkout: Checkout, start: str, head: str) -> list[Move]:
        """The commits at `head` that were written here since the mark, after a move to where they begin."""
        fetched = (text.read(os.path.join(checkout.private, "FETCH_HEAD")) or "").splitlines()
        known = [start, *self.tips, *(line.partition("\t")[0] for line in fetched)]
        revisions = "".join(f"^{commit}\n" for commit in filter(None, known)).encode()
        options = ("--first-parent", "--ignore-missing", f"-{MOST_COMMITS}", "--stdin")
        log = git.ask(root, "log", *options, "--format=%at %H %P", head, stdin=revisions) if head else ""
        moves = []
        for written, commit, *parents in (line.split() for line in log.splitlines()):
            if int(written) < self.moment // 10**9:  # a rebase or a cherry-pick made it from an older one
                break
            head = parents[0] if parents else ""
            moves.append((head, commit, "commit (merge):" if len(parents) > 1 else "commit:"))
        return [(start, head, "checkout:"), *reversed(moves)]
