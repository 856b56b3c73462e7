"""Settings switch one rule of a linter or type checker off.

It hides that kind of error everywhere. Teams tune their rules too often for a block, so this only warns.
"""

from __future__ import annotations

from hookpack.code.test_config.roles import EVERY_RULE, Members, RulesOff, Switch
from hookpack.guards.no_check_weakening.comparison import Facts
from hookpack.guards.no_check_weakening.settings import Changed
from hookpack.model import Finding
from hookpack.model.examples import edit

ID = "no_check_weakening/lint-rule-off"
SEVERITY = "warn"
FAILS = [edit("ruff.toml", "lint.ignore = []", "lint.ignore = ['F401']")]
PASSES = [edit("ruff.toml", "lint.ignore = []", "lint.per-file-ignores.'tests/*' = ['F401']")]


def _named_rules(changed: Changed) -> str:
    names = [name for name in changed.added if name.lower() not in EVERY_RULE and "$" not in name]
    return f"`{changed.name}` now switches off {', '.join(names[:5])}" if names else ""


def check(facts: Facts) -> list[Finding]:
    listed = facts.settings(ID, RulesOff, _named_rules) + facts.settings(ID, Members, Changed.unlisted)
    return listed + facts.settings(ID, Switch, Changed.switched)
