"""A lockfile is changed by hand.

Its versions and checksums then no longer follow from the manifest, so an install fails or brings something else.
"""

from __future__ import annotations

from hookpack.guards.protect_files import LOCKFILES
from hookpack.model.examples import Example
from hookpack.system import text
from hookpack.system.errors import LimitError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.guards.protect_files import Facts, Touch
    from hookpack.model import Action, Change, Effect, Finding, ShellRun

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
    if change:
        return _is_edited(change, action)
    assert effect
    assert action.shell
    if effect.kind == "write":
        return not _is_from_another_checkout(effect, action.shell) and not _changes_nothing(effect)
    return touch.path == effect.place.rel and not _is_made_anew(action.shell)  # a folder takes its lockfile with it


def _is_edited(change: Change, action: Action) -> bool:
    if change.place.name not in LOCKFILES:  # it is moved away
        return True
    if action.origin == "call":
        return not _resolves_a_conflict(change)
    return action.origin == "diff" and _lacks_a_managers_traces(change, action.changes)


def _resolves_a_conflict(change: Change) -> bool:
    """It keeps lines that one side or the other had, and writes none."""
    try:
        before, after = ((side or "").split("\n") for side in (change.before, change.after))
    except LimitError:
        return False
    is_conflicted = any(line.startswith(("<<<<<<< ", ">>>>>>> ")) for line in before)
    return is_conflicted and any(after) and set(after) <= {"", *before}


def _changes_nothing(effect: Effect) -> bool:
    """As when a replacement over many files finds nothing in this one."""
    return effect.text is not None and effect.text == text.read(effect.place.path)


def _is_from_another_checkout(write: Effect, shell: ShellRun) -> bool:
    """Directly, or by way of a file that the command has made."""
    place, earlier = write.place, shell.effects[: shell.effects.index(write)]
    made = [effect for effect in earlier if write.source and effect.place.path == write.source.path]
    origin = made[-1] if made else write
    if not origin.source or origin.source.name != place.name:
        return False
    return origin.program == "git show" or origin.source.root not in ("", place.root)


def _is_made_anew(shell: ShellRun) -> bool:
    from hookpack.shell.programs import unknown_wrappers

    managers = MANAGERS.split()
    return any(each.argv[0] in managers or unknown_wrappers.start(each.argv, managers) for each in shell.commands)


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
