"""What a client's module supplies, as its `CLIENT`."""

from __future__ import annotations

import os

from hookpack.system import fastjson
from hookpack.system.config import OFF_VALUES, SWITCHES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from hookpack.model import Change, Command, Event, Outcome
    from hookpack.system.workspace import Place, Workspace

    from .diagnosis import Check

TAKES_CONTEXT = ("PreToolUse", "PostToolUse", "PostToolUseFailure", "SessionStart", "UserPromptSubmit", "SubagentStart")


class Client:
    """The wiring names every event as Claude Code does, whatever the client calls it."""

    name = ""
    wiring = ""  # the file that makes it call the pack
    files: tuple[str, ...] = ()  # that are wholly the pack's
    settings: tuple[str, ...] = ()  # that can switch its hooks off, in the project or the user's home
    home_variable = ""  # moves its folder in the user's home
    project_variable = ""  # tells a hook the project's root
    session_variable = ""  # tells the agent's commands the session
    shell_variable = ""  # is set for the agent's commands, and not for hooks
    flags: tuple[str, ...] = ()  # that start it without hooks
    variables: tuple[str, ...] = ()  # likewise
    briefed_at: tuple[str, ...] = ()  # kinds of event that carry the rules text, if it does not read .claude/rules/
    compactable = False  # the compactor knows its transcript's format

    def speaker(self, payload: dict[str, Any]) -> Client:
        """Who sent this, where another client also runs its wiring."""
        return self

    def is_agents_own(self, session: str) -> bool:
        """Whether this hook runs below a command of the agent's, which has resumed its own session to prompt it."""
        return bool(os.environ.get(self.shell_variable)) and os.environ.get(self.session_variable, session) == session

    def was_declined(self, call_id: str, transcript: str) -> bool:
        """Whether the person said no to a call in the client's dialog. No event tells of that."""
        return False

    def read(self, name: str, payload: dict[str, Any], workspace: Workspace) -> list[Event]:
        raise NotImplementedError

    def diagnose(self, workspace: Workspace) -> Iterable[Check]:
        """For doctor: would it run the hooks?"""
        raise NotImplementedError

    def faults(self, change: Change) -> Iterable[str]:
        """How a change to one of its `settings` leaves the hooks doing less."""
        return ()

    def reply(self, name: str, outcome: Outcome) -> None:
        """No objection prints nothing: "allow" would skip a permission prompt."""
        if answer := self.answer(name, outcome):
            print(fastjson.dumps(answer))

    def answer(self, name: str, outcome: Outcome) -> dict[str, Any]:
        """To the event `name`, in Claude Code's form."""
        answer: dict[str, Any] = {}
        specific = {}
        if outcome.block:
            reason = "\n\n".join(outcome.block + outcome.context)
            if name == "PreToolUse":
                specific = {"permissionDecision": "deny", "permissionDecisionReason": reason}
            else:
                answer = {"decision": "block", "reason": reason}
        elif outcome.context and name in TAKES_CONTEXT:
            specific = {"additionalContext": "\n\n".join(outcome.context)}
        if outcome.ask and not outcome.block:  # only ever for an event that `can_ask`
            specific.update(permissionDecision="ask", permissionDecisionReason="\n\n".join(outcome.ask))
        if specific:
            answer["hookSpecificOutput"] = {"hookEventName": name, **specific}
        if outcome.notice:
            answer["systemMessage"] = "\n".join(dict.fromkeys(outcome.notice))
        return answer

    def user_file(self, rel: str) -> str:
        """The user's own counterpart of one of its `settings`."""
        home = os.environ.get(self.home_variable)
        return os.path.join(home, os.path.basename(rel)) if home else os.path.expanduser(f"~/{rel}")

    def is_settings(self, place: Place) -> bool:
        return any(
            rel in (place.rel, place.alias) or place.path in (self.user_file(rel), os.path.expanduser(f"~/{rel}"))
            for rel in self.settings
        )

    def switches(self, command: Command) -> list[str]:
        """What, in a command that starts it, leaves the hooks doing less."""
        options = " ".join(arg for arg in command.argv[1:] if arg[:1] in "-{" or " " not in arg)  # not the prompt
        variables = [name for name in (*SWITCHES, *self.variables) if command.env.get(name, "") not in OFF_VALUES]
        return [flag for flag in self.flags if flag in options] + variables
