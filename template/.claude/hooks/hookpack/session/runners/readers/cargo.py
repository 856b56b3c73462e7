"""cargo test."""

from __future__ import annotations

from itertools import takewhile

from . import Reader, Reading, counts, like


def broken_files(lines: list[str], reading: Reading) -> None:
    """The files that the compiler's errors point at, if the build failed."""
    if like(lines, "error: could not compile "):
        reading.summed = reading.alarmed = True
        for above, line in zip(lines, lines[1:]):
            if above.startswith("error") and line.lstrip().startswith("--> "):
                reading.note(False, line.lstrip()[4:].partition(":")[0])


def _names(title: str) -> list[str]:
    """`module::test`, or a doc test's `src/lib.rs - module::item (line 3)`."""
    return title.removesuffix(" - should panic").rpartition(" - ")[2].partition(" ")[0].split("::")


def read(lines: list[str], reading: Reading) -> None:
    own = [line for line in lines if line.startswith("test ")]  # nextest indents these
    for line in like(own, "test * ... ok") + like(own, "test * ... FAILED"):
        reading.note(line.endswith("ok"), "", *_names(line[5:].rpartition(" ... ")[0]))
    for at in (at for at, line in enumerate(lines) if line == "failures:"):
        listed = takewhile(lambda line: line.startswith("    "), lines[at + 1 :])
        reading.failed += [("", tuple(_names(line.strip()))) for line in listed]
    for found in map(counts, like(own, "test result: ")):
        reading.tally(found)
        reading.narrowed |= bool(found.get("filtered"))
    reading.stopped = not like(lines, "error: *target*failed:")  # at the first test program that fails, unless told
    broken_files(lines, reading)


TARGETS = "-p --package --test --lib --bin --bins --doc --example --exclude --ignored"
VALUED = "--features -F --target --target-dir --profile -j --jobs --color --test-threads"
READER = Reader(
    read,
    signs={"error: *test failed, ": "alarmed", "error: *target*failed:": "alarmed"},
    valued=VALUED,
    flags="--lib --bins --doc --release --workspace --all-features --nocapture --no-fail-fast",
    skipping="--skip",
    narrowing=TARGETS,
    idle="--no-run --list",
    patterns=True,
    alarm="error|test result: FAILED",
)
