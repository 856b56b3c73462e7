"""Linters, type checkers and builds. They differ in wording, but all count or locate their errors."""

from __future__ import annotations

from . import Reader, Reading, counts, is_count

COUNTED = frozenset(("error", "errors", "issue", "issues", "offense", "offenses", "violation", "violations", "fixable"))
BAD_STARTS = ("error:", "error[", "error during", "failed to compile", "build failed", "[error]", "fatal error")
BAD = (": error", "Error: ", " - error", " error TS", "could not compile", "Build FAILED", "BUILD FAILURE")
GOOD = (
    *("all checks passed", "success", "succeeded", "no issues", "no offenses", "no errors", "no eslint warnings"),
    *("no fixes applied", "built in", "finished", "build complete", "built target", "rated at 10"),
    *(" 0 issues", " 0 errors,", "(0 errors"),
)
# A tool's line that means green, whatever a filter has hidden.
CONCLUSIVE = {"mypy": "Success: no issues", "ruff check": "All checks passed!", "golangci-lint run": "0 issues."}
BANNERS = ("> ", "$ ", "yarn run ", "Done in ")
# Where one output has several tools' lines, these tell which kinds of check may have failed.
OWN_WORDS = {
    "lint": (" problem", " issue", " fixable", " offense", " error.", " errors.", " lint/"),
    "types": (" error TS", " source file", " informations"),  # codespell:ignore
    "build": (" error TS", "could not compile", "uild failed", "to compile"),
}


def _is_located(line: str) -> bool:
    """`path:line:column: message`, as compilers and most linters put it."""
    path, *rest = line.removeprefix("vet: ").split(":", 3)
    return len(rest) == 3 and "." in path and " " not in path and is_count(rest[0]) and is_count(rest[1])


def is_error(line: str) -> bool:
    lower = line.strip().lower()
    found = counts(lower.translate(dict.fromkeys(b"().:", " ")))
    if not COUNTED.isdisjoint(found):
        left = found.get("remaining", found.get("errors", 1))  # after a fix, or beside warnings
        return bool(left and "potentially" not in lower) and any(map(found.get, COUNTED))
    if "too many warnings" in lower:
        return True
    is_bad = lower.startswith(BAD_STARTS) or any(sign in line for sign in BAD) or _is_located(line)
    return is_bad and "warning" not in lower and "note:" not in lower


def failing_kinds(errors: list[str]) -> set[str]:
    return {kind for kind, own in OWN_WORDS.items() if any(word in line for line in errors for word in own)}


def read(lines: list[str], reading: Reading) -> None:
    """It has `summed` up if it says that all is well, and is `passing` if it says nothing."""
    said = [f" {line.lower()}" for line in lines if line.strip() and not line.startswith(BANNERS)]
    reading.summed = any(sign in line for line in said[-20:] for sign in GOOD)
    reading.passing = not said


READER = Reader(
    read,
    narrowing="--select --ignore --exclude --disable --disable-all --enable-only --no-config --isolated --rule "
    "--new --new-from-rev --changed --staged --package -p --project",
    valued="-o --outDir --output --cache-dir --config -c --config-file",
    idle="-h --init --watch --showConfig --print-config --exit-zero --noCheck",
    target=lambda word, cwd: (word.removesuffix("...") + "**" if word.endswith("...") else word.rstrip("/"), ()),
)
