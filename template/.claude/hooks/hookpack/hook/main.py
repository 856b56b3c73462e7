"""One hook process: read the payload, judge it, record it, answer once."""

from __future__ import annotations

import gc
import os
import sys

from hookpack.model import Outcome
from hookpack.system import config, fastjson, limits
from hookpack.system.errors import LimitError, OutOfTime, PackError
from hookpack.system.workspace import Workspace

from . import clients
from .run import Run

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from hookpack.model import Event

    from .clients.record import Client
    from .run import ImportLog

APPROVAL = b"hookpack allow"
REPAIRS = (b" -- .claude", b"copier recopy", b"hookpack ")  # each command that mends the pack holds one


def enter(args: list[str], root: str, start: bytes, rescue: Callable[..., Any], *, is_call: bool) -> int:
    """`main`, for a pack that loads but may be damaged. `start` is the payload's, and `rescue` runs doctor's aid."""
    if is_call and any(words in start for words in REPAIRS) and rescue("mends_damage", start):
        return 0
    status = main(args, root, lambda *failure: rescue("log_import_failure", *failure))
    if status:
        print(rescue("damage"), end="", file=sys.stderr)
    return status


def main(args: list[str], root: str, log_import_failure: ImportLog) -> int:
    gc.disable()  # the process is short, and collections over a syntax tree are not
    hook = Hook(args)
    try:
        hook.handle(root, log_import_failure)
    except PackError as error:
        if hook.name not in ("", "PreToolUse"):
            hook.outcome.notice.append(f"hookpack: {error}")
        elif refusal := hook.refuse_unjudged(error):
            print(refusal, file=sys.stderr)
            return 2
    return hook.reply()


class Hook:
    """`args` are a client and its event's name, or one guard's file name."""

    def __init__(self, args: list[str]) -> None:
        self._wired, self.name = args if len(args) == 2 else (clients.DEFAULT, "")
        self._only = args[0].removesuffix(".py") if len(args) == 1 else ""
        self.outcome = Outcome()
        self._client: Client | None = None
        self._workspace: Workspace | None = None
        self._payload: dict[str, Any] = {}

    def handle(self, root: str, log_import_failure: ImportLog) -> None:
        seconds = limits.CALL_SECONDS if self.name in ("", "PreToolUse") else limits.EVENT_SECONDS
        late = f"it ran out of time after {seconds} seconds. Try a smaller step, or tell the user."
        with limits.Deadline(seconds, late):
            data = sys.stdin.buffer.read(limits.PAYLOAD_BYTES + 1)
            settings = _settings(root, self._only)
            self._client = clients.find(self._wired, settings)
            payload = self._payload = parse_payload(data)
            client = self._client = self._client.speaker(payload)
            self.name = self.name or payload.get("hook_event_name") or ("" if self._only else "PreToolUse")
            workspace = self._workspace = _workspace(root, settings, client, payload)
            run = Run(workspace, self.outcome, log_import_failure)
            for event in client.read(self.name, payload, workspace):
                if self.name == "PreToolUse" and APPROVAL in data:
                    run.run_optional("approvals", _revoke_quoted_codes, event, workspace, data)
                run.handle(event)

    def refuse_unjudged(self, error: PackError) -> str:
        """A call that is past a limit may be honest, so the person can let it through. "" if they have."""
        refusal = f"BLOCKED: hookpack cannot judge this call: {error}"
        if not self._workspace or not isinstance(error, (LimitError, OutOfTime)):
            return refusal
        from hookpack.policy import approvals

        session, given = str(self._payload.get("session_id")), self._payload.get("tool_input")
        given = {**given, "description": ""} if isinstance(given, dict) else given  # a retry words that anew
        digest = approvals.digest_of([session, self._payload.get("tool_name"), given])
        codes = approvals.Approvals(self._workspace, session)
        return "" if codes.take(lambda: digest) else f"{refusal}\n{codes.offer(digest)}"

    def reply(self) -> int:
        if self._only and self.outcome.block:
            print("\n\n".join(self.outcome.block), file=sys.stderr)
            return 2
        (self._client or clients.get(clients.DEFAULT)).reply(self.name or "PreToolUse", self.outcome)
        return 0


def _revoke_quoted_codes(event: Event, workspace: Workspace, call: bytes) -> None:
    from hookpack.policy import approvals

    approvals.revoke_quoted_codes(workspace, event.session, call.decode("utf-8", "replace"))


def parse_payload(data: bytes) -> dict[str, Any]:
    if len(data) > limits.PAYLOAD_BYTES:
        raise LimitError(f"the input is over {limits.PAYLOAD_BYTES // 2**20} MiB. Send it in smaller parts.")
    try:
        payload = fastjson.loads(data.decode("utf-8", "replace").removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise PackError(f"the input is not valid JSON ({error}). Run `.claude/hookpack doctor`.") from None
    if not isinstance(payload, dict):
        raise PackError("the input is not a JSON object. Run `.claude/hookpack doctor`.")
    return payload


def _settings(root: str, only: str) -> config.Config:
    settings = config.load(root)
    if only:
        settings.guards = [guard for guard in settings.guards if guard.id == only]
        settings.extras = [extra for extra in settings.extras if extra.id == only]
        settings.tracks = []
        if not settings.guards and not settings.extras:
            raise PackError(f"no guard named {only!r} is installed. Turn it on with `copier update`.")
    return settings


def _workspace(root: str, settings: config.Config, client: Client, payload: dict[str, Any]) -> Workspace:
    workspace = Workspace(root, settings)
    project = os.environ.get(client.project_variable)
    if project:
        if not workspace.root_of(os.path.realpath(str(payload.get("cwd") or project))):
            workspace = Workspace(project, settings)  # one copy of the pack, serving another project
        workspace.home = project
    return workspace
