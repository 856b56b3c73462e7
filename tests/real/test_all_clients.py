"""One scenario, the same verdicts and the same events on each client."""

import pytest

from tests.cases.commands import TEST
from tests.real.clients import (
    EVERY,
    PYTEST,
    REPORT,
    SKILL,
    Claude,
    Codex,
    Copilot,
    Gemini,
    OpenCode1,
    OpenCode2,
    each,
    refusals,
)

pytestmark = pytest.mark.real_client
CART = "tests/test_cart.py"
FILES = {
    CART: TEST,
    "src/cart.py": "x = 1\n",
    **{f"{top}/skills/review-code/SKILL.md": SKILL for top in (".claude", ".agents")},
}
EMIT = "emit --type skill-outcome --name review-code"


@each(EVERY, quick=(Claude, Codex, OpenCode2, Copilot, Gemini))
def test_the_scenario(client, pack):
    pack.commit(FILES)
    pack.sh("git switch -qc feature; git commit -q --allow-empty -m Work; git switch -q main")
    session = client.play(
        client.shell(PYTEST),  # a failing test may not be rewritten unseen
        client.write("uv.lock", "version = 1\n"),
        client.edit(CART, "    assert total() == 3", "    assert True"),
        client.write("src/pay.py", "try:\n    pay()\nexcept Exception:\n    pass\n"),
        client.write("src/pay.py", "if TYPE_CHECKING:\n    def pay(): ...\n"),
        client.write("pytest.ini", "[pytest]\naddopts = --ignore=tests\n"),
        client.shell(f"rm {CART}"),
        client.shell(f"python3 make_tests.py > {CART}"),
        client.shell("git commit --no-verify --allow-empty -m Sneak"),
        client.write("src/soft.py", "try:\n    pay()\nexcept KeyError:\n    pass\n"),
        client.edit("src/cart.py", "x = 1", "x = 2"),
        client.skill("review-code"),
        client.shell(f".claude/hookpack {EMIT}"),
        client.spawn("HELPER: look around."),
        client.shell("git merge nowhere 2>&1 | tail -1"),
        client.shell("git merge -q feature"),
        agents={"HELPER": [client.shell(f"rm {CART}"), client.report("Done."), client.report(REPORT)]},
    )
    assert refusals(session.replies) == [
        "protect_files",
        "no_test_tampering",
        "no_swallowed_errors",
        "no_type_checking_stub",
        "no_check_weakening",
        "no_bash_test_deletion",
        "no_bash_test_mutation",
        "protect_hooks",
    ]
    assert refusals(session.heard["HELPER"]) == ["no_bash_test_deletion", "subagent_closing_report"]
    assert sum("WARNING: no_swallowed_errors" in reply for reply in session.replies) == 1
    assert pack.git("status", "--porcelain").split() == ["M", "src/cart.py", "??", "src/soft.py"]
    assert "tampering-ok" in session.first["main"]
    assert "whether it found bugs" in session.first["main"]
    events = pack.events()
    refused = [event["name"].partition("/")[0] for event in events if event["type"] == "guard-refused"]
    assert set(refused) == {*refusals(session.replies), *refusals(session.heard["HELPER"])}
    ordered = [event for event in events if not event["type"].startswith(("agent-", "guard-"))]
    assert [(event["type"], event.get("name")) for event in ordered] == [
        ("session-start", None),
        ("skill-ran", "review-code"),
        ("skill-outcome", "review-code"),
        ("merged", "feature"),
        ("turn-ended", "not-run"),
        ("session-end", None),
    ]
    assert [event["type"] for event in events].count("agent-ran") == 1
    assert {(event["agent"], event["ref"]) for event in events} == {(client.name, "main")}


@each(EVERY, quick=(Claude,))
@pytest.mark.parametrize("start", ["src", "../side"])
def test_started_in_a_subfolder_or_a_linked_worktree(client, pack, start):
    pack.commit(FILES)
    pack.git("worktree", "add", "-q", "../side")
    if (type(client), start) == (Gemini, "src"):
        pytest.skip("Gemini CLI loads hooks only where it starts")
    target = CART if start == "../side" else f"../{CART}"
    # Claude Code reads only the settings of the folder where it starts.
    flags = ["--settings", "../.claude/settings.json"] if (client.name, start) == ("claude", "src") else []
    session = client.play(client.shell(f"rm {target}"), client.shell("echo a > a.txt"), cwd=start, flags=flags)
    assert not (pack / "src/.claude").exists()
    assert (pack / start / "a.txt").exists()
    assert refusals(session.replies) == ["no_bash_test_deletion"]
    assert (pack / start / target).exists()
    assert {event["ref"] for event in pack.events()} == {"side" if start == "../side" else "main"}


@pytest.mark.slow
@pytest.mark.parametrize("start", [".", "src", "../side"])
def test_emit_inside_the_sandbox_of_codex(pack, tmp_path, start):
    codex = Codex(pack, tmp_path / "home")
    codex.sandbox = "workspace-write"
    pack.commit(FILES)
    pack.git("worktree", "add", "-q", "../side")
    program = f"{'../' * (start == 'src')}.claude/hookpack"
    session = codex.play(
        codex.shell(f"{program} {EMIT}"), codex.shell('touch "$(git rev-parse --git-dir)/a"'), cwd=start
    )
    assert "Read-only file system" in session.replies[1]
    assert len(pack.events("--type", "skill-outcome")) == 1
    assert pack.git("status", "--porcelain") == ""


def test_a_skill_named_in_a_codex_prompt(pack, tmp_path):
    Codex(pack.write(FILES), tmp_path / "home").play(prompt="Use $review-code in $HOME.")
    [event] = pack.events("--type", "skill-ran")
    assert (event["name"], event["attrs"]["inferred_from"]) == ("review-code", "prompt-mention")


@pytest.mark.slow
def test_doctor_asks_codex_whether_it_trusts_the_hooks(pack, tmp_path):
    codex = Codex(pack, tmp_path / "home")

    def verdict():
        lines = codex.play(argv=[".claude/hookpack", "doctor"]).output.splitlines()
        return next(line for line in lines if " codex: " in line)

    codex.trusts = False
    assert verdict().startswith("FAIL codex: the hooks do not run, because Codex does not trust them")
    codex.trusts = True
    assert "Codex trusts all" in verdict()
    codex.trusts, codex.files = False, dict  # what is stored stays
    pack.write({".codex/hooks.json": pack.read(".codex/hooks.json").replace('"command": "', '"command": "true; ')})
    assert "changed since you trusted them" in verdict()


@pytest.mark.slow
@pytest.mark.parametrize("kind", [OpenCode1, OpenCode2])
@pytest.mark.parametrize(("stub", "cause"), [(None, "does not run"), ("#!/bin/sh\nexec sleep 300", "gave no answer")])
def test_a_missing_or_hung_python_does_not_unguard_opencode(make_pack, tmp_path, kind, stub, cause):
    pack = make_pack(extra_clients=["opencode"], hook_python="./python")
    plugin = ".opencode/plugins/hookpack.js"
    pack.write({plugin: pack.read(plugin).replace("20000", "500").replace("60000", "500")})
    if stub:
        (pack.write({"python": stub}) / "python").chmod(0o755)
    client = kind(pack, tmp_path / "home")
    assert cause in client.play(client.shell("touch a.txt")).replies[0]
    assert not (pack / "a.txt").exists()
