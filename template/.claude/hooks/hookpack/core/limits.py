"""Bounds on input. Under them cost is linear; past them the call is refused. See docs/limits.md."""

import _signal  # type: ignore[import-not-found]  # `signal` imports `enum`

from .errors import LimitError, OutOfTime

PAYLOAD_BYTES = 64 * 2**20
FILE_BYTES = 4 * 2**20
COMMAND_BYTES = 2 * 2**20
COMMAND_WORDS = 20_000  # outside quotes and here-documents
NESTING = 100
# Both are below the timeout in the wiring, so that the pack can still say why.
CALL_SECONDS = 15
EVENT_SECONDS = 50
RULE_SECONDS = 2  # for one of a team's regular expressions on one file


def require_nesting(depth: int) -> None:
    if depth > NESTING:
        raise LimitError(f"it nests more than {NESTING} levels deep, the most that the guards read. Flatten it.")


class Deadline:
    """Raises OutOfTime within its block once the time is up. On Windows only the client's own timeout applies."""

    def __init__(self, seconds: int, message: str) -> None:
        self._seconds, self._message = seconds, message

    def _expire(self, *_: object) -> None:
        raise OutOfTime(self._message)

    def __enter__(self) -> None:
        if hasattr(_signal, "setitimer"):
            self._outer = _signal.signal(_signal.SIGALRM, self._expire)
            self._left = _signal.setitimer(_signal.ITIMER_REAL, self._seconds)[0]

    def __exit__(self, *_: object) -> None:
        if hasattr(_signal, "setitimer"):
            used = self._seconds - _signal.setitimer(_signal.ITIMER_REAL, 0)[0]
            _signal.signal(_signal.SIGALRM, self._outer)
            _signal.setitimer(_signal.ITIMER_REAL, max(self._left - used, 0.001) if self._left else 0)
