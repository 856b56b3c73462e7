"""What the person asked for, in their own prompts. Only the kind of request and checksums of its words are kept."""

from __future__ import annotations

import os

from . import store, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from hookpack.model import TestRef
    from hookpack.system.workspace import Workspace

    from .prompt_parser import Order

    Request = tuple[str, list[int]]  # its kind, and the words that say what it is about

KEPT = 100
# A prompt with none of these asks nothing of ours, and is not worth the import of `re`.
HINTS = words.names("test spec assert case snapshot golden expect verify hook remov dele drop fail")
HINTS += ["stub", "scaffold", "placeholder", "skeleton", "unimpl", "no-op"]


def _path(workspace: Workspace, session: str) -> str:
    return os.path.join(store.folder(workspace, session), "asked.json")


def _checksums(found: Iterable[str]) -> list[int]:
    import zlib

    return sorted(zlib.crc32(word.encode("utf-8", "replace")) for word in found)


def _exact(name: str) -> int:
    """Of a whole name, so that `test_legacy_total` says nothing of `test_total`. The sign tells it from a word."""
    return -_checksums([name.lower()])[0]


def _is_spared(request: Request, ban: Order) -> bool:
    """A request for one test by name outlasts a ban on another, or on "any other"."""
    kind, about = request
    named = bool(about) and about[0] < 0 and about[0] not in map(_exact, ban.names)
    return kind != ban.kind or (named and bool(ban.names or "other" in ban.topic))


def _after(requests: list[Request], prompt: str) -> list[Request]:
    from . import prompt_parser

    requests = requests + [("failing", [_exact(name)]) for name in prompt_parser.failing(prompt)[: KEPT // 2]]
    for order in prompt_parser.orders(prompt):
        if order.forbidden:
            requests = [request for request in requests if _is_spared(request, order)]
        else:
            subjects = [[_exact(name)] for name in order.names] or [_checksums(order.topic)]
            requests = [*requests, *((order.kind, about) for about in subjects)]
    return requests[-KEPT:]


def record(workspace: Workspace, session: str, prompt: str) -> None:
    """A request stands for the session, or until it is forbidden. One for a stub stands for its turn."""
    known, lower = load(workspace, session), prompt.lower()
    kept = [request for request in known if request[1] or request[0] == "hooks"]
    if any(hint in lower for hint in HINTS):
        kept = _after(kept, prompt)
    if kept != known:
        store.save(_path(workspace, session), {"requests": kept})


def load(workspace: Workspace, session: str) -> list[Request]:
    try:
        return [(str(kind), list(map(int, about))) for kind, about in store.load(_path(workspace, session))["requests"]]
    except (LookupError, TypeError, ValueError):
        return []


def names_test(requests: list[Request], kinds: tuple[str, ...], test: TestRef) -> bool:
    """Whether a request names the test, its suite or its file, or is about nothing that their names leave out."""
    file = test.path.rpartition("/")[2]
    names = map(_exact, (file, file.rpartition(".")[0], *test.names, ".".join(test.names)))
    whole = {*names, *_checksums(words.stems(" ".join((test.path, *test.names))))}
    return any(kind in kinds and about and whole.issuperset(about) for kind, about in requests)


def named_as_failing(requests: list[Request], test: TestRef) -> bool:
    return names_test(requests, ("failing",), test)


def asks_for(workspace: Workspace, session: str, kind: str) -> bool:
    """For "stub" and "hooks", which name no test."""
    return (kind, []) in load(workspace, session)
