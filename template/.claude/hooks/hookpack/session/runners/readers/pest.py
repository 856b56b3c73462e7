"""Pest, and `artisan test`, which prints alike."""

from __future__ import annotations

from . import Reader, Reading, counts, phpunit, respelled


def _file(suite: str) -> str:
    """Tests\\Unit\\CartTest is in tests/Unit/CartTest.php, where the first folder's case varies."""
    return (suite.partition("\\")[2] or suite).replace("\\", "/") + ".php"


def _names(title: str) -> list[str]:
    """`` `Cart` → it adds with (1, 2)``, and after two spaces its time or its error."""
    *suites, test = title.strip().partition("  ")[0].split(" → ")
    test, _, case = test.replace(" with dataset ", " with (").replace(" with data set ", " with (").partition(" with (")
    return [*(suite.strip("`") for suite in suites), test, *([f"[{case.rstrip(')')}]"] if case else [])]


def read(lines: list[str], reading: Reading) -> None:
    file, recap = "", []
    for line in lines:
        verdict, _, rest = line.strip().partition(" ")
        if verdict in ("PASS", "FAIL", "WARN") and "\\" in rest:
            file = _file(rest.strip())
            reading.passed += [(file, ())] if verdict == "PASS" else []
        elif verdict == "\u2a2f" and file:
            reading.note(False, file, *_names(rest))
        elif verdict == "FAILED" and "\\" in rest and " > " in rest:
            suite, _, title = rest.strip().partition(" > ")
            cut = "…" in title.partition("  ")[0]  # to the terminal's width
            recap += [] if cut or "…" in suite else [(_file(suite), tuple(_names(title)))]
        elif verdict == "Tests:" and line.startswith("  ") and rest.strip()[:1].isdigit():
            found = counts(rest)
            passes = sum(found.get(word, 0) for word in ("passed", "risky", "deprecated", "warning", "warnings"))
            reading.tally({**found, "passed": passes})
        elif verdict == "INFO" and "No tests found" in rest:
            reading.add(0, 0)
    reading.failed += recap
    phpunit.broken_files(lines, reading)


READER = Reader(
    read,
    naming="--filter",
    skipping="--exclude-filter",
    narrowing=f"{phpunit.GROUPS} --dirty --retry --shard",
    idle="--list-tests --init --todos",
    sums_up=True,
    same=respelled,
)
