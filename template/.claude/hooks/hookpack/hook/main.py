"""One hook process: read the payload, judge it, record it, answer once."""

from __future__ import annotations

import gc
import os
import sys

from hookpack.model import Outcome
from hookpack.system import config, fastjson, limits
from hookpack.system.errors import LimitError, PackError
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
    wired, name = args if len(args) == 2 else (clients.DEFAULT, "")
    only = args[0].removesuffix(".py") if len(args) == 1 else ""
    client, outcome = None, Outcome()
    seconds = limits.CALL_SECONDS if name in ("", "PreToolUse") else limits.EVENT_SECONDS
    late = f"it ran out of time after {seconds} seconds. Try a smaller step, or tell the user."
    try:
        with limits.Deadline(seconds, late):
            data = sys.stdin.buffer.read(limits.PAYLOAD_BYTES + 1)
            settings = _settings(root, only)
            client = clients.find(wired, settings)
            payload = parse_payload(data)
            client = client.speaker(payload)
            name = name or payload.get("hook_event_name") or ("" if only else "PreToolUse")
            run = Run(_workspace(root, settings, client, payload), outcome, log_import_failure)
            for event in client.read(name, payload, run.workspace):
                if name == "PreToolUse" and APPROVAL in data:
                    run.run_optional("approvals", _revoke_quoted_codes, event, run.workspace, data)
                run.handle(event)
    except PackError as error:
        if name in ("", "PreToolUse"):
            print(f"BLOCKED: hookpack cannot judge this call: {error}", file=sys.stderr)
            return 2
        outcome.notice.append(f"hookpack: {error}")
    if only and outcome.block:
        print("\n\n".join(outcome.block), file=sys.stderr)
        return 2
    (client or clients.get(clients.DEFAULT)).reply(name or "PreToolUse", outcome)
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
