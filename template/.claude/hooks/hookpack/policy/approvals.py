"""`hookpack allow CODE`: the person approves one refused call, in their own prompt. A call is known by its digest."""

from __future__ import annotations

import os

from hookpack.session import store
from hookpack.system import fastjson, files
from hookpack.system.errors import LimitError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookpack.model import Action, Change
    from hookpack.system.workspace import Workspace

WORDS = "hookpack allow"
OFFER = f"If the user agrees to exactly this, they can reply with: {WORDS}"
CODE_LENGTH = 6
KEPT = 200


def digest_of(what: object) -> str:
    import hashlib

    return hashlib.sha256(fastjson.dumps(what).encode()).hexdigest()


def _sides(change: Change) -> list[str | None]:
    try:
        return [change.source.path, change.place.path, change.before, change.after]
    except LimitError:
        return [change.source.path, change.place.path]


def _digest(action: Action) -> str:
    """Of what the call would do, not of how the client spells it."""
    event, spawn = action.event, action.spawn
    what = [
        action.session,
        [event.text, event.cwd] if event and action.shell else [_sides(change) for change in action.changes],
        [spawn.agent_type, spawn.model, spawn.prompt] if spawn else None,
        action.script.text if action.script else None,
    ]
    return digest_of(what)


class Approvals:
    """One session's refusals that wait for their code, and the approvals that wait for their call."""

    def __init__(self, workspace: Workspace, session: str) -> None:
        self._folder = store.folder(workspace, session)
        self._refused = os.path.join(self._folder, "refused.json")

    def _approval(self, digest: str) -> str:
        """A file for each, since of two calls that race to remove it only one can."""
        return os.path.join(self._folder, f"approved-{digest}")

    def _update(self, change: Callable[[dict[str, str]], str]) -> str:
        """Parallel calls are refused at the same moment, and none may lose another's code."""
        os.makedirs(self._folder, mode=0o700, exist_ok=True)
        lock = os.open(f"{self._refused}.lock", files.FLAGS, 0o600)
        try:
            files.lock(lock)
            refused = store.load(self._refused)
            answer = change(refused)
            store.save(self._refused, dict(list(refused.items())[-KEPT:]))
        finally:
            os.close(lock)
        return answer

    def offer(self, digest: str) -> str:
        """The last line of a refusal. Raises OSError if the code cannot be kept."""

        def add(refused: dict[str, str]) -> str:
            code = digest[:CODE_LENGTH]
            while refused.setdefault(code, digest) != digest:
                code = digest[: len(code) + 1]
            return code

        return f"{OFFER} {self._update(add)}"

    def withdraw(self, code: str) -> str:
        """The digest that the code stood for, or ""."""
        return self._update(lambda refused: str(refused.pop(code, "")))

    def codes(self) -> list[str]:
        return list(store.load(self._refused))

    def approve(self, code: str) -> bool:
        digest = self.withdraw(code) if code in self.codes() else ""
        if digest.isalnum():
            store.save(self._approval(digest), {})
        return digest.isalnum()

    def take(self, digest: Callable[[], str]) -> bool:
        """Whether the person approved the call. An approval is used up."""
        try:
            if not any(name.startswith("approved-") for name in os.listdir(self._folder)):
                return False
            os.remove(self._approval(digest()))
        except OSError:
            return False
        return True


def offer(action: Action) -> str:
    return Approvals(action.workspace, action.session).offer(_digest(action))


def take(action: Action) -> bool:
    return Approvals(action.workspace, action.session).take(lambda: _digest(action))


def hear(workspace: Workspace, session: str, prompt: str) -> list[str]:
    """Approve each code in a prompt that the person typed. Gives what to tell them of codes that are not known."""
    said = prompt.replace(OFFER, "").lower().split(f"{WORDS} ")[1:]  # a pasted refusal approves nothing
    approvals = Approvals(workspace, session)
    codes = ["".join(rest.split(maxsplit=1)[:1]).strip("`'\".,;:!)*") for rest in said[:KEPT]]
    return [
        f"hookpack: no refusal in this session is waiting for the code {code[:64]}."
        for code in dict.fromkeys(codes)
        if not approvals.approve(code) and len(code) >= CODE_LENGTH and not code.strip("0123456789abcdef")
    ]


def revoke_quoted_codes(workspace: Workspace, session: str, call: str) -> None:
    """A code that the agent has put into a tool call could come back as a prompt, so it no longer counts."""
    approvals = Approvals(workspace, session)
    for code in approvals.codes():
        if code in call:
            approvals.withdraw(code)
