"""A long file is read a section at a time, and gives the tree that one reading of it would."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hookpack import languages
from hookpack.host.workspace import Place
from hookpack.model import Change
from hookpack.syntax import query, tree
from tests.bench import samples

AWKWARD = {
    "py": 'x = f(\n\ndef g(): 1\n)\n\n@mark\n\ndef h():\n    """\n\ndef i():"""\n\n',
    "ts": "const a =\n\nfunction () {}\n\nit('b', () => {\n\nit('c', () => {})\n})\n\n",
}


def shape(source):
    return [(run[0].start, run[-1].end, query.spell(run)) for run in source.root.runs]


@pytest.mark.parametrize("suffix", AWKWARD)
def test_sections_give_the_same_statements(suffix, monkeypatch):
    text = (samples.text("test", suffix, 20) + AWKWARD[suffix]) * 8
    whole = shape(languages.read(f"a.{suffix}", text))
    for size in (1, 70, 300):
        monkeypatch.setattr(tree, "SECTION", size)
        source = languages.read(f"a.{suffix}", text)
        assert len(source.runs_near(source.root, 900, 900)) < len(whole) / 4
        assert shape(source) == whole


def test_a_huge_list_of_plain_data_is_one_token():
    data = "1, " * tree.DATA
    assert [len(run[-1].kids) for run in languages.read("a.py", f"a = [{data}]\nb = [1, 2]").root.runs] == [0, 3]


@given(
    st.sampled_from(list(AWKWARD)), st.integers(0, 2000), st.integers(0, 40), st.text("\"'`/*#\\\n{}$ a", max_size=4)
)
def test_two_sides_masked_together_are_as_if_masked_apart(suffix, at, length, typed):
    name, before = f"a.{suffix}", (samples.text("test", suffix, 20) + AWKWARD[suffix]) * 3
    after = before[:at] + typed + before[at + length :]
    for source in languages.sides(Change(Place(name, "", name), before, after)):
        alone = languages.read(name, source.text)
        assert (source.code, source.comments()) == (alone.code, alone.comments())
