"""cargo test."""

from __future__ import annotations

from . import Reader, Reading, counts


def broken_files(lines: list[str], reading: Reading) -> None:
    """The files that the compiler's errors point at, if the build failed."""
    if any(line.startswith("error: could not compile ") for line in lines):
        reading.summed = reading.alarmed = True
        for above, line in zip(lines, lines[1:]):
            if above.startswith("error") and line.lstrip().startswith("--> "):
                reading.note(False, line.lstrip()[4:].partition(":")[0])


def _names(title: str) -> list[str]:
    """`module::test`, or a doc test's `src/lib.rs - module::item (line 3)`."""
    return title.removesuffix(" - should panic").rpartition(" - ")[2].partition(" ")[0].split("::")


def read(lines: list[str], reading: Reading) -> None:
    listing = False
    for line in lines:
        if line.startswith("test result: "):
            found = counts(line)
            reading.tally(found)
            reading.narrowed |= bool(found.get("filtered"))
        elif line.startswith("test ") and line.endswith((" ... ok", " ... FAILED")):
            reading.note(line.endswith("ok"), "", *_names(line[5:].rpartition(" ... ")[0]))
        elif listing and line.startswith("    "):
            reading.note(False, "", *_names(line.strip()))
        elif line.startswith("error: ") and ("test failed, " in line or line.endswith(("target failed:", "s failed:"))):
            reading.alarmed = True
        listing = line == "failures:" or (listing and line.startswith("    "))
    broken_files(lines, reading)


TARGETS = "-p --package --test --lib --bin --bins --doc --example --exclude --ignored --manifest-path"
READER = Reader(read, skipping="--skip", narrowing=TARGETS, idle="--no-run --list", patterns=True, alarm="error")
