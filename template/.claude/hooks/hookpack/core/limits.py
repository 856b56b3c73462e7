"""Bounds on input. Under them cost is linear; past them the call is refused. See docs/limits.md."""

from .errors import LimitError

PAYLOAD_BYTES = 64 * 2**20
FILE_BYTES = 4 * 2**20
COMMAND_BYTES = 2 * 2**20
COMMAND_WORDS = 20_000  # outside quotes and here-documents
NESTING = 100
# Both are below the timeout in the wiring, so that the pack can still say why.
CALL_SECONDS = 15
EVENT_SECONDS = 50


def require_nesting(depth: int) -> None:
    if depth > NESTING:
        raise LimitError(f"it nests more than {NESTING} levels deep, the most that the guards read. Flatten it.")
