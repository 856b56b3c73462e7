"""A long file is read a section at a time, and gives the tree that one reading of it would."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hookpack.code import languages
from hookpack.code.syntax import query, tree
from hookpack.code.syntax.brackets import Brackets
from hookpack.model import Change
from hookpack.system.workspace import Place
from tests.bench import more_samples, samples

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


@given(st.lists(st.sampled_from(["f(a[1]) { b }\n\n", "{}\n\n", "}\n\n", *"([{}])"]), max_size=30).map("".join))
def test_brackets_that_wait_close_as_they_would_at_once(code):
    at_once, waiting = Brackets(code), Brackets(code)
    at_once.match(0, len(code))
    waiting.match(0, len(code), stretch=1)
    assert list(map(waiting.closer, range(len(code)))) == list(map(at_once.closer, range(len(code))))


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


NOTED = {
    "cs": '#if A\nvar a = $"{b}";\n#else\n/* c */\n#endif\n',
    "cpp": '#define A(b) c(b)\n#if 0\nR"(d)"\n#endif\n',
    "swift": '#if false\nlet a = #"b"#\n#endif\n',
    "kt": 'val a = """${b}""" /* /* c */ */\n',
    "rb": "a = <<~TEXT\n  b\nTEXT\nc = %w[d e]\n",
    "php": "$a = <<<TEXT\n b\nTEXT;\n?> c <?php\n",
}


@pytest.mark.parametrize("suffix", NOTED)
@given(st.integers(0, 2500), st.integers(0, 40), st.text("\"'`/*#\\\n{}$<? a", max_size=4))
def test_what_a_lexer_notes_is_shared_too(suffix, at, length, typed):
    name, block, _ = more_samples.edit("test", suffix, 10)
    before = (block + NOTED[suffix]) * 6
    after = before[:at] + typed + before[at + length :]
    for source in languages.sides(Change(Place(name, "", name), before, after)):
        alone = languages.read(name, source.text)
        assert (source.code, source.comments()) == (alone.code, alone.comments())
        assert all(getattr(source.lexer, kept, 0) == getattr(alone.lexer, kept, 0) for kept in ("heredocs", "turns"))


@pytest.mark.parametrize(("limit", "verdict"), [(90, "block"), (70, "allow")])
def test_a_constant_of_a_long_class_is_followed(project, limit, verdict):
    name, text, _ = more_samples.edit("test", "cs", 500)
    test = "    [Fact]\n    public void Quick()\n    {\n        Assert.True(Time() < 80);\n    }\n}\n"
    before = text.removesuffix("}\n") + f"    const int Limit = {limit};\n\n{test}"
    assert project.change("no_test_tampering", name, before, before.replace("< 80", "< Limit")).verdict == verdict
