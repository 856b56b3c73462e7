"""A directive silences every rule on a line, or one rule in a whole file.

It hides more than the error that it was written for. A directive that names its rule and covers one line passes.
"""

from __future__ import annotations

from hookpack.guards.no_check_weakening.comparison import Facts
from hookpack.guards.no_check_weakening.suppressions import ADVICE, Use
from hookpack.model import Finding
from hookpack.model.examples import edit

ID = "no_check_weakening/broad-suppression"
SEVERITY = "warn"
FAILS = [edit("shop.py", "import os", "import os  # noqa")]
PASSES = [edit("shop.py", "import os", "import os  # noqa: F401")]


def _directive(use: Use) -> str:
    if use.for_coverage or use.is_file_wide == use.silences_all:
        return ""
    return "silences a rule in the whole file" if use.is_file_wide else "silences every rule here"


def check(facts: Facts) -> list[Finding]:
    return facts.directives(ID, _directive, ADVICE)
