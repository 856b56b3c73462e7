"""docs/rules.md, from the rules' files and the catalogue. `python -m tests.reference` writes it."""

import textwrap

from hookpack import guards
from hookpack.cli import rule_text
from tests.support import ROOT
from tests.support.project import CATALOGUE

PAGE = ROOT / "docs/rules.md"
LEAD = """\
# Rules

<!-- Written by `python -m tests.reference` from the rules' files. -->

Every finding names its rule as `guard/rule`, and `.claude/hookpack explain ID` prints that rule's entry. A rule that
warns blocks only under `GUARDRAILS_STRICT`. Besides the ways that an entry gives, you can approve one refused call, or
change a rule's level: see [How it decides](how-it-decides.md).
"""


def filled(text):
    return textwrap.fill(text, 120, break_long_words=False, break_on_hyphens=False)


def entry(rule, markers):
    yield f"### `{rule.id}`"
    yield filled(f"**{rule.severity.title()}s.** {rule.summary}. {rule.why}")
    for title, examples in (("Fails", rule.fails), ("Passes", rule.passes)):
        yield from (f"{title}:\n\n```diff\n" + "\n".join(rule_text.shown(one)) + "\n```" for one in examples[:1])
    yield filled(rule_text.ways_to_allow(rule, markers))


def page():
    rows = [f"| [`{guard['id']}`](#{guard['id']}) | {guard['summary']} |" for guard in CATALOGUE["guards"]]
    parts = [LEAD.strip(), "\n".join(["| Guard | Stops |", "|---|---|", *rows])]
    for guard in CATALOGUE["guards"]:
        parts += [f"## `{guard['id']}`", filled(f"The agent is told: {guard['rule']}")]
        parts += [part for rule in guards.rules(guard["id"]) for part in entry(rule, guard["markers"]) if part]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
