"""Which bracket closes which. In a long text, a stretch that is balanced in itself waits until it is asked about."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

CLOSERS = {"(": ")", "[": "]", "{": "}"}
_OTHERS = bytes(range(256)).translate(None, b"()[]{}")
_MARKS = bytes.maketrans(b"()[]{}\0", bytes(6) + b".")
_SIDES = bytes.maketrans(b"[{", b"((")
DEEPEST = 12  # a stretch that nests deeper is matched at once


def left_open(code: str) -> int:
    """How many more brackets open than close."""
    brackets = code.encode().translate(_SIDES, _OTHERS)
    return 2 * brackets.count(b"(") - len(brackets)


def _is_balanced(data: bytes) -> bool:
    left = data.translate(None, _OTHERS)
    for _ in range(DEEPEST):
        left = left.replace(b"()", b"").replace(b"[]", b"").replace(b"{}", b"")
    return not left


class Brackets:
    def __init__(self, code: str) -> None:
        self._code = code  # ASCII
        self._closers: dict[int, int] = {}
        self._waiting: list[tuple[int, int]] = []

    def closer(self, at: int) -> int:
        """Of the opening bracket at a position; -1 if it has none."""
        if at not in self._closers:
            for span in [span for span in self._waiting if span[0] <= at < span[1]]:
                self._waiting.remove(span)
                self.match(*span)
        return self._closers.get(at, -1)

    def match(self, first: int, last: int, stretch: int = 0) -> list[tuple[int, int]]:
        """Match a span, but for balanced parts of about `stretch`. Gives the pairs within at most one other."""
        code, outer = self._code, []
        stack: list[int] = []
        for start, end in self._eager(first, last, stretch) if stretch else [(first, last)]:
            at = start - 1
            for piece in code[start:end].encode().translate(_MARKS).split(b"\0")[:-1]:
                at += len(piece) + 1
                if code[at] in CLOSERS:
                    stack.append(at)
                    continue
                if len(stack) > 1 and CLOSERS[code[stack[-1]]] != code[at] == CLOSERS[code[stack[-2]]]:
                    stack.pop()  # never closed
                if stack and CLOSERS[code[stack[-1]]] == code[at]:
                    opener = stack.pop()
                    self._closers[opener] = at
                    if len(stack) < 2:
                        outer.append((opener, at))
        return outer

    def _eager(self, start: int, last: int, stretch: int) -> Iterator[tuple[int, int]]:
        while (end := self._code.find("}\n\n", start + stretch, last) + 1) > 0:
            if _is_balanced(self._code[start:end].encode()):
                self._waiting.append((start, end))
            else:
                yield start, end
            start = end
        yield start, last
