"""What the guard log says of each guard. It is read once, a line at a time, in bounded memory."""

from __future__ import annotations

import os
from collections import Counter

from hookpack.system import fastjson

from .decisions import AT_STOPS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from .decisions import Decisions

SEQUELS = ("fixed", "waived", "tried_another_way", "dropped", "left_standing", "let_through")
# These judge no one file, so their next verdict in the session answers a block.
UNPLACED = ("agent_sizing_gate", "workflow_agent_sizing_gate", *AT_STOPS)
SHELL_GUARDS = ("no_bash_test_deletion", "no_bash_test_mutation")
OPEN_BLOCKS = 20_000  # past this, the oldest count as dropped
REASONS = 1000  # kept per guard
CHUNK_BYTES = 2**20


class Tally:
    def __init__(self) -> None:
        self.fires = self.blocks = self.warnings = self.waivers = 0
        self.reasons: Counter[tuple[str, str]] = Counter()
        self.sequels = dict.fromkeys(SEQUELS, 0)

    def as_data(self, guard: str) -> dict[str, Any]:
        reasons = [
            {"marker": marker, "reason": reason, "count": count}
            for (marker, reason), count in self.reasons.most_common()
        ]
        counts = {key: getattr(self, key) for key in ("fires", "blocks", "warnings", "waivers")}
        return {"guard": guard, **counts, "waiver_reasons": reasons, "after_block": self.sequels}


def lines(path: str, progress: Callable[[float], None] | None = None) -> Iterator[list[str]]:
    if not os.path.isfile(path):
        return
    size, done = os.path.getsize(path), 0
    with open(path, encoding="utf-8", errors="replace", newline="\n") as file:
        while chunk := file.readlines(CHUNK_BYTES):
            yield chunk
            done += CHUNK_BYTES
            if progress:
                progress(min(1.0, done / size))


def _sequel(entry: dict[str, Any]) -> str:
    """What a later verdict shows to have become of a block."""
    payload = entry["payload"]
    if entry["verdict"] == "block":
        return "tried_another_way"
    if payload.get("waivers"):
        return "waived"
    if any(key in payload for key in ("approvals", "asked", "evidence")):
        return "let_through"
    return "dropped" if "not_judged" in payload or "_truncated" in payload else "fixed"


class GuardStats:
    def __init__(
        self, path: str, decisions: Decisions, since: str = "", progress: Callable[[float], None] | None = None
    ) -> None:
        self.guards: dict[str, Tally] = {}
        self.blocks_by_day: Counter[str] = Counter()
        self.torn_lines = 0
        self._decisions = decisions
        # Both by session and subject.
        self._open: dict[tuple[str, str], dict[str, str]] = {}  # the time of each guard's block
        self._fixed: dict[tuple[str, str], str] = {}  # the guard whose block seems to be fixed
        for chunk in lines(path, progress):
            self._read(chunk, since)
        self._close(len(self._open))

    def _read(self, chunk: list[str], since: str) -> None:
        guards, waiting, scan = self.guards, self._open, fastjson.scan
        for line in chunk:
            try:
                entry, end = scan(line, 0)
                if end < len(line.rstrip()):
                    raise ValueError(line)
                if entry["event_type"] not in ("hook_fire", "complaint") or entry["ts"] < since:
                    continue
                if entry["payload"]:
                    self._decisions.add_line(entry)
                if entry["event_type"] == "complaint":
                    continue
                guard, verdict = entry["source"], entry["verdict"]
                tally = guards.get(guard) or guards.setdefault(guard + "", Tally())
                key = (entry["session_id"], guard if guard in UNPLACED else entry["subject"])
                if verdict != "allow" and guard in AT_STOPS:
                    self._still_there(entry, key)
                if verdict == "warn":
                    tally.warnings += 1
                    continue
                if verdict == "block" or entry["payload"] or key in waiting:
                    self._follow(entry, tally, key)
                tally.fires += 1
            except (StopIteration, SystemError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
                self.torn_lines += bool(line.strip())

    def _still_there(self, entry: dict[str, Any], key: tuple[str, str]) -> None:
        """A finding at a stop. So what seemed fixed was not, or came back by another route."""
        payload = entry["payload"]
        if entry["verdict"] == "warn" and (key in self._open or payload.get("again")):
            self._overrule(key, "left_standing")
        for place in payload.get("places") or [{"path": entry["subject"]}]:
            self._overrule((key[0], place["path"]), "tried_another_way")

    def _overrule(self, key: tuple[str, str], sequel: str) -> None:
        guards, seemed = list(self._open.pop(key, ())), self._fixed.pop(key, "")
        if seemed and not guards:
            self.guards[seemed].sequels["fixed"] -= 1
        for guard in guards or filter(None, [seemed]):
            self.guards[guard].sequels[sequel] += 1

    def _follow(self, entry: dict[str, Any], tally: Tally, key: tuple[str, str]) -> None:
        guard, sequel = entry["source"], _sequel(entry)
        for waiver in entry["payload"].get("waivers", ()):
            reason = (str(waiver["marker"]), str(waiver["reason"])[:300])
            tally.waivers += 1
            if reason in tally.reasons or len(tally.reasons) < REASONS:
                tally.reasons[reason] += 1
        waiting = self._open.pop(key, {})
        for earlier, when in list(waiting.items()):
            edited = earlier in SHELL_GUARDS and guard == "no_test_tampering"
            # The lines of one call have one time.
            if earlier == guard or (when != entry["ts"] and (sequel != "fixed" or edited)):
                self.guards[earlier].sequels[sequel] += 1
                self._fixed.update({key: earlier} if sequel == "fixed" else {})
                del waiting[earlier]
        if entry["verdict"] == "block":
            tally.blocks += 1
            self.blocks_by_day[entry["ts"][:10]] += 1
            if key[1]:
                waiting[guard] = entry["ts"]
            else:  # nothing tells which later call answers it
                tally.sequels["dropped"] += 1
        if waiting:
            self._open[key] = waiting
        if len(self._open) > OPEN_BLOCKS:
            self._close(OPEN_BLOCKS // 2)
        if len(self._fixed) > OPEN_BLOCKS:
            self._fixed = dict(list(self._fixed.items())[OPEN_BLOCKS // 2 :])

    def _close(self, count: int) -> None:
        for key in list(self._open)[:count]:
            for guard in self._open.pop(key):
                self.guards[guard].sequels["dropped"] += 1
