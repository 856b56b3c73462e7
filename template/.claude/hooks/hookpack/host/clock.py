"""A time limit on one step, within the limit on the whole hook."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]  # `signal` imports `enum`
import time

from ..core.errors import OutOfTime


class Limit:
    """`with Limit(seconds)` raises OutOfTime in a step that takes longer. Windows has no timer, and so no limit."""

    def __init__(self, seconds: float) -> None:
        self._seconds = max(seconds, 0.001)  # zero would switch the timer off

    def _expire(self, *_: object) -> None:
        raise OutOfTime("it ran out of time")

    def __enter__(self) -> None:
        if hasattr(_signal, "setitimer"):
            self._outer_handler = _signal.signal(_signal.SIGALRM, self._expire)
            left = _signal.setitimer(_signal.ITIMER_REAL, self._seconds)[0]
            self._outer_end = time.monotonic() + left if left else None

    def __exit__(self, *_: object) -> None:
        if hasattr(_signal, "setitimer"):
            _signal.setitimer(_signal.ITIMER_REAL, 0)
            _signal.signal(_signal.SIGALRM, self._outer_handler)
            if self._outer_end is not None:
                _signal.setitimer(_signal.ITIMER_REAL, max(self._outer_end - time.monotonic(), 0.001))
