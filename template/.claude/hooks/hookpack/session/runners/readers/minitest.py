"""Minitest, and Rails' runner on top of it."""

from __future__ import annotations

from . import Reader, Reading, respelled


def _names(title: str) -> list[str]:
    """`Module::Class#test_a`. A spec's test is numbered: `Cart::#sum#test_0001_adds`."""
    suites, _, test = title.partition("#test_")
    number, _, rest = test.partition("_")
    return [*suites.split("::"), rest if len(number) == 4 and number.isdecimal() else f"test_{test}"]


def read(lines: list[str], reading: Reading) -> None:
    for above, line in zip(["", *lines], lines):
        if above.endswith(("Failure:", "Error:")) and "#test_" in line:
            title, _, location = line.rpartition(" [") if line.endswith("]:") else (line.rstrip(":"), "", "")
            file = location.partition(":")[0]
            # An assertion may fail in a helper's file.
            reading.note(False, file if file.endswith(("_test.rb", "_spec.rb")) else "", *_names(title))
        elif line.endswith(" s = .") and "#test_" in line:
            reading.note(True, "", *_names(line.rsplit(" = ", 2)[0]))


READER = Reader(
    read,
    totals=("# assertions, * errors, ",),
    naming="-n --name -i --include",
    skipping="-e --exclude",
    sums_up=True,
    same=respelled,
)
