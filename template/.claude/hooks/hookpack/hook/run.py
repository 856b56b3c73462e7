"""One event: the guards judge it, then the parts that only watch or record have their turn."""

from __future__ import annotations

from hookpack.system import config, load
from hookpack.system.errors import PackError

from . import clients, pipeline

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookpack.model import Action, Event, Outcome
    from hookpack.policy import GuardResult
    from hookpack.system.config import Part
    from hookpack.system.workspace import Workspace

    OnFailure = Callable[[str, BaseException, str], None]

CALLS = ("change", "shell", "spawn", "workflow")
STOPS = ("stop", "subagent-stop")
RECORDED = ("prompt", "subagent-start", "change", "shell", "shell-done", "spawn")
STANDING = "hookpack: the agent stopped with these findings standing."
ALREADY_MADE = "The command has already made this change. Undo it, or you will be sent back when you stop."


class Run:
    def __init__(self, workspace: Workspace, outcome: Outcome, step_failed: OnFailure) -> None:
        self.workspace = workspace
        self.outcome = outcome
        self._step_failed = step_failed

    def handle(self, event: Event) -> None:
        settings = self.workspace.config
        self._fill_model(event)
        results = self._judge(event)
        for result in results:
            self._answer(result, stopping=event.kind in STOPS)
        if settings.guards and (event.findings or event.kind in ("prompt", "stop")):
            self.run_optional("the receipt", self._attend, event, results)
        self._record(event, results)
        if not self.outcome.block or event.kind in STOPS:
            self._watch(event)

    def _fill_model(self, event: Event) -> None:
        """The team's choice counts as a pinned model does."""
        settings, spawn = self.workspace.config, event.action.spawn if event.action else None
        unsized = spawn and spawn.has_choice and spawn.model in ("", "inherit") and not spawn.pinned
        if spawn and unsized and event.kind == "spawn" and settings.guard("agent_sizing_gate"):
            spawn.pinned = self.outcome.model = settings.subagent_model

    def _judge(self, event: Event) -> list[GuardResult]:
        action = event.action
        if action is None:
            return []
        action.session, action.event, action.clients = event.session, event, clients
        guards = pipeline.guards_for(self.workspace.config, *event.kinds)
        results = self._judge_stop(action, guards) if event.kind in STOPS else pipeline.judge(action, guards)
        event.findings += [finding for result in results for finding in result.findings]
        if action.notes:
            from hookpack.system import text

            self.outcome.notice += [f"hookpack: {text.printable(note)}" for note in action.notes]
        return results

    def _judge_stop(self, action: Action, guards: list[Part]) -> list[GuardResult]:
        """If one guard cannot work, the others still count."""
        watching, results = [guard for guard in guards if guard.watches], []
        for group in filter(None, [watching, *([guard] for guard in guards if not guard.watches)]):
            try:
                results += _audit(action, group) if group is watching else pipeline.judge(action, group)
            except PackError as error:
                self._step_failed("the stop", error, action.session)
                self.outcome.notice.append(f"hookpack: {error}")
        return results

    def _answer(self, result: GuardResult, *, stopping: bool) -> None:
        if result.blocks:
            self.outcome.block.append(result.refusal())
        if result.asks:
            self.outcome.ask.append(result.question())
        if result.warnings and stopping:  # context would force another turn
            if standing := result.standing():
                self.outcome.notice.append(f"{STANDING}\n{standing}")
        elif result.warnings:
            self.outcome.context.append(result.warning())

    def _attend(self, event: Event, results: list[GuardResult]) -> None:
        from . import people

        people.attend(self.workspace, event, results, self.outcome)

    def _record(self, event: Event, results: list[GuardResult]) -> None:
        settings = self.workspace.config
        if config.switch("SKIP_HARNESS_TELEMETRY"):
            return
        if (results or event.ending) and settings.guard_log:
            self.run_optional("telemetry.log", self._log, event, results)
        # A call that the guards judge is of interest only for what they found.
        is_tracked = any(event.kind in (*track.events, "stop") for track in settings.tracks)
        if is_tracked and (event.findings or event.kind not in CALLS):
            self.run_optional("telemetry.capture", self._capture, event)

    def _log(self, event: Event, results: list[GuardResult]) -> None:
        from hookpack.telemetry import log

        log.record(self.workspace, event, results)

    def _capture(self, event: Event) -> None:
        from hookpack.telemetry import capture

        capture.capture(self.workspace, event, self.outcome)

    def _watch(self, event: Event) -> None:
        settings = self.workspace.config
        if any(event.kind in guard.watches for guard in settings.guards):
            self.run_optional("the audit", self._follow_turn, event)
        if event.kind in ("prompt", "subagent-start", "shell") and settings.hears("prompt"):
            self.run_optional("the session's baseline", self._note_start, event)
        if event.kind in RECORDED and settings.hears("shell-done"):
            self.run_optional("the record of runs", self._note_runs, event)
        if event.kind in clients.get(event.client).briefed_at:
            self.run_optional("the briefing", self._brief, event)
        for extra in settings.extras:
            if event.kind in extra.events:
                self.run_optional(extra.id, self._run_extra, event, extra.id)

    def _run_extra(self, event: Event, name: str) -> None:
        load(f"hook.{name}").run(self.workspace, event)

    def _follow_turn(self, event: Event) -> None:
        from . import watch

        watch.follow(self.workspace, event)
        if edit := watch.edit_made(self.workspace, event) if event.kind == "shell-done" else None:
            results = self._judge(edit)
            refusals = [result.refusal() for result in results if result.blocks]
            self.outcome.context += [*refusals, ALREADY_MADE] if refusals else []
            self._attend(edit, results)
            self._record(edit, results)

    def _note_start(self, event: Event) -> None:
        from hookpack.session.history import session

        session.watch(self.workspace, event)

    def _note_runs(self, event: Event) -> None:
        from hookpack.session import recorder

        recorder.Recorder(self.workspace, event).take()

    def _brief(self, event: Event) -> None:
        from .clients import rules

        rules.brief(self.workspace, event, self.outcome)

    def run_optional(self, name: str, step: Callable[..., object], event: Event, *args: object) -> None:
        """A step whose failure is told, but never changes a verdict."""
        try:
            step(event, *args)
        except Exception as error:
            self._step_failed(name, error, event.session)
            broken = isinstance(error, (ImportError, SyntaxError))
            said = f"failed to load ({error}). {config.REPAIR}" if broken else f"failed: {error}"
            self.outcome.notice.append(f"hookpack: {name} {said}")


def _audit(action: Action, guards: list[Part]) -> list[GuardResult]:
    from . import audit

    return audit.judge(action, guards)
