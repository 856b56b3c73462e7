"""The manual matches the product, and its links lead somewhere."""

import re

import pytest

from hookpack.cli.main import COMMANDS
from tests import reference
from tests.support import ROOT

PAGES = {path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


def anchors(text):
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in re.findall(r"(?m)^#+ (.+)", text)}


def test_the_rule_reference_is_what_the_rules_files_say():
    assert PAGES[reference.PAGE] == reference.page(), "run `python -m tests.reference`"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_link_leads_to_a_page_and_a_heading(page):
    prose = re.sub(r"(?s)```.*?```", "", PAGES[page])
    for name, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose):
        target = (page.parent / name).resolve() if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(PAGES[target]), f"{name}#{anchor}"


def test_each_command_is_in_the_manual():
    manual = "".join(PAGES.values())
    assert [command for command in COMMANDS if not re.search(rf"(`|hookpack ){command}\b", manual)] == []
