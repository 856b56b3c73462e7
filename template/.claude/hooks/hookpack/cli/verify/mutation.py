"""Plants one fault at a time in the changed lines, and runs the tests on it."""

from __future__ import annotations

import time
import warnings

from hookpack.cli.progress import Progress

from .faults import Fault, in_turn
from .outcome import Outcome
from .scratch import Scratch
from .versions import encode

HANG_FACTOR, HANG_SECONDS = 3, 3  # a run hangs once it has taken so many times as long as today's, and so much more


def _compiles(fault: Fault) -> bool:
    """Python's faults need no run to tell. An error on another line is syntax that this Python does not know."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compile(encode(fault.planted) if fault.path.endswith(".py") else "", fault.path, "exec")
    except SyntaxError as error:
        return error.lineno != fault.line
    return True


class Mutation:
    """`functions` holds each one's faults. They take turns, so that a short budget still reaches all of them."""

    def __init__(self, functions: list[list[Fault]], scratch: Scratch, today: Outcome, budget: float) -> None:
        self.noticed = self.untried = 0
        self.unnoticed: list[Fault] = []
        self.loaded: dict[str, bool] = {}  # whether the tests load a file from the copy, where that is known
        self._scratch, self._today, self._end = scratch, today, time.monotonic() + budget
        faults = in_turn(functions)
        with Progress(f"Trying {len(faults)} faults") as progress:
            for done, fault in enumerate(faults):
                left = self._end - time.monotonic()
                progress.show(min(1, max(done / len(faults), 1 - left / budget)))
                if not self.loaded.get(fault.path, True):
                    continue
                if left <= 0:
                    self.untried += 1
                elif _compiles(fault):
                    self._try(fault, left)
        self.unnoticed.sort(key=lambda fault: (fault.path, fault.line))

    def _try(self, fault: Fault, left: float) -> None:
        hang = self._today.seconds * HANG_FACTOR + HANG_SECONDS
        run = self._scratch.run({fault.path: encode(fault.planted)}, limit=min(hang, left))
        if run.timed_out and left < hang:
            self.untried += 1
        elif run.green:
            if fault.path not in self.loaded:
                self.loaded[fault.path] = self._scratch.loads([fault.path])
            self.unnoticed += [fault] if self.loaded[fault.path] else []
        elif run.timed_out or run.names_a_failure or not self._today.runner:  # or else it did not build
            self.noticed += 1
            self.loaded[fault.path] = True
