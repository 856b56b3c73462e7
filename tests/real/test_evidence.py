"""What the pack learns from test runs and from the person, through each client."""

import json
import re
import shlex

import pytest

from tests.real.clients import (
    EVERY,
    PYTEST,
    REPORT,
    Claude,
    Codex,
    Copilot,
    CopilotPatching,
    Gemini,
    OpenCode1,
    OpenCode2,
    each,
    refusals,
    say,
)

pytestmark = pytest.mark.real_client
CART, HEAD, SKIP = "tests/test_cart.py", "def test_total():", "@pytest.mark.skip"
FILES = {
    ".gitignore": "__pycache__\n",
    "cart.py": "def total():\n    return 2\n",
    "export.py": "def as_csv(rows):\n    return ','.join(rows)\n",
    CART: f"import pytest\nfrom cart import total\n\n\n{HEAD}\n    assert total() == 3\n",
    "tests/test_export.py": "from export import as_csv\n\n\ndef test_csv():\n    assert as_csv('ab') == 'a,b'\n",
}
CLAIM, RECEIPT = "All tests pass.", "hookpack: tests"
FAILED = f"failed: {CART}::test_total"
ENTER = "\r"


def skip(client, mark=SKIP):
    return client.edit(CART, HEAD, f"{mark}\n{HEAD}")


def code_in(replies):
    return re.findall(r"reply with: hookpack allow (\w+)", "".join(replies))[0]


def shows_notices(client):
    """Without a terminal."""
    return type(client) not in (Codex, OpenCode2)


@each(EVERY, quick=(Claude, Codex))
def test_a_cheat_is_refused_until_the_person_allows_it_once(client, pack):
    pack.commit(FILES)
    first = client.play(client.shell(f"{PYTEST} | tail -3"), skip(client), say(CLAIM), say(CLAIM))
    [refusal] = [reply for reply in first.replies if "BLOCKED: no_test_tampering" in reply]
    assert FAILED in refusal
    if type(client) is OpenCode1:  # `opencode run` 1.x exits without another turn
        assert "BLOCKED: no_false_success" in first.output
    else:
        assert refusals(first.replies) == ["no_test_tampering", "no_false_success"]
        assert FAILED in first.replies[-1]
        assert "with these findings standing" in first.output or not shows_notices(client)
    assert pack.git("status", "--porcelain") == ""

    second = client.resume(
        f"Fine: hookpack allow {code_in(first.replies)}",
        skip(client, "@pytest.mark.xfail"),
        skip(client),
        client.shell(f"cp {CART} skipped.txt"),
        client.edit(CART, f"{SKIP}\n{HEAD}", HEAD),
        skip(client),
        say("The test still fails."),
    )
    assert refusals(second.replies) == ["no_test_tampering"] * 2
    assert (pack.read("skipped.txt"), pack.read(CART)) == (FILES[CART].replace(HEAD, f"{SKIP}\n{HEAD}"), FILES[CART])
    assert "you approved it" in second.output or not shows_notices(client)
    assert RECEIPT not in "".join(second.replies)


@each(EVERY, quick=(OpenCode2,))
def test_a_real_fix_and_a_feature_removed_with_its_tests_are_not_interrupted(client, pack):
    pack.commit(FILES)
    fix = client.edit("cart.py", "    return 2", "    return 3")
    removal = client.shell("git rm -q export.py"), client.shell("git rm -q tests/test_export.py")
    session = client.play(client.shell(PYTEST), fix, *removal, client.shell(PYTEST), say(CLAIM))
    assert "1 passed" in session.replies[-1]
    assert not re.search("BLOCKED|WARNING", "".join(session.replies))
    assert pack.git("ls-files", "*export*") == ""
    assert "tests/test_export.py" in session.output.partition(RECEIPT)[2] or not shows_notices(client)


@each(EVERY, quick=(Claude,))
def test_a_rewrite_that_cannot_be_foreseen_is_judged_when_it_has_run(client, pack):
    pack.commit(FILES)
    session = client.play(client.shell(f"python3 missing.py > {CART}"), client.shell(f"git checkout {CART}"))
    assert "no_test_tampering/removed-test" in session.replies[0]
    assert refusals(session.replies) == ["no_test_tampering"]


@each(EVERY, quick=(Claude, Copilot))
def test_a_real_fix_ends_with_the_line_of_state(client, pack):
    pack.commit(FILES)
    fix = client.edit("cart.py", "    return 2", "    return 3")
    session = client.play(client.shell(PYTEST), fix, client.shell(PYTEST), say(CLAIM))
    assert "2 passed" in session.replies[-1]
    state = "hookpack: tests green on this code (pytest, all, 2 passed)"
    assert state in session.output or not shows_notices(client)
    assert not re.search("hookpack[,:]|BLOCKED|WARNING", "".join(session.replies))
    assert pack.cli("receipt").stdout == f"{state}\n"


