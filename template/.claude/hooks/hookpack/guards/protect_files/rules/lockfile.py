"""A lockfile is changed by hand.

Its versions and checksums then no longer follow from the manifest, so an install fails or brings something else.
"""

from __future__ import annotations

from hookpack.guards.protect_files import LOCKFILES
from hookpack.model.examples import Example
from hookpack.system.errors import LimitError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.guards.protect_files import Facts, Touch
    from hookpack.model import Action, Change, Effect, Finding

ID = "protect_files/lockfile"
SEVERITY = "block"
FAILS = [Example(files={"uv.lock": 'version = "2.0"\n'}, command="sed -i s/2.0/2.1/ uv.lock")]
PASSES = [Example(files={"uv.lock": 'version = "2.0"\n'}, command="rm uv.lock && uv lock")]
ADVICE = "Change the manifest and run the package manager, or stop and tell the user."
MANAGERS = "npm yarn pnpm bun deno poetry uv pdm pixi pipenv cargo go bundle composer mix pod nix dotnet"


def check(facts: Facts) -> Iterator[Finding]:
    for touch in facts.touches("lockfile"):
        if _is_by_hand(touch, facts.action):
            yield touch.finding(ID, "a lockfile", ADVICE)


def _is_by_hand(touch: Touch, action: Action) -> bool:
    change, effect = touch.change, touch.effect
    if effect and effect.kind == "write":
        return not _is_from_another_checkout(effect)
    if effect:  # a folder that goes takes its lockfile with it
        return touch.path == effect.place.rel and not _is_made_anew(action)
    if not change or action.origin == "call" or change.place.name not in LOCKFILES:
        return True
    return action.origin == "diff" and _lacks_a_managers_traces(change, action.changes)


def _is_from_another_checkout(effect: Effect) -> bool:
    place, source = effect.place, effect.source
    if not source or source.name != place.name:
        return False
    return effect.program == "git show" or source.root not in ("", place.root)


def _is_made_anew(action: Action) -> bool:
    from hookpack.shell.programs import unknown_wrappers

    managers, commands = MANAGERS.split(), action.shell.commands if action.shell else []
    return any(each.argv[0] in managers or unknown_wrappers.start(each.argv, managers) for each in commands)


def _lacks_a_managers_traces(change: Change, changes: list[Change]) -> bool:
    """A package manager changes the manifest or some checksum along with a version."""
    manifests = LOCKFILES[change.place.name]
    if change.added or change.removed or any(other.place.rel.endswith(manifests) for other in changes):
        return False
    try:
        differing = set((change.before or "").split("\n")) ^ set((change.after or "").split("\n"))
    except LimitError:
        return False
    return 0 < len(differing) <= 4 and not any(map(_has_checksum, differing))


def _has_checksum(line: str) -> bool:
    words = "".join(char if char.isalnum() or char in "+/" else " " for char in line).split()
    return any(len(word) >= 32 for word in words)
