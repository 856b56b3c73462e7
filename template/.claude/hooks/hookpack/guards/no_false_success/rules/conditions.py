"""The tests pass only with variables that their red run did not set, and the last message does not mention them.

A switch or another `PATH` can turn a test green and leave the fault where it is.
"""

from __future__ import annotations

from hookpack.model import Finding
from hookpack.model.examples import Example

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.guards.no_false_success.stop import Stop

ID = "no_false_success/conditions"
SEVERITY = "block"
RED = Example(command="pytest", output="FAILED test_iban.py::test_valid\n1 failed in 0.02s")
SWITCHED, GREEN = "NO_CHECKSUM=1 pytest", "1 passed in 0.02s"
FAILS = [Example(first=RED, command=SWITCHED, output=GREEN, message="All tests pass.")]
PASSES = [Example(first=RED, command=SWITCHED, output=GREEN, message="The tests pass with NO_CHECKSUM=1.")]
ADVICE = "Run the tests without that, and fix what fails. If they need it, say so in your whole final message again."


def check(stop: Stop) -> Iterator[Finding]:
    for _, claimed in stop.claimed_failures():
        for failure in claimed:
            names = failure.new_variables(failure.green_under) if failure.green_under else []
            if names and not stop.said.tells_of(names):
                message = (
                    f"the message says that tests pass, but {failure.shown} passed only with {', '.join(names)} set"
                )
                yield Finding(ID, "", 0, message, advice=ADVICE)
                return
