"""What the guard log says of each guard. It is read once, a line at a time, in bounded memory."""

from __future__ import annotations

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from hookpack.system import fastjson

from .decisions import AT_STOPS, Decisions
from .selection import Selection

SEQUELS = ("fixed", "waived", "tried_another_way", "dropped", "left_standing", "let_through")
# These judge no one file, so their next verdict in the session answers a block.
UNPLACED = ("agent_sizing_gate", "workflow_agent_sizing_gate", *AT_STOPS)
SHELL_GUARDS = ("no_bash_test_deletion", "no_bash_test_mutation")
SEQUEL_BY_KEY = {
    "waivers": "waived",
    **dict.fromkeys(("approvals", "asked", "evidence"), "let_through"),
    **dict.fromkeys(("not_judged", "_truncated"), "dropped"),
}
OPEN_BLOCKS = 20_000  # past this, the oldest count as dropped
REASONS = 1000  # kept per guard
CHUNK_BYTES = 2**20


class Tally:
    def __init__(self) -> None:
        self.fires = self.blocks = self.warnings = self.waivers = 0
        self.reasons: Counter[tuple[str, str]] = Counter()
        self.sequels = dict.fromkeys(SEQUELS, 0)

    def add(self, entry: dict[str, Any]) -> None:
        for waiver in entry["payload"].get("waivers", ()):
            reason = (str(waiver["marker"]), str(waiver["reason"])[:300])
            self.waivers += 1
            if reason in self.reasons or len(self.reasons) < REASONS:
                self.reasons[reason] += 1
        self.fires += entry["verdict"] != "warn"  # a warning has a line of its own
        self.warnings += entry["verdict"] == "warn"
        self.blocks += entry["verdict"] == "block"

    def as_data(self, guard: str) -> dict[str, Any]:
        reasons = [
            {"marker": marker, "reason": reason, "count": count}
            for (marker, reason), count in self.reasons.most_common()
        ]
        counts = {key: getattr(self, key) for key in ("fires", "blocks", "warnings", "waivers")}
        return {"guard": guard, **counts, "waiver_reasons": reasons, "after_block": self.sequels}


def lines(paths: list[str], progress: Callable[[float], None] | None = None) -> Iterator[list[str]]:
    size, done = sum(map(os.path.getsize, paths)), 0
    for path in paths:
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
    if "unmended" in payload:
        return "left_standing" if entry["source"] in AT_STOPS else "tried_another_way"
    return next((sequel for key, sequel in SEQUEL_BY_KEY.items() if payload.get(key)), "fixed")


def _answers(entry: dict[str, Any], sequel: str, guard: str, when: str) -> bool:
    """Whether a line tells what became of a guard's block, made at `when`."""
    if entry["source"] == guard:
        return True
    edited = guard in SHELL_GUARDS and entry["source"] == "no_test_tampering"
    return when != entry["ts"] and (sequel != "fixed" or edited)  # the lines of one call have one time


class GuardStats:
    def __init__(self, decisions: Decisions, selection: Selection) -> None:
        self.guards: dict[str, Tally] = defaultdict(Tally)
        self.torn_lines = 0
        self._decisions, self._since = decisions, selection.since
        self._narrowed = bool(selection.branch or selection.rule)  # a plain allow names neither
        # Both by session and subject.
        self._open: dict[tuple[str, str], dict[str, str]] = {}  # the time of each guard's block
        self._fixed: dict[tuple[str, str], str] = {}  # the guard whose block seems to be fixed

    def read(self, paths: list[str], progress: Callable[[float], None] | None = None) -> None:
        for line in (line for chunk in lines(paths, progress) for line in chunk):
            try:
                entry, end = fastjson.scan(line, 0)
                if end < len(line.rstrip()):
                    raise ValueError(line)
                if entry["event_type"] in ("hook_fire", "complaint", "turn_end") and entry["ts"] >= self._since:
                    self._add(entry)
            except (StopIteration, SystemError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
                self.torn_lines += bool(line.strip())
        self._close(len(self._open))

    def _add(self, entry: dict[str, Any]) -> None:
        guard, verdict = entry["source"], entry["verdict"]
        selected = self._decisions.add_line(entry) if entry["payload"] else not self._narrowed
        if entry["event_type"] != "hook_fire":
            return
        key = (entry["session_id"], guard if guard in UNPLACED else entry["subject"])
        if verdict != "allow" and guard in AT_STOPS:
            self._still_there(entry, key)
        if verdict != "warn" and key in self._open:
            self._follow(entry, key)
        if selected:
            self._count(entry, key)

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

    def _follow(self, entry: dict[str, Any], key: tuple[str, str]) -> None:
        sequel, waiting = _sequel(entry), self._open[key]
        for guard in [guard for guard, when in waiting.items() if _answers(entry, sequel, guard, when)]:
            self.guards[guard].sequels[sequel] += 1
            del waiting[guard]
            if sequel == "fixed":
                self._fixed[key] = guard
        if not waiting:
            del self._open[key]
        if len(self._fixed) > OPEN_BLOCKS:
            self._fixed = dict(list(self._fixed.items())[OPEN_BLOCKS // 2 :])

    def _count(self, entry: dict[str, Any], key: tuple[str, str]) -> None:
        self.guards[entry["source"] + ""].add(entry)  # a name must be a string
        if entry["verdict"] != "block":
            return
        if key[1]:
            self._open.setdefault(key, {})[entry["source"]] = entry["ts"]
        else:  # nothing tells which later call answers it
            self.guards[entry["source"]].sequels["dropped"] += 1
        if len(self._open) > OPEN_BLOCKS:
            self._close(OPEN_BLOCKS // 2)

    def _close(self, count: int) -> None:
        for key in list(self._open)[:count]:
            for guard in self._open.pop(key):
                self.guards[guard].sequels["dropped"] += 1
