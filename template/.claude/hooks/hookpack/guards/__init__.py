"""The registry of guards and their rules.

A guard is a package with `ADVICE` and `facts(action)`, which gives what its rules look at, or None where the action
does not concern it. Each file in its `rules/` has `check(facts)`. Neither prints, exits or asks which client called.
Loading a rule costs time, so the facts may name in `ruled_out` those that could find nothing in them.
"""

from __future__ import annotations

import os

from hookpack.model.rules import Rule
from hookpack.system import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Action, Finding

HOME = os.path.dirname(__file__)


def is_installed(guard: str) -> bool:
    return os.path.isfile(f"{HOME}/{guard}/__init__.py")


def installed() -> list[str]:
    return sorted(filter(is_installed, os.listdir(HOME)))


def advice(guard: str) -> str:
    return str(load(f"guards.{guard}").ADVICE)


def rule_ids(guard: str) -> list[str]:
    folder = f"{HOME}/{guard}/rules"
    names = sorted(os.listdir(folder)) if os.path.isdir(folder) else []
    return [f"{guard}/{name[:-3].replace('_', '-')}" for name in names if name.endswith(".py") and name[0].isalpha()]


def rule(rule_id: str) -> Rule:
    guard, _, name = rule_id.partition("/")
    return Rule(load(f"guards.{guard}.rules.{name.replace('-', '_')}"))


def rules(guard: str) -> list[Rule]:
    return [rule(rule_id) for rule_id in rule_ids(guard)]


def every_rule() -> dict[str, Rule]:
    return {found.id: found for guard in installed() for found in rules(guard)}


def find(guard: str, action: Action) -> list[Finding]:
    """What a guard's rules find, by file and line. They are loaded only if the action concerns the guard."""
    module = load(f"guards.{guard}")
    if hasattr(module, "check"):  # its rules are a team's answers, not files
        return list(module.check(action))
    facts = module.facts(action)
    if facts is None:
        return []
    ruled_out = [f"{guard}/{name}" for name in getattr(facts, "ruled_out", ())]
    found = [one for each in rule_ids(guard) if each not in ruled_out for one in rule(each).check(facts)]
    return sorted(found, key=lambda finding: (finding.path, finding.line))
