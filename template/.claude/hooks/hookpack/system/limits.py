"""Bounds on input. Under them cost is linear; past them the call is refused. See docs/limits.md."""

import _signal  # type: ignore[import-not-found]  # `signal` imports `enum`
import _thread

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
ALARM = getattr(_signal, "SIGALRM", _signal.SIGINT)


def require_nesting(depth: int) -> None:
    if depth > NESTING:
        raise LimitError(f"it nests more than {NESTING} levels deep, the most that the guards read. Flatten it.")


class Deadline:
    """Raises OutOfTime within its block once the time is up.

    Windows has no alarm, so there a thread interrupts. It cannot do so within one regular expression or system call.
    """

    def __init__(self, seconds: float, message: str = "it ran out of time") -> None:
        self._seconds, self._message = max(seconds, 0.001), message  # zero would switch the alarm off

    def _expire(self, *_: object) -> None:
        raise OutOfTime(self._message)

    def _wait(self) -> None:
        if not self._running.acquire(timeout=self._seconds):
            _thread.interrupt_main()

    def __enter__(self) -> None:
        self._outer = _signal.signal(ALARM, self._expire)
        if ALARM == _signal.SIGINT:
            self._running = _thread.allocate_lock()
            self._running.acquire()
            _thread.start_new_thread(self._wait, ())
        else:
            self._left = _signal.setitimer(_signal.ITIMER_REAL, self._seconds)[0]

    def __exit__(self, *_: object) -> None:
        if ALARM == _signal.SIGINT:
            self._running.release()
            _signal.signal(ALARM, self._outer)
        else:
            used = self._seconds - _signal.setitimer(_signal.ITIMER_REAL, 0)[0]
            _signal.signal(ALARM, self._outer)
            _signal.setitimer(_signal.ITIMER_REAL, max(self._left - used, 0.001) if self._left else 0)
