"""Damaged input gets a verdict, or the refusal that a limit gives. The hook's own deadline would end a hang."""

import re
import signal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hookpack import engine, shell
from hookpack.clients import patches
from hookpack.errors import LimitError
from hookpack.model import Action, Change
from tests.cases import checks, commands, stubs, swallows, tampering

EDITS = [*tampering.CASES, *swallows.CASES, *stubs.CASES, *checks.CASES]
SIGNS = [*"()[]{}<>\"'`\\/#$*?;:,.=|&!@~-\n\t \0é\ud800", "<<", "$(", "${", "/*", '"""', "=>", "@@", "*** Move to:"]
PATCH = (
    "*** Begin Patch\n*** Update File: tests/test_cart.py\n*** Move to: tests/test_b.py\n@@ def test_cart():\n"
    "-    assert total() == 3\n+    pass\n*** End of File\n*** Add File: a.py\n+x\n*** Delete File: .env\n*** End Patch"
)


@st.composite
def damaged(draw, text):
    tokens = re.findall(r"\w+|\W", text)
    for _ in range(draw(st.integers(1, 5))):
        at, size = draw(st.integers(0, len(tokens))), draw(st.sampled_from([0, 1, 1, 2, 5, 1000]))
        tokens[at : at + size] = draw(st.lists(st.sampled_from(SIGNS + tokens), max_size=3))
    return "".join(tokens)


@pytest.fixture
def survives(project):
    workspace = project.write(commands.FILES).workspace

    def judge(kind, parts):
        """`parts` gives the action's parts."""
        signal.signal(signal.SIGALRM, lambda *_: pytest.fail("it hangs"))
        signal.alarm(30)
        try:
            guards = engine.guards_for(workspace.config, kind)
            return len(engine.judge(Action(workspace, **parts(workspace)), guards)) == len(guards)
        except LimitError as error:
            return "nests" in str(error)
        finally:
            signal.alarm(0)

    return judge


@given(command=st.sampled_from([text for case in commands.CASES for text in case[1:]]).flatmap(damaged))
def test_commands(survives, command):
    assert survives("shell", lambda workspace: {"shell": shell.analyse(command, workspace.root, workspace)})


@given(patch=damaged(PATCH))
def test_patches(survives, patch):
    assert survives("change", lambda workspace: {"changes": patches.changes(patch, workspace.root, workspace)})


@pytest.mark.parametrize("path", sorted({case.path for case in EDITS}))
@given(data=st.data())
def test_code_and_settings(project, survives, path, data):
    case = data.draw(st.sampled_from([case for case in EDITS if case.path == path]))
    sides = data.draw(st.permutations([case.before, data.draw(damaged(case.before.replace(case.old, case.bad)))]))
    assert survives("change", lambda _: {"changes": [Change(project.place(path), *sides)]})
