"""Archives an integrator's transcript before compaction, and prunes it on resume. It never blocks."""

from __future__ import annotations

import os
import time

from hookpack.system import fastjson, files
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

    folder, prefix = files.make_folder(os.path.expanduser(ARCHIVE)), files.name_for(session or "unknown") + "."
    copy = os.path.join(folder, f"{prefix}{time.time_ns()}.jsonl")
    with open(transcript, "rb") as source, open(copy, "wb", opener=files.private) as target:
        shutil.copyfileobj(source, target)
    for name in sorted(name for name in os.listdir(folder) if name.startswith(prefix))[:-KEPT_PER_SESSION]:
        os.remove(os.path.join(folder, name))


def _row(line: bytes) -> dict[str, object]:
    try:
        row = fastjson.loads(line.decode())
    except ValueError:
        return {}
    return row if isinstance(row, dict) else {}


def _last(lines: list[bytes], word: bytes, key: str, value: object) -> int:
    """The last row that has the value, or 0. `word` spares parsing the others."""
    return next(
        (at for at in reversed(range(len(lines))) if word in lines[at] and _row(lines[at]).get(key) == value), 0
    )


def _first_needed(lines: list[bytes]) -> int:
    """A summary hangs from a boundary row, which names the last messages before it that the client keeps."""
    summary = _last(lines, b"isCompactSummary", "isCompactSummary", True)
    boundary = _last(lines[:summary], b"compact_boundary", "uuid", _row(lines[summary]).get("parentUuid"))
    if not boundary:
        return summary
    named = str(_row(lines[boundary]).get("compactMetadata"))
    return next((at for at in range(boundary) if f"'{_row(lines[at]).get('uuid')}'" in named), boundary)


def _prune(transcript: str) -> None:
    """Keep the rows before the first message, and all from what the last compaction kept on."""
    import tempfile

    if os.path.getsize(transcript) < LONG_BYTES:
        return
    with open(transcript, "rb") as file:
        lines = file.readlines()
    start = _first_needed(lines)
    if not start:
        return
    header = next((at for at, line in enumerate(lines[:start]) if "uuid" in _row(line)), min(1, start))
    with tempfile.NamedTemporaryFile(dir=os.path.dirname(transcript), delete=False) as draft:
        draft.writelines(lines[:header] + lines[start:])
    if os.path.getsize(transcript) == sum(map(len, lines)):
        os.replace(draft.name, transcript)
    else:  # the client wrote meanwhile
        os.remove(draft.name)
