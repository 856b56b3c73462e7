"""Which commands of a call are the team's `required_checks`."""

from __future__ import annotations

from . import launches, steps

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from hookpack.system.workspace import Workspace

    from .launches import Launch
    from .steps import Step


def _does(launch: Launch, asked: Launch) -> bool:
    """The same tool on no less, with each long option that the check spells out."""
    options = {arg for arg in asked.args if arg[:2] == "--"} - {"--quiet", "--verbose"}
    is_same = launch.tool.replace(" run ", " ") == asked.tool.replace(" run ", " ") and options.issubset(launch.args)
    return is_same and launch.scope(launch.runner).includes(asked.scope(asked.runner))


def _same(wanted: Step, found: list[Launch], made: list[Step]) -> list[Launch]:
    """A command that is known by no name counts only word for word."""
    known = {launch.step: launch for launch in found}
    same = (step for step in made if step.command.argv == wanted.command.argv)
    return [known.get(step) or launches.Launch(step, "", step.program) for step in same]


def _needed(check: list[Step], found: list[Launch], made: list[Step]) -> Iterator[list[Launch]]:
    """For each thing that the check runs, the call's launches that do it."""
    for wanted in (step for step in check if step.can_fail):
        asked = [launch for launch in launches.of(wanted, "") if launch.kind]
        doing = [[launch for launch in found if _does(launch, each)] for each in asked]
        yield from doing or [_same(wanted, found, made)]


def marked(found: list[Launch], made: list[Step], checks: Sequence[str], workspace: Workspace) -> list[Launch]:
    """`found`, and any other command that is a check. One of several commands counts only if the call has them all."""
    for check in checks:
        needed = list(_needed(steps.trace(check, workspace.root, workspace)[0], found, made))
        doing = [launch for each in needed for launch in each] if all(needed) else []
        for launch in doing:
            launch.required.append(check)
        found = list(dict.fromkeys(found + doing))
    return found
