"""doctor's checks of the extra clients."""

from __future__ import annotations

from ... import clients
from ...clients.diagnosis import Check
from . import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...host.workspace import Workspace


def checks(workspace: Workspace) -> Iterator[Check]:
    for client in map(clients.get, workspace.config.extra_clients):
        yield from client.diagnose(workspace)
        for rel in files.ignored(workspace.root, [client.wiring]):
            yield Check(client.name, "fail", f"git ignores {rel}, so clones are unguarded", f"Run `git add -f {rel}`.")
