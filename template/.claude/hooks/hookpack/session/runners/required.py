"""Which commands of a call are the team's `required_checks`."""

from __future__ import annotations

from . import launches, steps

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .calls import Call
    from .launches import Launch
    from .steps import Step


def _does(launch: Launch, asked: Launch) -> bool:
    """The same tool on no less, with each long option that the check spells out."""
    options = {arg for arg in asked.args if arg[:2] == "--"} - {"--quiet", "--verbose"}
    is_same = launch.tool.replace(" run ", " ") == asked.tool.replace(" run ", " ") and options.issubset(launch.args)
    return is_same and launch.scope(launch.runner).includes(asked.scope(asked.runner))


def _doing(wanted: Step, found: list[Launch], call: Call) -> list[list[Launch]]:
    """For each thing that a step of a check runs, the call's launches that do it. An unknown one must be the same."""
    asked = [launch for launch in launches.of(wanted, "") if launch.kind]
    if asked:
        return [[launch for launch in found if _does(launch, each)] for each in asked]
    same = [step for step in call.steps if step.command.argv == wanted.command.argv]
    known = {launch.step: launch for launch in found}
    return [[known.get(step) or launches.Launch(step, "", step.program) for step in same]]


def marked(found: list[Launch], call: Call, checks: Sequence[str]) -> list[Launch]:
    """`found`, and any other command that is a check. One of several commands counts only if the call has them all."""
    for check in checks:
        wanted = [step for step in steps.trace(check, call.workspace.root, call.workspace)[0] if step.can_fail]
        needed = [doing for step in wanted for doing in _doing(step, found, call)]
        for launch in (launch for doing in needed for launch in doing) if all(needed) else ():
            launch.required.append(check)
            found = found if launch in found else [*found, launch]
    return found
