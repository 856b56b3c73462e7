"""Archives an integrator's transcript before compaction, and prunes it on resume. It never blocks."""

from __future__ import annotations

import os

from hookpack.system import fastjson
from hookpack.system.config import switch

from . import clients

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Event
    from hookpack.system.workspace import Workspace

ARCHIVE = "~/.claude/integrator-transcript-archive"
KEPT_PER_SESSION = 12
LONG_BYTES = 2**20


def run(workspace: Workspace, event: Event) -> None:
    resuming = event.kind == "start" and event.name == "resume"
    wanted = clients.get(event.client).compactable and (resuming or event.kind == "compact")
    if wanted and switch("GUARDRAILS_INTEGRATOR_ROLE") and os.path.isfile(event.transcript):
        _archive(event.transcript, event.session)
        if resuming:
            _prune(event.transcript)


def _archive(transcript: str, session: str) -> None:
    import shutil
    import time

    folder = os.path.expanduser(ARCHIVE)
    os.makedirs(folder, mode=0o700, exist_ok=True)
    prefix = "".join(char if char.isalnum() or char == "-" else "_" for char in session[:100] or "unknown") + "."
    copy = os.open(os.path.join(folder, f"{prefix}{time.time_ns()}.jsonl"), os.O_WRONLY | os.O_CREAT, 0o600)
    with open(transcript, "rb") as source, open(copy, "wb") as target:
        shutil.copyfileobj(source, target)
    for name in sorted(name for name in os.listdir(folder) if name.startswith(prefix))[:-KEPT_PER_SESSION]:
        os.remove(os.path.join(folder, name))


def _row(line: bytes) -> dict[str, object]:
    try:
        row = fastjson.loads(line.decode())
    except ValueError:
        return {}
    return row if isinstance(row, dict) else {}


def _prune(transcript: str) -> None:
    """Keep the rows before the first message, and all from what the last compaction kept on."""
    import tempfile

    if os.path.getsize(transcript) < LONG_BYTES:
        return
    with open(transcript, "rb") as file:
        lines = file.readlines()
    summaries = [
        at for at, line in enumerate(lines) if b"isCompactSummary" in line and _row(line).get("isCompactSummary")
    ]
    if not summaries:
        return
    start = summaries[-1]
    parent = _row(lines[start]).get("parentUuid")
    # The summary hangs from a boundary row, which tells the client that nothing earlier is needed.
    for at in range(start - 1, -1, -1):
        if b"compact_boundary" in lines[at] and _row(lines[at]).get("uuid") == parent:
            # It also names the last messages before it, which the client keeps word for word.
            named = str(_row(lines[at]).get("compactMetadata"))
            start = next((kept for kept in range(at) if f"'{_row(lines[kept]).get('uuid')}'" in named), at)
            break
    header = next((at for at, line in enumerate(lines[:start]) if "uuid" in _row(line)), min(1, start))
    with tempfile.NamedTemporaryFile(dir=os.path.dirname(transcript), delete=False) as draft:
        draft.writelines(lines[:header] + lines[start:])
    if os.path.getsize(transcript) == sum(map(len, lines)):
        os.replace(draft.name, transcript)
    else:  # the client wrote meanwhile
        os.remove(draft.name)
