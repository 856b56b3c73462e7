"""GNU sed runs generated scripts. Wherever ours gives an answer, it must be the same."""

import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hookpack.shell import UNKNOWN
from hookpack.shell.results import sed


def version():
    return subprocess.run(["sed", "--version"], capture_output=True, text=True, check=False).stdout


pytestmark = pytest.mark.skipif("GNU sed" not in version(), reason="needs GNU sed")


def joined(pieces, most, least=1):
    return st.lists(st.sampled_from(pieces.split(" ")), min_size=least, max_size=most).map("".join)


patterns = joined(
    r"a b a b ab . .* a* b* [ab] [^a]* []a] [a-c]+ [[:space:]]* ^ $ ( ) \( \) (a) \(a*\) \(.\) (a|b) \(ab\|c\) a|ab | "
    r"+ ? \+ \? * {2} \{1,2\} \. \/ \\ \t \n \b \< \> \w \s \1 [\t] [\.]",
    4,
)
substitutions = st.builds(
    "s/{}/{}/{}".format,
    patterns,
    joined(r"x & \& \1 \n \t \/ \\ $ \U", 3, 0),
    st.sampled_from(["", "", "g", "g", "2", "I", "gi", "p"]),
)
points = st.sampled_from(["1", "2", "3", "$", "/a/", "/b/", "/^$/", "/A/I"])
addresses = st.just("") | points | st.builds("{},{}".format, points, points | st.just("+1"))
OTHERS = ["d", "p", "a x", "a\\\n  x\\\ny", "i\\  x\\ty", "c x", "c\\\nx", "{d}", "{/a/!s/b/c/;p}", "s|a|/|", "N"]
steps = st.builds("{}{}{}".format, addresses, st.sampled_from(["", "", "!"]), substitutions | st.sampled_from(OTHERS))
scripts = st.builds(str.join, st.sampled_from(["\n", ";"]), st.lists(steps, min_size=1, max_size=3))
LINES = ["", "a", "b", "ab", "aab ba", "A.b/c", "\ta+b?", "(a|b){2}", "a\\b*", "^a$", "abc\r"]
texts = st.builds(
    "{}{}".format, st.lists(st.sampled_from(LINES), max_size=6).map("\n".join), st.sampled_from(["\n", ""])
)


def real(script, text, flags=""):
    done = subprocess.run(["sed", f"-{flags}e", script], input=text.encode(), capture_output=True, check=False)
    return None if done.returncode else done.stdout.decode()


def ours(script, text, flags=""):
    return sed.edit(script, text, extended="E" in flags, quiet="n" in flags)


@given(script=scripts | substitutions, text=texts, flags=st.sampled_from(["", "", "E", "n"]))
def test_an_answer_is_the_real_one(script, text, flags):
    answer = ours(script, text, flags)
    assert answer == UNKNOWN or answer == real(script, text, flags)


@pytest.mark.parametrize(
    "script",
    [
        r"s/store\.Save(nil,/store.Save(ctx,/g",
        r"s|\bSave\b|db.&|; s#nil#x#",
        r"s/\(Save\|Load\)(\([^,]*\),/\1(\2.Value,/",
        '/^import (/a\\\n\t"log"\n',
        "/^func/,/^}/{/Load/d;s/^[[:space:]]*/  /}",
        "1,2d;4,$c gone",
        "s/store[.=]/db./",
    ],
)
def test_what_agents_write_is_worked_out(script):
    text = 'import (\n)\nfunc f() {\n\tstore.Save(nil, a)\n\tstore.Load(nil, "é")\n}\n'
    assert text != ours(script, text) == real(script, text)


@given(pattern=patterns, text=texts, flags=st.sampled_from(["", "E"]))
def test_an_answer_for_grep_is_the_real_one(pattern, text, flags):
    answer = sed.finds(pattern, text, extended=bool(flags))
    if answer is not None:
        done = subprocess.run(["grep", f"-q{flags}e", pattern], input=text.encode(), capture_output=True, check=False)
        assert done.returncode == (0 if answer else 1)
