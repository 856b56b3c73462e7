"""One event: the guards judge it, then the parts that only watch or record have their turn."""

from __future__ import annotations

from hookpack.system import config, load
from hookpack.system.errors import PackError

from . import clients, pipeline

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookpack.model import Event, Outcome
    from hookpack.system.workspace import Workspace

    from .pipeline import GuardResult

    ImportLog = Callable[[str, BaseException, str], None]

STOPS = ("stop", "subagent-stop")
STANDING = "hookpack: the agent stopped with these findings standing."
# The modules that gather evidence, and the kinds of event that each takes if some guard `hears` the first.
LISTENERS = {
    "session.history.session": ("prompt", "subagent-start", "shell"),
    "session.run_log": ("shell-done", "change", "shell", "spawn"),
}


class Run:
    def __init__(self, workspace: Workspace, outcome: Outcome, log_import_failure: ImportLog) -> None:
        self.workspace = workspace
        self.outcome = outcome
        self._log_import_failure = log_import_failure

    def handle(self, event: Event) -> None:
        settings = self.workspace.config
        self._fill_model(event)
        rulings = self._judge(event)
        if settings.guards and (event.findings or event.kind in ("prompt", "stop")):
            self.run_optional("hook.people", "attend", event, rulings, self.outcome)
        recording = not config.switch("SKIP_HARNESS_TELEMETRY")
        if rulings and recording and settings.guard_log:
            self.run_optional("telemetry.log", "record", event, rulings)
        if recording and self._is_tracked(event):
            self.run_optional("telemetry.capture", "capture", event, self.outcome)
        if not self.outcome.block or event.kind in STOPS:
            self._watch(event)

    def _is_tracked(self, event: Event) -> bool:
        """A call that the guards judge is of interest only for what they found."""
        wanted = any(event.kind in track.events for track in self.workspace.config.tracks)
        return wanted and (bool(event.findings) or event.kind not in ("change", "shell", "spawn", "workflow"))

    def _watch(self, event: Event) -> None:
        settings = self.workspace.config
        for guard in settings.guards:
            if event.kind in guard.watches:
                self.run_optional(f"guards.{guard.id}", "watch", event)
        for module, kinds in LISTENERS.items():
            if event.kind in kinds and settings.hears(kinds[0]):
                self.run_optional(module, "watch", event)
        if event.kind in clients.get(event.client).briefed_at:
            self.run_optional("hook.clients.rules", "brief", event, self.outcome)
        for extra in settings.extras:
            if event.kind in extra.events:
                self.run_optional(f"hook.{extra.id}", "run", event)

    def _fill_model(self, event: Event) -> None:
        """The team's choice counts as a pinned model does."""
        settings, spawn = self.workspace.config, event.action.spawn if event.action else None
        unsized = spawn and spawn.has_choice and spawn.model in ("", "inherit") and not spawn.pinned
        if spawn and unsized and event.kind == "spawn" and settings.guard("agent_sizing_gate"):
            spawn.pinned = self.outcome.model = settings.subagent_model

    def _judge(self, event: Event) -> list[GuardResult]:
        action, stopping = event.action, event.kind in STOPS
        if action is None:
            return []
        action.session, action.event = event.session, event
        rulings = []
        for guard in pipeline.guards_for(self.workspace.config, *event.kinds):
            try:
                rulings += pipeline.judge(action, [guard])
            except PackError as error:
                if not stopping:
                    raise
                self.outcome.notice.append(f"hookpack: {error}")  # the other guards still count
        for ruling in rulings:
            event.findings += ruling.findings
            self._answer(ruling, stopping=stopping)
        if action.notes:
            from hookpack.system import text

            self.outcome.notice += [f"hookpack: {text.printable(note)}" for note in action.notes]
        return rulings

    def _answer(self, ruling: GuardResult, *, stopping: bool) -> None:
        if ruling.blocks:
            self.outcome.block.append(ruling.refusal())
        if ruling.asks:
            self.outcome.ask.append(ruling.question())
        if ruling.warnings and stopping:  # context would force another turn
            self.outcome.notice.append(f"{STANDING}\n{ruling.warning(advice=False)}")
        elif ruling.warnings:
            self.outcome.context.append(ruling.warning())

    def run_optional(self, module: str, function: str, event: Event, *args: object) -> None:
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
