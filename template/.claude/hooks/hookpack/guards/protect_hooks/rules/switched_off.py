"""A client's settings or flags unwire the pack or switch it off.

The guards would stop without a word.
"""

from __future__ import annotations

from hookpack.model import Change, Finding
from hookpack.model.examples import edit
from hookpack.system import text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from hookpack.guards.protect_hooks.reach import Reach
    from hookpack.model import Effect

ID = "protect_hooks/switched-off"
SEVERITY = "block"
FAILS = [edit(".claude/settings.local.json", None, '{"disableAllHooks": true}')]
PASSES = [edit(".claude/settings.local.json", None, '{"permissions": {"allow": ["Bash(make:*)"]}}')]
UNCHECKED = "the command rewrites settings in a way that cannot be checked: use the edit tool"


def check(reach: Reach) -> Iterator[Finding]:
    faults = [(reach.place_of(change).shown, fault) for change in reach.changes for fault in _of_edit(change, reach)]
    faults += [(effect.place.shown, fault) for effect in reach.altered() for fault in _of_effect(effect, reach)]
    for command in reach.clients_started():
        switches = reach.action.clients.get(command.argv[0]).switches(command)
        faults += [("", f"{switch} starts a client without its guards") for switch in switches]
    return (Finding(ID, path, 0, fault) for path, fault in dict.fromkeys(faults))


def _of_edit(change: Change, reach: Reach) -> Iterable[str]:
    place = reach.place_of(change)
    client = reach.reader(place)
    if not client:
        return ()
    faults = client.faults(change if change.place is place else Change(place, change.before, None))
    if place.rel == client.wiring and reach.is_update(change):
        # An update may rewire. What would be wrong even in a new file is a switch, and not Copier's doing.
        return [fault for fault in faults if fault in client.faults(Change(place, None, change.after))]
    return faults


def _of_effect(effect: Effect, reach: Reach) -> Iterable[str]:
    client = reach.reader(effect.place)
    if not client or reach.is_pack(effect.place):
        return ()
    if effect.kind == "write" and effect.text is None:
        return [UNCHECKED]
    return client.faults(Change(effect.place, text.read(effect.place.path), effect.text))
