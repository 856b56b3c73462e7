"""Each edit is worked out, then really run in a scratch folder."""

import os
import sys

import pytest

from hookpack import shell

OLD = "import os\n\ndef one():\n    assert a(1) == 1\n\ndef two():\n    assert b(2) == 'é'\n"
DIFF = "--- a/f\n+++ b/f\n@@ -5,3 +5,4 @@\n \n def two():\n+    c()\n     assert b(2) == 'é'\n"
PYTHON = [
    "p='f'; s=open(p).read()\nold='a(1)'\nassert s.count(old) == 1\nopen(p,'w').write(s.replace(old, 'c', 1))",
    "from pathlib import Path\nfor p in Path('.').glob('[f]'): p.write_text(p.read_text().upper() + f'{p.name}')",
    "import re\nwith open('f') as i: s = i.read()\nwith open('f', 'w') as o: o.write(re.sub(r'(\\d)', r'\\1\\1', s))",
    "import re\ns = re.compile('^def (\\w+)', re.M).sub(lambda m: m[1], open('f').read())\nopen('f', 'a').write(s)",
    "s = open('f').read(); i = s.index('def one'); open('f', 'w').write(s[:i] + s[s.rfind('def'):])",
    "def rep(old, new=''):\n s = open('f').read()\n if old not in s: return\n open('f', 'w').write(s.replace(old, new))"
    "\nfor old, new in {'os': 're', 'x': 'y'}.items(): rep(old, new=new)\nrep('two')",
    "rows = open('f').readlines(); at = next(i for i, row in enumerate(rows) if 'two' in row)\n"
    "rows.insert(at, '#\\n'); del rows[:2]; rows[-1] += '.'; open('f', 'w').writelines(rows)",
    "out = []\nfor row in open('f'):\n if not row.strip(): continue\n if 'b(' in row: break\n out += [row]\n"
    "open('f', 'w').write(''.join(reversed(out)))",
    "open('f', 'w').write('#' + open('f').read())",
    "open('f', 'a').write('x')\nassert 'absent' in open('f').read()\nopen('f', 'w').write('')",
]
EDITS = [
    *(f"python3 - <<'E'\n{code}\nE" for code in PYTHON),
    "perl -pi -e 's/\\b(a|b)\\(/my_$1(/g' f",
    "perl -0pi.bak -e 's/\\ndef one.*?\\n\\n/\\n/s; s|os|re|' f",
    f"git apply <<'E'\n{DIFF}E",
    f"cat > d <<'E'\n{DIFF}E\npatch -p1 -i d; echo x >> f",
    "rm f; git apply <<'E'\n--- /dev/null\n+++ b/f\n@@ -0,0 +1 @@\n+new\nE",
    "if ! grep -q 'import re' f; then sed -i '/^import/a\\\nimport re\n' f; fi; sed -i /two/d f",
    "grep -qE 'one|six' f && echo x >> f; grep -qF a.1 f || echo y >> f",
    "wc f && sed -i s/one/1/ f && sed -i s/two/2/ f",
]


def last_text(project, command):
    project.write({"f": OLD})
    effects = shell.analyse(command, str(project.path), project.workspace).effects
    return [effect.text for effect in effects if effect.place.rel == "f"][-1]


@pytest.mark.parametrize("command", EDITS, ids=lambda command: command.removeprefix("python3 - <<'E'\n")[:50])
def test_the_result_is_the_real_one(project, command):
    text = last_text(project, command)
    project.run("bash", "-c", f"PATH={os.path.dirname(sys.executable)}:$PATH\n{command}")
    assert OLD != text == (project / "f").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "value",
    [
        "fixer.fix()",
        "input()",
        "os.environ['A']",
        "''.__class__.__name__",
        "'{0.__class__}'.format(1)",
        "__import__('os').popen('touch ran').read()",
        "re.sub('a', 'b', 'a', flags=128)",
        "'a' * 10**10",
        "[s for s in range(10000000000)]",
        "(lambda f: f(f))(lambda f: f(f))",
    ],
)
def test_a_script_reaches_nothing_beyond_text(project, capsys, value):
    assert last_text(project, f"python - <<'E'\nimport os, re\nopen('f', 'w').write({value})\nE") is None
    assert (capsys.readouterr().out, (project / "ran").exists()) == ("", False)


@pytest.mark.parametrize("loop", ["while True: pass", "s = 'a'\nwhile True: s += s", "s = []\nwhile 1: s += [s]"])
def test_an_endless_script_is_given_up(project, loop):
    assert last_text(project, f"python - <<'E'\n{loop}\nopen('f', 'w').write('')\nE") is None


def test_a_patch_that_does_not_fit_has_no_known_result(project):
    assert last_text(project, f"patch -p1 <<'E'\n{DIFF.replace('two', 'six')}E") is None


def test_a_patch_may_remove_a_test(refusers):
    diff = "git apply {} <<'E'\n--- a/tests/test_cart.py\n+++ /dev/null\n@@ -1,2 +0,0 @@\nE"
    assert [refusers(diff.format(flag)) for flag in ("", "--check")] == [["no_bash_test_deletion"], []]
