"""Playwright Test's list, line and dot reporters."""

from __future__ import annotations

from . import Reader, Reading, is_count, like, untimed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.session.runners.places import Test

ARROW = " \u203a "
SECTIONS = ("failed", "flaky", "skipped", "passed", "interrupted", "did not run")


def _test(line: str) -> Test:
    """What follows `file:line:column`, which may follow a project."""
    parts = untimed(line.rstrip("─ ")).split(ARROW)
    at = next((at for at, part in enumerate(parts) if part.count(":") == 2 and part[-1].isdigit()), 0)
    return parts[at].rpartition(" ")[2].partition(":")[0], tuple(parts[at + 1 :])


def read(lines: list[str], reading: Reading) -> None:
    """Only the summary tells a failure from a flaky test. It starts with the failures, which `tail` may cut off."""
    section, preceded = "", False
    for above, line in zip(["", *lines], lines):
        count, _, word = untimed(line.strip()).partition(" ")
        if word in SECTIONS and line.startswith(f"  {count}") and is_count(count):
            section = word
            if word == "failed" or preceded or reading.red:
                reading.tally({word.replace("flaky", "passed"): int(count)})
        elif section == "failed" and ARROW in line and line.startswith("    "):
            reading.failed.append(_test(line))
        preceded |= not section and (line.startswith(("Running ", "  ✓ ", "[")) or (bool(above) and not line))
    reading.passed += map(_test, like(lines, f"✓ *{ARROW}") + like(lines, f"ok *{ARROW}"))


READER = Reader(
    read,
    valued="--reporter --workers -j --retries --timeout",
    naming="-g --grep",
    skipping="--grep-invert",
    narrowing="--project --shard --last-failed --only-changed -c --config",
    idle="--list",
    patterns=True,
)
