"""How far a long command has come, on standard error."""

from __future__ import annotations

import sys
import time

LINE_SECONDS = 5  # between lines, where there is no terminal to write over


class Progress:
    def __init__(self, doing: str) -> None:
        self._doing, self._terminal, self._last = doing, sys.stderr.isatty(), time.monotonic()

    def __enter__(self) -> Progress:
        return self

    def show(self, done: float) -> None:
        if self._terminal:
            print(f"\r{self._doing}: {done:4.0%}", end="", file=sys.stderr, flush=True)
        elif time.monotonic() > self._last + LINE_SECONDS:
            print(f"{self._doing}: {done:.0%}", file=sys.stderr, flush=True)
            self._last = time.monotonic()

    def __exit__(self, *_: object) -> None:
        if self._terminal:
            print("\r" + " " * len(f"{self._doing}: 100%"), end="\r", file=sys.stderr, flush=True)
