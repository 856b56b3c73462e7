"""What a range of commits does to the pack, for its reviewer. The base's code runs this, and trusts only the base."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator

from hookpack.model import Change
from hookpack.session.history.diff import Diff
from hookpack.system import git, limits
from hookpack.system.config import CONFIG, PACK, PROVENANCE
from hookpack.system.errors import PackError

from .doctor import upstream
from .doctor.rescue import some

FETCH_SECONDS = 60
RULE_FILE = re.compile(rf"{PACK}/guards/(\w+)/rules/([a-z]\w*)\.py")


def _reader(root: str, commit: str, changed: dict[str, Change]) -> tuple[upstream.Read, set[str]]:
    """The files of a commit with changes over it, and the names of those in the pack's folder."""
    stored = upstream.files_at(root, commit, (".claude/hook", PROVENANCE))
    names = {*stored, *changed} - {rel for rel, change in changed.items() if change.removed}

    def read(rel: str) -> str | None:
        if rel in changed:
            return changed[rel].after
        return stored[rel] if rel in stored else upstream.files_at(root, commit, (rel,)).get(rel)

    return read, {rel for rel in names if rel.startswith(f"{PACK}/")}


def _against_source(root: str, base: upstream.Read, head: upstream.Read, present: set[str]) -> Iterator[str]:
    try:
        source = upstream.recorded_source(base, root)
        if upstream.recorded_source(head, root) != source:
            yield "It names another source than the base does. The base's is used."
        with limits.Deadline(FETCH_SECONDS, "the source did not answer in time."):
            template = upstream.fetch(source, upstream.parsed(head(PROVENANCE)))
        found = upstream.compare(template, head, present)
    except PackError as error:
        yield f"It is not verified against its source: {error}"
        return
    faults = "; ".join(f"{kind}: {some(rels)}" for kind, rels in found.faults().items())
    yield (
        f"It does not match its source ({faults})." if faults else f"It matches its source in {len(found.same)} files."
    )
    yield found.caveat()


def _answers(base: upstream.Read, head: upstream.Read) -> Iterator[str]:
    old, new = (dict(upstream.parsed(read(PROVENANCE)).get("answers", {})) for read in (base, head))
    for name in sorted({*old, *new}):
        if old.get(name) != new.get(name):
            was, now = (json.dumps(side[name])[:200] if name in side else "unset" for side in (old, new))
            yield f"The answer {name} is now {now}, was {was}."


def _guards_and_rules(base: upstream.Read, head: upstream.Read, changed: dict[str, Change]) -> Iterator[str]:
    old, new = ({guard["id"] for guard in upstream.parsed(read(CONFIG)).get("guards", ())} for read in (base, head))
    named = {"Guards added": sorted(new - old), "Guards removed": sorted(old - new)}
    for rel, change in sorted(changed.items()):
        if (rule := RULE_FILE.fullmatch(rel)) and rule[1] in old & new:
            kind = "added" if change.added else "removed" if change.removed else "changed"
            named.setdefault(f"Rules {kind}", []).append(f"{rule[1]}/{rule[2].replace('_', '-')}")
    return (f"{title}: {', '.join(names)}." for title, names in named.items() if names)


def _changed(diff: Diff) -> dict[str, Change]:
    """Every change by its path, a move as two; none unless one of them is to the pack."""
    halves = [change.halves() if change.source is not change.place else [change] for change in diff.changes]
    changed = {change.place.rel: change for pair in halves for change in pair}
    record = upstream.parsed(git.ask(diff.root, "cat-file", "blob", f"{diff.base}:./{PROVENANCE}"))
    own = {PROVENANCE, record.get("answers_file"), *record.get("files", ())}
    return changed if any(rel in own or rel.startswith(f"{PACK}/") for rel in changed) else {}


def describe(diff: Diff) -> list[str]:
    """Plain lines; none if the pack is unchanged. This fetches the source that the base records."""
    changed = _changed(diff)
    if not changed:
        return []
    base, _ = _reader(diff.root, diff.base, {})
    head, present = _reader(diff.root, diff.commits.partition("..")[0] or diff.base, changed)
    old, new = (upstream.parsed(read(PROVENANCE)).get("version") for read in (base, head))
    if not old or not new:
        return [f"The pack is installed, at version {new}." if new else "The pack is removed, or its record is broken."]
    lines = [f"The pack stays at version {old}." if old == new else f"The pack goes from version {old} to {new}."]
    try:
        lines += _against_source(diff.root, base, head, present)
        lines += [*_answers(base, head), *_guards_and_rules(base, head, changed)]
    except (LookupError, TypeError, ValueError):
        lines.append(f"It is not verified: {PROVENANCE} or {CONFIG} is malformed.")
    return lines
