"""Each edit is worked out, then really run in a scratch folder."""

import pytest

from hookpack import shell

OLD = "import os\n\ndef one():\n    assert a(1) == 1\n\ndef two():\n    assert b(2) == 'é'\n"
DIFF = "--- a/f\n+++ b/f\n@@ -5,3 +5,4 @@\n \n def two():\n+    c()\n     assert b(2) == 'é'\n"
EDITS = [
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


@pytest.mark.parametrize("command", EDITS, ids=lambda command: command[:50])
def test_the_result_is_the_real_one(project, command):
    text = last_text(project, command)
    project.run("bash", "-c", command)
    assert OLD != text == (project / "f").read_text(encoding="utf-8")


def test_a_patch_that_does_not_fit_has_no_known_result(project):
    assert last_text(project, f"patch -p1 <<'E'\n{DIFF.replace('two', 'six')}E") is None


def test_a_patch_may_remove_a_test(refusers):
    diff = "git apply {} <<'E'\n--- a/tests/test_cart.py\n+++ /dev/null\n@@ -1,2 +0,0 @@\nE"
    assert [refusers(diff.format(flag)) for flag in ("", "--check")] == [["no_bash_test_deletion"], []]
