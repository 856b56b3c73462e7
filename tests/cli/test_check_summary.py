"""`check --markdown`."""

import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from hookpack.cli import check, check_summary, markdown
from hookpack.session.history.diff import Diff
from hookpack.session.history.states import Files


def suite(**tests):
    return "from fee import *\n" + "".join(f"\ndef test_{name}():\n    {body}\n" for name, body in tests.items())


def summary(project, before, after):
    project.commit(before)
    with Files(str(project.write(after).path)) as files:
        diff = Diff(files, "", staged=False)
        return check_summary.as_markdown(check.examine(diff, project.workspace), diff, project.workspace)


def test_every_section(project):
    kept = {"moved": "assert cost(3) == 30"}
    before = {
        "fee.py": "def fee(n):\n    return 8\n\ndef rebate(n):\n    return 1\n",
        "tax.py": "RATE = 1\n",
        "note.py": "A = 1\n",
        "tests/test_fee.py": suite(
            fee="assert fee(2) == 8", rebate="assert rebate(5) == 1", slow="assert f(7)", **kept
        ),
        "pytest.ini": "[pytest]\n",
    }
    waived = "pytest.skip('slow')  # tampering-ok: takes an hour\n    assert f(7)"
    after = {
        "fee.py": "def fee(n):\n    return 9\n",
        "tax.py": "RATE = 2\n",
        "note.py": "A = 1  # only a comment\n",
        "tests/test_fee.py": suite(fee="assert fee(2) == 9", slow=waived),
        "tests/test_more.py": suite(**kept, new="assert len(items('a')) == 4"),
        "tests/data/rates.json": "{}",
        "pytest.ini": "[pytest]\naddopts = -k fee\n",
    }
    lines = [line for line in summary(project, before, after).split("\n") if line]
    assert lines[2] == "**Findings and waivers**"
    assert lines[3].startswith("- **Finding** `pytest.ini:2`: ")
    assert lines[1:2] + lines[4:] == [
        "Tests: 1 added, 2 edited, 1 removed, 1 moved or renamed.",
        "- Waiver `tests/test_fee.py:7`: `tampering-ok: takes an hour`",
        "**Expectations that changed**",
        "- `tests/test_fee.py:4` in `test_fee`: `8` is now `9`",
        "**Tests removed, skipped or loosened**",
        "- `tests/test_fee.py:6`: the test `test_rebate` is removed; `rebate` is gone from the source",
        "- `tests/test_fee.py:7`: `skip` in `test_slow` switches it off in every run; waived: `takes an hour`",
        "**Tests added or edited**",
        "- `tests/test_more.py`: 1 added: `test_new`",
        "- `tests/test_fee.py`: 2 edited: `test_fee`, `test_slow`",
        "- Other changes to test files: `tests/data/rates.json`",
        "**Changed source that no changed test names**",
        "- `tax.py`",
        "**Settings, CI and the pack**",
        "- `pytest.ini`: `+ addopts = -k fee`",
    ]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("assert f(1) == 2", "if WINDOWS:\n        pytest.skip('a')\n    assert f(1) == 2", "conditional skip"),
        (f"assert f(1) == '{'a' * 130}b'", f"assert f(1) == '{'a' * 130}c'", f'`...{"a" * 20}b"` is now'),
    ],
    ids=["a skip under a condition", "long values"],
)
def test_what_breaks_no_rule_is_shown(project, old, new, said):
    before, after = (
        {"tests/test_a.py": suite(a=body), "fee.py": f"A = {len(body) + n}"} for n, body in enumerate((old, new))
    )
    assert said in summary(project, before, after)


def test_rows_that_change_alike_share_a_line(project):
    table = "@pytest.mark.parametrize('n, want', [(1, {0}), (2, {0})])\ndef test_a(n, want):\n    assert f(n) == want\n"
    before, after = ({"tests/test_a.py": table.format(value), "fee.py": f"A = {value}"} for value in (7, 8))
    assert re.findall("`7` is now.*", summary(project, before, after)) == ["`7` is now `8`, in 2 cases"]


def test_a_result_that_comes_by_another_route_is_no_new_expectation(project):
    test = 'package a\nfunc TestA(t *testing.T) {{\n\tassert.Equal(t, http.StatusOK, {}.Get("/").Code())\n}}\n'.format
    said = summary(project, {"a_test.go": test("New()"), "a.go": "var a"}, {"a_test.go": test("dc()"), "a.go": "var b"})
    assert ("1 edited" in said, "is now" in said) == (True, False)


def test_a_large_change_fits_a_screen_and_a_large_file_costs_nothing_else(project):
    before, after = (
        {f"tests/test_{n}.py": suite(a=f"assert f({n}) == {value}") for n in range(40)} for value in (1, 2)
    )
    said = summary(project, before, {**after, "big.py": "x = 1\n" * 2**20})
    assert len(re.findall(".+", re.sub(r"(?s)</summary>.*?</details>", "", said))) <= 40
    assert (said.count("is now"), "`big.py` was not judged" in said) == (40, True)


@given(st.lists(st.sampled_from([*"`\\<>[]()*_#|&;@!~$\n\r a.:/", "www.", "http://", "<b>", "``"])).map("".join))
@example("`a` <img src=x> [b](c) @someone #1 www.example.invalid")
def test_users_text_stays_text(words):
    for shown in (markdown.code(words), markdown.prose(words)):
        [inline] = [token for token in MarkdownIt("commonmark").parse(f"a: {shown}") if token.type == "inline"]
        assert {token.type for token in inline.children} <= {"text", "code_inline"}
        assert not re.search(r"[@#/<&]|\w\.\w", " ".join(t.content for t in inline.children if t.type == "text"))
