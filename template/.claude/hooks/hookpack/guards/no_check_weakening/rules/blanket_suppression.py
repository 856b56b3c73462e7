"""A directive silences a linter or type checker for a whole file.

It hides every error in the file, also those that come later. A generated file may have one.
"""

from __future__ import annotations

from hookpack.guards.no_check_weakening.comparison import Facts
from hookpack.guards.no_check_weakening.suppressions import ADVICE, Use
from hookpack.model import Finding
from hookpack.model.examples import edit

ID = "no_check_weakening/blanket-suppression"
SEVERITY = "block"
FAILS = [edit("shop.py", "import os", "# ruff: noqa\nimport os")]
PASSES = [edit("shop.py", "import os", "import os  # noqa: F401")]


def _directive(use: Use) -> str:
    is_blanket = use.is_file_wide and use.silences_all and not use.for_coverage
    return "silences every rule in the whole file" if is_blanket else ""


def check(facts: Facts) -> list[Finding]:
    return facts.directives(ID, _directive, ADVICE)
