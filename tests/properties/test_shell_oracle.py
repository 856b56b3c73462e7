"""bash runs generated, harmless commands in a scratch folder. The parser must have foretold what they did."""

import os
import shutil

from hypothesis import given
from hypothesis import strategies as st

from hookpack import shell
from hookpack.shell import changes

FILES = ["a.py", "b.py", "c d.txt", "it's.md", ".hidden", "sub/a.py", "sub/e.txt", "sub/deep/f.py"]
# Every word names something inside the scratch folder.
WORDS = [
    *("a.py", "'a'.\"py\"", "\\a.py", "./sub/../b.py", "'c d.txt'", "c\\ d.txt", '"it\'s.md"', "$'\\x61.py'"),
    *("*.py", "'*.py'", "?.py", "[ab].py", "[!a].py", "*/*.txt", "sub/*/*", "c*", ".h*", "none*"),
    *("{a,b}.py", "'{a,b}.py'", "sub/{a..b}.py", "sub/{a.py,deep/{f,g}.py}", "{,sub/}a.py"),
    *("$one", "${one}", "'$one'", "$two", '"$two"', "$space", '"$space"', "$glob", '"$glob"', '"${list[@]}"'),
    *("${one%.py}.py", "${deep##*/}", "${deep#*/}", "${one/a/b}", "${unset:-b.py}", "${one:+b.py}", '"$PWD/a.py"'),
    *("$(echo a.py)", "`echo b.py`", '"$(printf %s.py a)"', "$(ls sub/*.py)", "$(dirname $deep)/f.py"),
]
PRELUDE = "one=a.py two='a.py b.py' space='c d.txt' glob='*.py' deep=sub/deep/f.py; list=(b.py 'c d.txt'); unset=\n"
ON_A_WORD = [
    *("rm -f {}", "rm -f -- {} b.py", "command rm -f {}", "env A=1 nice rm -f {}", "echo rm {}", "ls # rm {}"),
    *('for f in {}; do rm -f "$f"; done', "printf '%s\\0' {} | xargs -0 rm -f", 'drop() {{ rm -f "$@"; }}; drop {}'),
    *("sh -c 'rm -f \"$@\"' sh {}", "cat <<'END'\nrm {}\nEND", 'set -- {}; rm -f "$1"', ": $(rm -f {})"),
]
PLAIN = [
    *("echo x > a.py", "echo x >> 'c d.txt'", "echo x | tee b.py", "echo x 2>&1 >new.txt", "echo '>' a.py"),
    *("cat > sub/e.txt <<END\nx\nEND", "find . -name '*.txt' -delete", "find sub -type f -name 'f*' -exec rm {} +"),
    *("rm -rf sub/deep", "bash <<END\nrm -f $one\nEND", 'eval "rm -f $two"', "echo x >| .hidden", "echo x &> b.py"),
]
AROUND = ["{}", "({}\n)", "{{ {}\n}}", "(cd sub && {{ {}\n}})", "if true; then {}\nfi", "true && {{ {}\n}}"]

simple = st.builds(str.format, st.sampled_from(ON_A_WORD), st.sampled_from(WORDS)) | st.sampled_from(PLAIN)
scripts = st.lists(st.builds(str.format, st.sampled_from(AROUND), simple), min_size=1, max_size=2).map("\n".join)


@given(script=scripts)
def test_the_parser_foretells_which_files_change(project, script):
    top = project / "top"
    shutil.rmtree(top, ignore_errors=True)
    project.write({f"top/{name}": "old" for name in FILES})
    effects = shell.analyse(PRELUDE + script, str(top), project.workspace).effects
    named = tuple(os.path.relpath(effect.place.path, top) + "/" for effect in effects)
    project.run("bash", "-c", PRELUDE + script, cwd="top", input="")
    changed = [name for name in FILES if not (top / name).exists() or (top / name).read_text() != "old"]
    assert [name for name in FILES if f"{name}/".startswith(named)] == changed


WRITERS = [
    *("echo x y > a", "echo -n x >> a", "echo -e 'x\\ty' >> a", "printf '%s\\n' x y > b", "printf 'x\\n' | tee -a a b"),
    *("cat > a <<E\n$one \\$x\nE", "cat >> b <<'E'\n$one\nE", "cat <<-E >> a\n\tx\n\tE", "cat a b > c", "cat a > a"),
    *("cat - a <<< x > c", "head -n 2 a > c", "head -n -1 a > c", "tail -1 a >> b", "tail -n +2 a > c", ": > a"),
    *("{ head -1 a; echo x; tail -n +3 a; } > c && mv c a", "cp a b", "rm b", "sed -i.old 2d a", "cp a.old b"),
    *("sed s/e/E/g a | sed 1d > c", "sed -i -e 1d -e '$a end' a b", "for n in 1 2; do echo $n >> a; done"),
    *("[ -f c ] && echo x >> a", "[ -f a ] || echo x >> b", "echo x 2>&1 >> a", "cat a | sort > b", "> b"),
]


@given(steps=st.lists(st.sampled_from(WRITERS), min_size=1, max_size=3))
def test_a_text_that_is_called_known_is_the_one_that_bash_leaves(project, steps):
    top, script = project / "top", "\n".join(["one=1", *steps])
    shutil.rmtree(top, ignore_errors=True)
    old = {"a": "one\ntwo\nthree\n", "b": "no end"}
    project.write({f"top/{name}": text for name, text in old.items()})
    writes = changes.last_writes(shell.analyse(script, str(top), project.workspace).effects)
    project.run("bash", "-c", script, cwd="top", input="")
    known = {path: write.text for path, write in writes.items() if write.text is not None and os.path.exists(path)}
    for path, text in known.items():
        untaken = [old.get(os.path.basename(path))] if "[ -f" in script else []  # a branch is judged as if it ran
        assert (top / path).read_text() in [text, *untaken]