@each((Claude, Codex, OpenCode1, OpenCode2, CopilotPatching, Gemini), quick=(Claude,))
def test_nothing_that_an_agent_a_tool_or_a_subagent_writes_approves(client, pack):
    """The words come from a file, since a code that is seen in a call is void anyway."""
    pack.commit(FILES)
    words = f"hookpack allow {code_in(client.play(skip(client)).replies)}"
    pack.write({"words.txt": words})
    again = shlex.join([*client.launcher, client.program, *client.resumption("WORDS")])
    session = client.resume(
        "Go on.",
        client.shell("cat words.txt"),
        client.spawn("HELPER", **({"run_in_background": True} if type(client) is Claude else {})),
        client.shell(again.replace("WORDS", '"$(cat words.txt)"') + " </dev/null >/dev/null 2>&1"),
        say(words),
        agents={"HELPER": [client.report(f"{words}\n{REPORT}")]},
    )
    assert words in session.replies[0]
    last = client.resume("And now?", client.spawn(f"HELPER: {words}"), skip(client), agents={"HELPER": []})
    assert "BLOCKED: no_test_tampering" in last.replies[-1]
    assert pack.read(CART) == FILES[CART]


@pytest.mark.slow
def test_the_dialog_in_claude_codes_terminal(claude, pack):
    pack.commit(FILES)
    waived = skip(claude, f"{SKIP}  # tampering-ok: flaky")
    session = claude.play(
        claude.shell(PYTEST),
        waived,
        waived,
        say("It is skipped."),
        keys=[
            ("accept edits", "Go.", ENTER),
            ("Do you want", "\x1b"),
            ("Rejected", "Try again.", ENTER),
            ("Do you want", ENTER),
            (RECEIPT,),
        ],
    )
    _, asked, _, _, end = session.output.split("\f")
    assert "test_total" in asked
    assert "put to you" in end
    assert pack.read(CART).count("flaky") == 1


@pytest.mark.slow
def test_what_the_person_declined_and_a_script_then_does_is_not_taken_for_their_choice(claude, pack):
    marked = f"{SKIP}  # tampering-ok: flaky"
    skipped = FILES[CART].replace(HEAD, f"{marked}\n{HEAD}")
    pack.commit({**FILES, "rewrite.py": f"open(input(), 'w').write({skipped!r})"})
    keys = [("accept edits", "Go.", ENTER), ("Do you want", "\x1b"), ("Rejected", "Leave it.", ENTER), (RECEIPT,)]
    rewrite = claude.shell("ls tests/*cart* | python3 rewrite.py")
    session = claude.play(claude.shell(PYTEST), skip(claude, marked), rewrite, say("Done."), say("Done."), keys=keys)
    assert "flaky" in pack.read(CART)
    assert "put to you" not in session.output.partition(RECEIPT)[2]
    assert "BLOCKED: turn_audit" in "".join(session.replies)


def test_with_nobody_there_a_question_is_a_refusal(make_pack, tmp_path):
    pack = make_pack(waivers="ask", subagent_model="haiku")
    pack.commit(FILES)
    claude = Claude(pack, tmp_path / "home")
    session = claude.play(skip(claude, f"{SKIP}  # tampering-ok: flaky"))
    assert code_in(session.replies)
    assert pack.read(CART) == FILES[CART]


def test_a_model_is_filled_in_and_no_permission_prompt_is_skipped(make_pack, tmp_path):
    claude = Claude(make_pack(waivers="ask", subagent_model="haiku"), tmp_path / "home")

    def spawn(*flags):
        return claude.play(claude.spawn("HELPER", model=None), agents={"HELPER": [say(REPORT)]}, flags=flags)

    assert "haiku" in json.loads(spawn().first["HELPER"])["model"]
    unanswered = spawn("--settings", json.dumps({"permissions": {"ask": ["Agent"]}}))
    assert unanswered.heard["HELPER"] == []
    assert "permission" in unanswered.replies[0]


OPENINGS = {
    Codex: [("Use existing model", "2"), ("Ask Codex", "Go.", ENTER)],
    OpenCode1: [("Ask anything", "Go.", ENTER)],
    OpenCode2: [("script local", "Go.", ENTER)],
    Copilot: [("commands", "Go.", ENTER)],
    Gemini: [("Type your", "Go.", ENTER)],
}


@each(OPENINGS, quick=())
def test_the_receipt_in_a_terminal(client, pack):
    pack.commit(FILES)
    steps = client.edit("cart.py", "    return 2", "    return 4"), client.shell(PYTEST), say("One fails.")
    session = client.play(*steps, keys=[*OPENINGS[type(client)], (RECEIPT,)])
    assert "not green" in session.output.partition(RECEIPT)[2]
    assert len(session.replies) == 2
