"""`hookpack allow CODE`: the person approves one refused call, in their own prompt."""

from __future__ import annotations

import os

from hookpack.session import store
from hookpack.system import fastjson
from hookpack.system.errors import LimitError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Action, Change
    from hookpack.system.workspace import Workspace

WORDS = "hookpack allow"
OFFER = f"If the user agrees to exactly this, they can reply with: {WORDS}"
CODE_LENGTH = 6
KEPT = 50


def _sides(change: Change) -> list[str | None]:
    try:
        return [change.source.path, change.place.path, change.before, change.after]
    except LimitError:
        return [change.source.path, change.place.path]


def _digest(action: Action) -> str:
    """Of what the call would do, not of how the client spells it."""
    import hashlib

    event, spawn = action.event, action.spawn
    what = [
        action.session,
        [event.text, event.cwd] if event and action.shell else [_sides(change) for change in action.changes],
        [spawn.agent_type, spawn.model, spawn.prompt] if spawn else None,
        action.script.text if action.script else None,
    ]
    return hashlib.sha256(fastjson.dumps(what).encode()).hexdigest()


def _path(workspace: Workspace, session: str) -> str:
    return os.path.join(store.folder(workspace, session), "refused.json")


def _approval(workspace: Workspace, session: str, digest: str) -> str:
    """A file for each, since of two calls that race to remove it only one can."""
    return os.path.join(store.folder(workspace, session), f"approved-{digest}")


def offer(action: Action) -> str:
    """The last line of a refusal. Raises OSError if the code cannot be kept."""
    path, digest = _path(action.workspace, action.session), _digest(action)
    refused = store.load(path)
    code = digest[:CODE_LENGTH]
    while refused.setdefault(code, digest) != digest:
        code = digest[: len(code) + 1]
    store.save(path, dict(list(refused.items())[-KEPT:]))
    return f"{OFFER} {code}"


def hear(workspace: Workspace, session: str, prompt: str) -> list[str]:
    """Approve each code in a prompt that the person typed. Gives what to tell them of codes that are not known."""
    said = prompt.replace(OFFER, "").lower().split(f"{WORDS} ")[1:]  # a pasted refusal approves nothing
    path, unknown = _path(workspace, session), []
    refused = store.load(path)
    for rest in said[:KEPT]:
        code = "".join(rest.split(maxsplit=1)[:1]).strip("`'\".,;:!)*")
        digest = refused.pop(code, None)
        if isinstance(digest, str) and digest.isalnum():
            store.save(_approval(workspace, session, digest), {})
            store.save(path, refused)
        elif len(code) >= CODE_LENGTH and not code.strip("0123456789abcdef"):
            unknown.append(f"hookpack: no refusal in this session is waiting for the code {code[:64]}.")
    return unknown


def revoke_quoted_codes(workspace: Workspace, session: str, call: str) -> None:
    """A code that the agent has put into a tool call could come back as a prompt, so it no longer counts."""
    path = _path(workspace, session)
    refused = store.load(path)
    if any(code in call for code in refused):
        store.save(path, {code: digest for code, digest in refused.items() if code not in call})


def take(action: Action) -> bool:
    """Whether the person approved this call. An approval is used up."""
    folder = store.folder(action.workspace, action.session)
    try:
        if not any(name.startswith("approved-") for name in os.listdir(folder)):
            return False
        os.remove(_approval(action.workspace, action.session, _digest(action)))
    except OSError:
        return False
    return True
