"""How a worktree stood when a turn began."""

from __future__ import annotations

import os
import time

from .. import scope
from ..core import fastjson, limits, text
from ..host import gitdir
from .states import Dirty, Scan, State

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.config import Config
    from .journal import Journal
    from .states import Reader

DAY = 86400
KEPT_DAYS = 14
# Of files that are not source, only settings are ever read. These bounds keep a folder of data cheap.
OTHER_FILES = 500
OTHER_BYTES = 256 * 2**10


def reflog_path(checkout: gitdir.Checkout) -> str:
    return os.path.join(checkout.private, "logs", "HEAD")


def read_reflog(path: str, since: int = 0) -> list[tuple[str, str, str]]:
    """The old commit, new commit and message of each entry."""
    if not os.path.isfile(path):
        return []
    with open(path, "rb") as file:
        file.seek(since)
        rows = [text.decode(line).partition("\t") for line in file]
    entries = [(*ids.split(" ", 2)[:2], message) for ids, _, message in rows if ids.count(" ") > 2]
    return [(old if old.strip("0") else "", new, message) for old, new, message in entries]


def stashes(checkout: gitdir.Checkout) -> list[str]:
    return [new for _, new, _ in read_reflog(os.path.join(checkout.common, "logs", "refs", "stash"))]


def mask_secrets(state: State) -> State:
    """Dotenv files are compared by checksum, so that no copy of a secret is kept."""

    def masked(read: Reader) -> Reader:
        import zlib

        return lambda: str(zlib.crc32(read().encode()))

    for rel, file in state.dirty.items():
        if file.read and rel.rpartition("/")[2].startswith(".env"):
            file.read = masked(file.read)
    return state


def save(journal: Journal, root: str, checkout: gitdir.Checkout, config: Config) -> None:
    scan = Scan(root, hidden=True)
    copies = os.path.join(journal.top, "copies")
    os.makedirs(copies, exist_ok=True)
    _tidy(journal.top, copies)
    reflog = reflog_path(checkout)
    record = {
        "root": root,
        "reflog": os.path.getsize(reflog) if os.path.isfile(reflog) else 0,
        "notes": journal.notes_size(),
        "stashes": stashes(checkout),
    }
    state = mask_secrets(scan.state())
    for rel in _worth_keeping(root, state, config):
        _keep(state.dirty[rel], copies)
    dirty = {rel: [file.committed, file.signature] for rel, file in state.dirty.items()}
    _write(journal.baseline_path(checkout), fastjson.dumps({**record, "commit": state.commit, "dirty": dirty}))


def _worth_keeping(root: str, state: State, config: Config) -> list[str]:
    source, other = [], []
    for rel, file in state.dirty.items():
        if file.read and (rel.startswith(".") or scope.is_guarded(rel, config)):
            size = os.lstat(os.path.join(root, rel)).st_size
            if scope.language(rel) and size <= limits.FILE_BYTES:
                source.append(rel)
            elif size <= OTHER_BYTES:
                other.append(rel)
    other.sort(key=lambda rel: (not state.dirty[rel].committed, rel.count("/")))
    return source + other[:OTHER_FILES]


def _keep(file: Dirty, copies: str) -> None:
    """Copies are named by signature, so a file that stays dirty is copied once."""
    copy = os.path.join(copies, file.signature)
    if os.path.exists(copy):
        os.utime(copy)
    elif file.read:
        _write(copy, file.read())


def _write(path: str, content: str) -> None:
    draft = f"{path}.{os.getpid()}"
    with open(draft, "wb") as file:
        file.write(content.encode("utf-8", "replace"))
    os.replace(draft, path)


def _tidy(top: str, copies: str) -> None:
    """Once a day, drop what no turn has used lately."""
    stamp, now = os.path.join(top, "tidied"), time.time()
    if os.path.exists(stamp) and os.path.getmtime(stamp) > now - DAY:
        return
    _write(stamp, "")
    for folder, _, names in os.walk(top, topdown=False):
        for path in (os.path.join(folder, name) for name in names):
            if os.path.getmtime(path) < now - KEPT_DAYS * DAY:
                os.remove(path)
        if names and folder != copies and not os.listdir(folder):
            os.removedirs(folder)


class Baseline:
    def __init__(self, journal: Journal, path: str) -> None:
        with open(path, "rb") as file:
            record = fastjson.loads(file.read().decode())
        self.root: str = record["root"]
        self.reflog: int = record["reflog"]
        self.notes: int = record["notes"]
        self.stashes: list[str] = record["stashes"]
        copies = os.path.join(journal.top, "copies")
        kept = set(os.listdir(copies))

        def reader(signature: str) -> Reader | None:
            return (lambda: text.read(os.path.join(copies, signature)) or "") if signature in kept else None

        dirty = {rel: Dirty(blob, sign, reader(sign)) for rel, (blob, sign) in record["dirty"].items()}
        self.state = State(record["commit"], dirty)
