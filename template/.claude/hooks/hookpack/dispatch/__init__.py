"""One hook process: read the payload, judge it, record it, answer once."""

from __future__ import annotations

import gc
import os
import sys

from .. import clients, engine
from ..core import config, fastjson, limits, load
from ..core.errors import LimitError, OutOfTime, PackError
from ..host.workspace import Workspace
from ..model import Outcome

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ..clients.record import Client
    from ..engine import Ruling
    from ..model import Event

    ImportLog = Callable[[str, BaseException, str], None]

STOPS = ("stop", "subagent-stop")
STANDING = "hookpack: the agent stopped with these findings standing."


def main(args: list[str], root: str, log_import_failure: ImportLog) -> int:
    gc.disable()  # the process is short, and collections over a syntax tree are not
    wired, name = args if len(args) == 2 else (clients.DEFAULT, "")
    only = args[0].removesuffix(".py").replace("protect-files.sh", "protect_files") if len(args) == 1 else ""
    client, outcome = clients.get(clients.DEFAULT), Outcome()
    try:
        _set_deadline(limits.CALL_SECONDS if name in ("", "PreToolUse") else limits.EVENT_SECONDS)
        data = sys.stdin.buffer.read(limits.PAYLOAD_BYTES + 1)
        settings = _settings(root, only)
        client = clients.find(wired, settings)
        payload = parse_payload(data)
        client = client.speaker(payload)
        name = name or payload.get("hook_event_name") or ("" if only else "PreToolUse")
        run = Run(_workspace(root, settings, client, payload), outcome, log_import_failure)
        for event in client.read(name, payload, run.workspace):
            run.handle(event)
    except PackError as error:
        if name in ("", "PreToolUse"):
            print(f"BLOCKED: hookpack cannot judge this call: {error}", file=sys.stderr)
            return 2
        outcome.notice.append(f"hookpack: {error}")
    if only and outcome.block:
        print("\n\n".join(outcome.block), file=sys.stderr)
        return 2
    client.reply(name or "PreToolUse", outcome)
    return 0


def _set_deadline(seconds: int) -> None:
    import _signal  # type: ignore[import-not-found]  # `signal` imports `enum`

    def expire(*_: object) -> None:
        raise OutOfTime(f"it ran out of time after {seconds} seconds. Try a smaller step, or tell the user.")

    if hasattr(_signal, "alarm"):  # on Windows the client's own timeout applies
        _signal.signal(_signal.SIGALRM, expire)
        _signal.alarm(seconds)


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


class Run:
    def __init__(self, workspace: Workspace, outcome: Outcome, log_import_failure: ImportLog) -> None:
        self.workspace = workspace
        self.outcome = outcome
        self._log_import_failure = log_import_failure

    def handle(self, event: Event) -> None:
        settings = self.workspace.config
        rulings = self._judge(event)
        event.findings = [f for ruling in rulings for f in (*ruling.blocks, *ruling.warnings, *ruling.waived)]
        recording = not config.switch("SKIP_HARNESS_TELEMETRY")
        if rulings and recording and settings.guard_log:
            self._aside("telemetry.log", "record", event, rulings)
        if self.outcome.block and event.kind not in STOPS:
            return
        for guard in settings.guards:
            if event.kind in guard.watches:
                self._aside(f"guards.{guard.id}", "watch", event)
        if event.kind in clients.get(event.client).briefed_at:
            self._aside("clients.rules", "brief", event, self.outcome)
        if recording and any(event.kind in track.events for track in settings.tracks):
            self._aside("telemetry.capture", "capture", event, self.outcome)
        for extra in settings.extras:
            if event.kind in extra.events:
                self._aside(f"dispatch.{extra.id}", "run", event)

    def _judge(self, event: Event) -> list[Ruling]:
        if event.action is None:
            return []
        event.action.session, stopping = event.session, event.kind in STOPS
        rulings = []
        for guard in engine.guards_for(self.workspace.config, *event.kinds):
            try:
                rulings += engine.judge(event.action, [guard])
            except PackError as error:
                if not stopping:
                    raise
                self.outcome.notice.append(f"hookpack: {error}")  # the other guards still count
        for ruling in rulings:
            if ruling.blocks:
                self.outcome.block.append(ruling.refusal())
            if ruling.warnings and stopping:  # context would force another turn
                self.outcome.notice.append(f"{STANDING}\n{ruling.warning(advice=False)}")
            elif ruling.warnings:
                self.outcome.context.append(ruling.warning())
        return rulings

    def _aside(self, module: str, function: str, event: Event, *args: object) -> None:
        """Call `function(workspace, event, *args)`, whose failure never changes a verdict."""
        try:
            call = getattr(load(module), function)
        except Exception as error:
            self._log_import_failure(module, error, event.session)
            self.outcome.notice.append(f"hookpack: {module} failed to load ({error}). {config.REPAIR}")
            return
        try:
            call(self.workspace, event, *args)
        except Exception as error:
            self.outcome.notice.append(f"hookpack: {module} failed: {error}")
