"""A rule, as its file in `guards/<id>/rules/` states it. Ids are public: never rename one."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from types import ModuleType
    from typing import Any

    from . import Finding
    from .examples import Example


class Rule:
    def __init__(self, module: ModuleType) -> None:
        self.id: str = module.ID
        self.severity: str = module.SEVERITY  # "block", or "warn" for a soft hit
        self.excused_by: tuple[str, ...] = getattr(module, "EXCUSED_BY", ())
        self.markers: tuple[str, ...] = getattr(module, "MARKERS", ())  # where only some of its guard's waive it
        self.fails: list[Example] = module.FAILS
        self.passes: list[Example] = module.PASSES
        self.check: Callable[[Any], Iterable[Finding]] = module.check
        summary, _, why = (module.__doc__ or "").partition("\n\n")
        self.summary = " ".join(summary.split()).removesuffix(".")
        self.why = " ".join(why.split())
