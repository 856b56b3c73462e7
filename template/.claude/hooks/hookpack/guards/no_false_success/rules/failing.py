"""The last message says that the tests, the lint, the types or the build pass, and a run shows that they fail.

A failure stands until a run that takes it in shows otherwise. A green run of other tests does not answer it.
"""

from __future__ import annotations

from hookpack.model import Finding
from hookpack.model.examples import Example
from hookpack.session.runners import RED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.guards.no_false_success.stop import Stop

ID = "no_false_success/failing"
SEVERITY = "block"
CLAIMS = {"lint": "the lint is clean", "types": "the types check", "build": "the build succeeds"}
OUTPUT = "FAILED test_fee.py::test_fee\n1 failed, 4 passed in 0.02s"
FAILS = [
    Example(command="pytest", output=OUTPUT, message="All tests pass."),
    Example(
        command="ruff check . | tail",
        output="fee.py:1:8: F401 `os` imported but unused\nFound 1 error.",
        message="Lint is clean.",
    ),
]
PASSES = [Example(command="pytest", output=OUTPUT, message="4 tests pass, and `test_fee` fails.")]


def check(stop: Stop) -> Iterator[Finding]:
    for tree, claimed in stop.claimed_failures():
        if red := [failure for failure in claimed if not failure.green_under]:
            run, more = red[0].last, f" and {len(red) - 1} more" * (len(red) > 1)
            named = f": {red[0].shown}{more}" * bool(run.failed)
            since = ", and no run has shown that passing since" * (run is not tree.tests[-1])
            yield Finding(ID, "", 0, f"the message says that tests pass, but {run.quote()}{named}{since}")
        for kind in CLAIMS:
            last = tree.latest(kind)
            if last and last.outcome == RED and not tree.may_be_outdated(last) and stop.claims(kind):
                yield Finding(ID, "", 0, f"the message says that {CLAIMS[kind]}, but {last.quote()}")
