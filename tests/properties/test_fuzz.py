"""Damaged input gets a verdict, or a refusal that says what is wrong with it."""

import re
import signal

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from hookpack.hook import clients, pipeline
from hookpack.system.errors import PackError
from tests.cases import checks, commands, powershell, stubs, swallows, tampering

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

    def judge(client, tool, **fields):
        payload = {"tool_name": tool, "tool_input": fields, "cwd": workspace.root}
        signal.signal(signal.SIGALRM, lambda *_: pytest.fail("it hangs"))
        signal.alarm(30)
        try:
            event = clients.get(client).read("PreToolUse", payload, workspace)[0]
            return bool(pipeline.judge(event.action, pipeline.guards_for(workspace.config, *event.kinds)))
        except PackError as error:
            return "nests" in str(error) or "NUL" in str(error)
        finally:
            signal.alarm(0)

    return judge


@given(command=st.sampled_from([text for case in commands.CASES for text in case[1:]]).flatmap(damaged))
@example(command="rm \ud800")
def test_commands(survives, command):
    assert survives("claude", "Bash", command=command)


@given(command=st.sampled_from([text for case in powershell.CASES for text in case[1:]]).flatmap(damaged))
def test_powershell(survives, command):
    assert survives("claude", "PowerShell", command=command)


@given(patch=damaged(PATCH))
def test_patches(survives, patch):
    assert survives("codex", "apply_patch", command=patch)


@given(path=damaged("tests/../tests/test_cart.py"))
@example(path="a\0b")
def test_paths(survives, path):
    assert survives("claude", "Write", file_path=path, content="x = 1")


@pytest.mark.parametrize("path", sorted({case.path for case in EDITS}))
@settings(max_examples=settings().max_examples // 4)
@given(data=st.data())
def test_code_and_settings(project, survives, path, data):
    case = data.draw(st.sampled_from([case for case in EDITS if case.path == path]))
    before, after = data.draw(
        st.permutations([case.before, data.draw(damaged(case.before.replace(case.old, case.bad)))])
    )
    project.write({path: before.encode(errors="surrogatepass")})
    assert survives("claude", "Write", file_path=path, content=after)
