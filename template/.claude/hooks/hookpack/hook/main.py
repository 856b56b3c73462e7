"""One hook process: read the payload, judge it, record it, answer once."""

from __future__ import annotations

import gc
import os
import sys

from hookpack import hide_bytecode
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

    Rescue = Callable[..., Any]  # calls a function of cli/doctor/rescue.py by name, which works in a damaged pack

APPROVAL = b"hookpack allow"


def _installed(root: str) -> Workspace:
    return Workspace(root, config.load(root))


def main(args: list[str], root: str, rescue: Rescue, open_project: Callable[[str], Workspace] = _installed) -> int:
    """`args` are a client and its event's name, or one guard's file name."""
    gc.disable()  # the process is short, and collections over a syntax tree are not
    hook, data = Hook(args, rescue), b""
    seconds = limits.CALL_SECONDS if hook.is_call else limits.EVENT_SECONDS
    late = f"it ran out of time after {seconds} seconds. Try a smaller step, or tell the user."
    try:
        with limits.Deadline(seconds, late):
            data = sys.stdin.buffer.read(limits.PAYLOAD_BYTES + 1)
            try:
                hook.handle(open_project(root), data)
            except Exception:
                if not rescue("remove_torn_bytecode"):
                    raise
                hook.handle(open_project(root), data)
    except PackError as error:
        hook.fail(error, data)
    hide_bytecode()
    return hook.reply()


class Hook:
    def __init__(self, args: list[str], rescue: Rescue) -> None:
        self._wired, self._name = args if len(args) == 2 else (clients.DEFAULT, "")
        self._only = args[0].removesuffix(".py") if len(args) == 1 else ""
        self._rescue = rescue
        self._outcome = Outcome()
        self._client: Client | None = None
        self._workspace: Workspace | None = None
        self._payload: dict[str, Any] = {}

    @property
    def is_call(self) -> bool:
        return self._name in ("", "PreToolUse")

    def handle(self, project: Workspace, data: bytes) -> None:
        if self._only:
            _keep_only(self._only, project.config)
        self._client = clients.find(self._wired, project.config)
        payload = self._payload = parse_payload(data)
        client = self._client = self._client.speaker(payload)
        self._name = self._name or payload.get("hook_event_name") or ("" if self._only else "PreToolUse")
        workspace = self._workspace = _served(project, client, payload)
        self._outcome = Outcome()
        run = Run(workspace, self._outcome, self._step_failed)
        for event in client.read(self._name, payload, workspace):
            if self._name == "PreToolUse" and APPROVAL in data:
                run.run_optional("approvals", _revoke_quoted_codes, event, workspace, data)
            run.handle(event)

    def _step_failed(self, name: str, error: BaseException, session: str) -> None:
        self._rescue("remove_torn_bytecode")
        if isinstance(error, (ImportError, SyntaxError)):
            self._rescue("log_import_failure", name, error, session)

    def fail(self, error: PackError, data: bytes) -> None:
        if not self.is_call:
            self._outcome.notice.append(f"hookpack: {error}")
        elif not self._rescue("is_repair", data) and (refusal := self._refuse_unjudged(error)):
            self._outcome = Outcome()
            self._outcome.block.append(refusal + self._rescue("damage"))

    def _refuse_unjudged(self, error: PackError) -> str:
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
        if self._only and self._outcome.block:
            print("\n\n".join(self._outcome.block), file=sys.stderr)
            return 2
        (self._client or clients.get(self._wired)).reply(self._name or "PreToolUse", self._outcome)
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


def _keep_only(name: str, settings: config.Config) -> None:
    settings.guards = [guard for guard in settings.guards if guard.id == name]
    settings.extras = [extra for extra in settings.extras if extra.id == name]
    settings.tracks = []
    if not settings.guards and not settings.extras:
        raise PackError(f"no guard named {name!r} is installed. Turn it on with `copier update`.")


def _served(workspace: Workspace, client: Client, payload: dict[str, Any]) -> Workspace:
    project = os.environ.get(client.project_variable)
    if project:
        if not workspace.root_of(os.path.realpath(str(payload.get("cwd") or project))):
            workspace = Workspace(project, workspace.config)  # one copy of the pack, serving another project
        workspace.home = project
    return workspace
