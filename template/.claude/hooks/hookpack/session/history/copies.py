"""What is kept of uncommitted files, so that they can be compared later.

Any file may hold a secret. So one that a guard or a team rule reads is redacted, and any other is known by its
checksum alone.
A copy is named by its file's signature, so a file that stays dirty is copied once.
"""

from __future__ import annotations

import os

from hookpack.code import scope, test_config
from hookpack.system import fastjson, files, globs, limits, text
from hookpack.system.config import CONFIG, OFF_VALUES, PROVENANCE
from hookpack.system.errors import LimitError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.system.config import Config

    from .states import Dirty, Files, Reader, State

MOST_COPIES = 2000
MOST_BYTES = 32 * 2**20
# These two keep a folder of data cheap.
MOST_CHECKSUMS = 500
CHECKSUM_BYTES = 256 * 2**10
END = "\0"  # shows that a copy is whole
# How a file is kept.
TEXT, REDACTED, SETTINGS, CHECKSUM, LEFT_OUT = "text", "redacted", "settings", "checksum", "left-out"


def is_read(rel: str, config: Config) -> bool:
    """Whether a guard reads the file's text."""
    return bool(scope.language(rel) or test_config.format_of(rel)) and scope.is_guarded(rel, config)


def _checksum(content: str) -> str:
    import zlib

    return f"checksum {zlib.crc32(content.encode('utf-8', 'replace'))}"


def _only_wiring(value: object, key: str = "") -> object:
    """A client's settings, with no string but those that wire the pack or say "off"."""
    if isinstance(value, dict):
        return {name: _only_wiring(item, name) for name, item in value.items()}
    if isinstance(value, list):
        return [_only_wiring(item) for item in value]
    if not isinstance(value, str) or value in OFF_VALUES or key in ("type", "matcher") or ".claude/hook" in value:
        return value
    return "redacted"


def _way_to_read(rel: str, config: Config) -> str:
    """How a file must be kept for the guards that look inside it, if any do."""
    if rel in (CONFIG, PROVENANCE):
        return TEXT
    is_snapshot = scope.is_snapshot(rel) and scope.is_guarded(rel, config)
    return REDACTED if is_read(rel, config) or is_snapshot or _has_team_rule(rel, config) else ""


def _has_team_rule(rel: str, config: Config) -> bool:
    is_clients = rel[0] == "." and rel.endswith(("/settings.json", "/settings.local.json", "/hooks.json"))
    named = globs.any_match([rule["files"] for rule in config.team_rules], rel)
    return named and not is_clients and not globs.any_match(config.unguarded_globs, rel)


def _is_watched(rel: str, file: Dirty, config: Config) -> bool:
    return file.size <= CHECKSUM_BYTES and (rel.startswith(".") or scope.is_guarded(rel, config))


def _choose(state: State, config: Config) -> dict[str, str]:
    read, other = {}, []
    for rel, file in state.dirty.items():
        if not file.read:
            continue
        if way := _way_to_read(rel, config):
            read[rel] = way
        elif _is_watched(rel, file, config):
            other.append(rel)
    other.sort(key=lambda rel: (not state.dirty[rel].committed, rel.count("/")))
    ways = {rel: SETTINGS if rel[0] == "." and rel.endswith(".json") else CHECKSUM for rel in other[:MOST_CHECKSUMS]}
    fitting = {rel: read[rel] for rel in _within_bounds(list(read), state, config)}
    return {**ways, **dict.fromkeys(read, LEFT_OUT), **fitting}


def _is_setting(rel: str) -> bool:
    return not scope.language(rel) and bool(rel.startswith(".claude/") or test_config.format_of(rel))


def _within_bounds(names: list[str], state: State, config: Config) -> list[str]:
    """Where not all fit: tracked files first, then settings, then tests."""
    if len(names) > MOST_COPIES or sum(state.dirty[rel].size for rel in names) > MOST_BYTES:
        names = sorted(
            names,
            key=lambda rel: (not state.dirty[rel].committed, not _is_setting(rel), not scope.is_test(rel, config)),
        )
    chosen, room = [], MOST_BYTES
    for rel in names[:MOST_COPIES]:
        if state.dirty[rel].size <= min(room, limits.FILE_BYTES):
            chosen.append(rel)
            room -= state.dirty[rel].size
    return chosen


def _content(rel: str, source: str, way: str, config: Config) -> str:
    if way == REDACTED:
        from . import redaction

        return redaction.redact(rel, source, config)
    if way == SETTINGS:
        try:
            return fastjson.dumps(_only_wiring(fastjson.loads(source)))
        except (ValueError, RecursionError):
            return ""
    return source if way == TEXT else _checksum(source)


def keep(folder: str, state: State, config: Config) -> dict[str, str]:
    """Returns how each file was kept."""
    ways = _choose(state, config)
    files.make_folder(folder)
    for rel, way in ways.items():
        file = state.dirty[rel]
        copy = os.path.join(folder, f"{file.signature}.{way}")
        if way == LEFT_OUT or not file.read:
            continue
        if os.path.exists(copy):
            os.utime(copy)
        else:
            files.replace(copy, (_content(rel, file.read(), way, config) + END).encode("utf-8", "replace"))
    return ways


def _kept(folder: str, file: Dirty, way: str) -> str | None:
    """None if the copy is lost or torn."""
    try:
        with open(os.path.join(folder, f"{file.signature}.{way}"), "rb") as copy:
            kept = text.decode(copy.read())
    except OSError:
        return None
    return kept[:-1] if kept.endswith(END) else None


def reader(folder: str, rel: str, file: Dirty, way: str, project: Files) -> Reader:
    """The text that the file had, or the nearest thing to it."""
    committed = project.reader(rel, file.committed)

    def read() -> str:
        if way == LEFT_OUT:
            raise LimitError("its earlier text was not kept: there were too many uncommitted files, or too large.")
        kept = _kept(folder, file, way)
        if way not in (TEXT, REDACTED):
            return kept if way == SETTINGS and kept else by_checksum(kept or "")
        if kept is None:
            raise LimitError(f"the copy of its earlier text in {folder} is lost or torn.")
        from . import redaction

        return redaction.restore(kept, rel, committed() if committed else "", project)

    def by_checksum(kept: str) -> str:
        now = text.read(os.path.join(project.root, rel)) or ""
        if kept == _checksum(now):
            return now
        return committed() if committed else kept

    return read
