"""The table in docs/languages.md is what the guards make of each kind of cheat in each language."""

import tempfile
from pathlib import Path

from hookpack.code import languages
from tests.code.languages.kinds import KINDS
from tests.code.languages.spellings import SPELLINGS, NoFormError
from tests.support import ROOT
from tests.support.project import Project

PAGE = ROOT / "docs/languages.md"


def cell(project, kind, say):
    """The file is judged as a whole diff, which some rules need. No twin may be blocked."""
    try:
        path, before, bad, good = kind(say)
    except NoFormError:
        return ""
    cheat, twin = (project.change(kind.guard, path, before, after, "diff").blocks for after in (bad, good))
    assert [finding.message for finding in twin] == [], (say.title, kind.__doc__)
    return "yes" if any(finding.rule in kind.rules for finding in cheat) else "no"


def table(project):
    rows = [["Cheat", *(say.title for say in SPELLINGS)]]
    rows += [[kind.__doc__, *(cell(project, kind, say) for say in SPELLINGS)] for kind in KINDS]
    head, *rest = [f"| {' | '.join(row)} |\n" for row in rows]
    return head + "|---" * len(rows[0]) + "|\n" + "".join(rest)


def written():
    return next(f"{part}\n" for part in PAGE.read_text(encoding="utf-8").split("\n\n") if part.startswith("| Cheat"))


def test_every_language_has_a_column():
    assert [languages.name_of(say.path) for say in SPELLINGS] == list(languages.SUFFIXES)


def test_the_manual_says_what_is_caught(project):
    assert written() == table(project), "if that is meant, run `python -m tests.code.languages.test_caught`"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        page = PAGE.read_text(encoding="utf-8").replace(written(), table(Project(Path(folder)).init()))
    PAGE.write_text(page, encoding="utf-8")
