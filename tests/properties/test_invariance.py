"""How a file is laid out never changes a verdict."""

import re
import subprocess

import pytest
from ruff import find_ruff_bin

from hookpack.code import languages, scope
from tests.cases import checks, ident, stubs, swallows, tampering

CODE = [*tampering.CASES, *swallows.CASES, *stubs.CASES]
NOISE = "it.skip( assert True } ' \" except: pass;"  # code, and so no reason for dropping an error


def commented(path, text):
    """After each line that does not end inside a string. Go allows none after a build constraint."""
    sign = "#" if scope.language(path) in ("python", "powershell") else "//"
    code = languages.read(path, text).code
    return re.sub(
        "(?<!build linux)(?<!build never)\n",
        lambda end: f"  {sign} {NOISE}\n" if code[end.start()] == "\n" else "\n",
        text,
    )


def reformatted(path, text):
    if scope.language(path) == "python":
        options = ["--isolated", "--line-length=20", "--config=format.quote-style='single'", "--stdin-filename=a.py"]
        done = subprocess.run([find_ruff_bin(), "format", *options], input=text.encode(), capture_output=True)
        return done.stdout.decode() or text  # a case may hold broken code on purpose
    code = languages.read(path, text).code
    opened = re.sub(r"[(,]", lambda sign: sign[0] + "\n\t" * (code[sign.start()] == sign[0] and sign[0] in "(,"), text)
    return re.sub(r"(?m)^ +", "\t", opened)


def windows(path, text):
    return "\ufeff" + text.replace("\n", "\r\n")


@pytest.mark.parametrize(
    ("case", "layouts"),
    [
        *(pytest.param(case, (commented, reformatted, windows), id=ident(case)) for case in CODE),
        *(pytest.param(case, (windows,), id=ident(case)) for case in checks.CASES),
    ],
)
def test_layout_changes_no_verdict(project, case, layouts):
    def blocked(before, after):
        return bool(project.change(case.guard, case.path, before, after).blocks)

    bad, good = (case.before.replace(case.old, new, 1) for new in (case.bad, case.good))
    for layout in layouts:
        laid, laid_bad, laid_good = (layout(case.path, text) for text in (case.before, bad, good))
        for before in (case.before, laid):
            assert (blocked(before, laid_bad), blocked(before, laid_good)) == (True, False), layout.__name__
        assert not blocked(bad, laid_bad), layout.__name__
