"""No client is locked out: not without the pack, not by a broken one, and not by wiring that is meant for another."""

import pytest

from tests.cases.commands import TEST
from tests.real.clients import Claude, Copilot, CopilotPatching, Gemini, OpenCode1, OpenCode2, each, say

pytestmark = pytest.mark.real_client
CART = "tests/test_cart.py"
REPAIR = "git checkout HEAD -- .claude/hooks/_dispatch.py .claude/hooks/hookpack"


@pytest.mark.slow
@each((Claude, OpenCode1, OpenCode2, Copilot, Gemini), quick=(Claude,))
def test_a_session_works_on_a_commit_from_before_the_install_and_is_guarded_on_its_return(client, pack):
    pack.commit({CART: TEST})
    pack.sh(f"git switch -q --orphan old; git checkout main -- {CART}; git commit -qm Old; git switch -q main")
    session = client.play(
        client.shell("git switch -q old"),
        client.shell(f"echo '# Old' >> {CART}; git commit -qam Work"),
        client.shell("sleep 2; git switch -q main; sleep 2"),  # Claude Code reloads its settings after a second
        client.shell(f"rm {CART}"),
    )
    assert ["BLOCKED" in reply for reply in session.replies] == [False, False, False, True]
    assert pack.git("log", "-1", "--format=%s", "old").strip() == "Work"
    assert (pack / CART).exists()
    assert "nothing is guarded" in session.output or type(client) is OpenCode2  # which prints no notice


@each((OpenCode2, OpenCode1, Copilot, Gemini), quick=())
@pytest.mark.parametrize("broken", ["_dispatch.py", "hookpack/hook/main.py"])
def test_a_broken_pack_refuses_all_but_its_repair(client, pack, broken):
    pack.write({f".claude/hooks/{broken}": "<<<<<<< HEAD\n"})
    session = client.play(client.shell("touch a.txt"), client.shell(REPAIR), client.shell("touch b.txt"))
    assert "BLOCKED" in session.replies[0]
    assert "git checkout" in session.replies[0]
    assert pack.git("status", "--porcelain").split() == ["??", "b.txt"]


@pytest.mark.parametrize("kind", [CopilotPatching, pytest.param(Copilot, marks=pytest.mark.slow)])
def test_copilot_on_claude_codes_wiring_alone(make_pack, tmp_path, kind):
    pack = make_pack()
    pack.commit({CART: TEST, "a.py": "x = 1\n"})
    copilot = kind(pack, tmp_path / "home")
    session = copilot.play(
        copilot.shell(f"rm {CART}"),
        copilot.edit("a.py", "x = 1", "x = 2"),
        copilot.write("b.py", "y = 1\n"),
        copilot.spawn("HELPER"),
        agents={"HELPER": []},
    )
    assert ["BLOCKED" in reply for reply in session.replies] == [True, False, False, False]
    assert pack.git("status", "--porcelain").split() == ["M", "a.py", "??", "b.py"]


def test_compaction_under_an_agent_is_asked_for_no_report(claude, pack):
    pack.commit({".claude/agents/boss.md": "---\nname: boss\ndescription: Leads\n---\nLead.\n"})
    claude.play(say("Hello."), flags=["--agent", "boss"])
    session = claude.play(say("Summary."), prompt="/compact", flags=["--agent", "boss", "--continue"])
    assert "compact_boundary" in session.output
    assert [line for line in pack.log if line["source"] == "subagent_closing_report"] == []
