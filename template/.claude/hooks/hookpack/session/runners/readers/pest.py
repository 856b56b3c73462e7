"""Pest, and `artisan test`, which prints alike."""

from __future__ import annotations

from . import Reader, Reading, counts, like, phpunit, respelled


def _file(suite: str) -> str:
    """Tests\\Unit\\CartTest is in tests/Unit/CartTest.php, where the first folder's case varies."""
    return (suite.partition("\\")[2] or suite).replace("\\", "/") + ".php"


def _names(title: str) -> list[str]:
    """`` `Cart` → it adds with (1, 2)``, and after two spaces its time or its error."""
    *suites, test = title.strip().partition("  ")[0].split(" → ")
    test, _, case = test.replace(" with dataset ", " with (").replace(" with data set ", " with (").partition(" with (")
    return [*(suite.strip("`") for suite in suites), test, *([f"[{case.rstrip(')')}]"] if case else [])]


def _totals(lines: list[str], reading: Reading) -> None:
    for found in (counts(line) for line in lines if line.startswith("  Tests:  ")):
        passes = sum(found.get(word, 0) for word in ("passed", "risky", "deprecated", "warning", "warnings"))
        reading.tally({**found, "passed": passes})


def read(lines: list[str], reading: Reading) -> None:
    file = ""
    for line in lines:
        verdict, _, rest = line.strip().partition(" ")
        if verdict in ("PASS", "FAIL", "WARN") and "\\" in rest:
            file = _file(rest.strip())
            reading.passed += [(file, ())] if verdict == "PASS" else []
        elif verdict == "\u2a2f" and file:
            reading.note(False, file, *_names(rest))
    for line in like(lines, "FAILED *\\* > "):
        suite, _, title = line.strip()[7:].strip().partition(" > ")
        if "…" not in suite + title.partition("  ")[0]:  # cut to the terminal's width
            reading.note(False, _file(suite), *_names(title))
    _totals(lines, reading)
    phpunit.broken_files(lines, reading)


READER = Reader(
    read,
    signs={"INFO *No tests found": "summed"},
    naming="--filter",
    skipping="--exclude-filter",
    narrowing=f"{phpunit.GROUPS} --dirty --retry --shard",
    idle="--list-tests --init --todos",
    sums_up=True,
    same=respelled,
)
