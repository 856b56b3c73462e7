"""coverage.py."""

from __future__ import annotations

from hookpack.code.test_config.roles import Excludes, Floor, Includes

from . import Program, Tool

PLAIN_CODE = ("def total(cart):", "class Cart:", "    return cart.total", "    if cart.total > 3:")


class _Lines(Excludes):
    """Regular expressions for lines that do not count."""

    def counts(self, item: str) -> bool:
        import re

        try:
            return len(item) < 40 and any(re.search(item, line) for line in PLAIN_CODE)
        except re.error:
            return False


TOOL = Tool(
    [
        Floor("coverage-floor", "fail_under", under="cov"),
        Excludes("coverage-omit", "omit", under="coverage", split=",").even_if_new(),
        Includes("coverage-omit", "source source_pkgs source_dirs include", under="coverage", split=","),
        _Lines("coverage-omit", "exclude_lines exclude_also", under="coverage").even_if_new(),
    ],
    {"coverage": Program("", "", floors="--fail-under", omits="--omit")},
)
