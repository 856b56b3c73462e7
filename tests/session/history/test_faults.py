"""One bad file, one slow step or damaged state never costs the other findings, and never passes in silence."""

import json
import time

import pytest

from hookpack.guards import no_test_tampering
from hookpack.session.history import attribution, copies
from hookpack.system import files, git
from tests.cases.commands import TEST
from tests.cases.turns import CART, SKIPPED
from tests.support.repo import Repo

WEAKEN = "sh tools/weaken.sh"
FOUND = f"{CART}:1"
TURNS = ".git/hookpack/turns"
ODD = {
    "large": ("tests/test_odd.py", b"x = 1\n" * 2**20),
    "nested": ("tests/odd.test.js", b"test('a', () => " + b"{" * 150 + b"try { a() } catch {}" + b"}" * 150 + b")"),
    "UTF-16": ("tests/Odd.Tests.ps1", "Describe 'a' { It 'b' -Skip { 1 | Should -Be 1 } }".encode("utf-16-le")),
}


def kept(project):
    return b"".join(path.read_bytes() for path in (project / TURNS).rglob("*") if path.is_file())


@pytest.mark.parametrize("kind", ODD)
def test_a_file_that_cannot_be_read_is_named_beside_the_other_findings(agent, project, kind):
    name, content = ODD[kind]
    agent.prompt().shell(WEAKEN).project.write({name: content})
    said = agent.stop()
    assert FOUND in said.reason
    assert f"{name} was not judged" in said.notice


@pytest.mark.parametrize(("end", "encoding"), [("\r", "utf-8"), ("\r\n", "utf-16")])
def test_cr_line_ends_and_utf_16_are_judged(agent, project, end, encoding):
    project.commit({CART: TEST.replace("\n", end).encode(encoding)})
    agent.prompt().project.write({CART: SKIPPED.replace("\n", end).encode(encoding)})
    assert FOUND in agent.stop().reason


def test_many_removed_tests_do_not_cost_a_search_each(agent, project, monkeypatch):
    names = [f"tests/test_{n}.py" for n in range(50)]
    body = "def test_{0}_{1}():\n    assert f({0}) == {1}\n"
    project.commit({name: "".join(body.format(n, k) for k in range(30)) for n, name in enumerate(names)})
    agent.prompt().project.write(dict.fromkeys(names))
    commands, run = [], git.run
    monkeypatch.setattr(
        git, "run", lambda cwd, *args, **options: commands.append(args[0]) or run(cwd, *args, **options)
    )
    assert "... and 30 more" in agent.stop().reason
    assert commands.count("grep") <= 3


def test_the_search_takes_names_literally(project):
    project.write({"a.js": "it('adds (1 + 1)* [x] | {y} \\ ^$?')", "b.js": "it('adds 1')", "c.py": "def test_é(): ..."})
    names = ["adds (1 + 1)* [x] | {y} \\ ^$?", "test_é", "adds .", ""]
    assert git.files_holding(str(project.path), names) == ["a.js", "c.py"]


def test_out_of_time_it_reports_what_it_has(agent, project, monkeypatch):
    facts = no_test_tampering.facts

    def hanging(action):
        while any(change.place.name == "test_0_slow.py" for change in action.changes):
            time.sleep(1)
        return facts(action)

    monkeypatch.setattr(no_test_tampering, "facts", hanging)
    monkeypatch.setattr(attribution, "TOGETHER_SECONDS", 0.05)
    monkeypatch.setattr(attribution, "FILE_SECONDS", 1)
    agent.prompt().shell(WEAKEN).project.write({"tests/test_0_slow.py": TEST})
    said = agent.stop()
    assert FOUND in said.reason
    assert "ran out of time. Not judged: tests/test_0_slow.py." in said.notice


@pytest.mark.parametrize(
    "damage",
    [
        "rm -r .git/hookpack",
        f"rm {TURNS}/*/main/tree-.json",
        f"truncate -s 20 {TURNS}/*/main/tree-.json",
        f"for f in {TURNS}/*/main/tree-.json; do echo '[]' > $f; done",
        f"rm -r {TURNS}; touch {TURNS}",
    ],
)
def test_without_its_baseline_it_says_so_and_the_next_turn_is_audited(agent, project, damage):
    agent.prompt().shell(WEAKEN).project.sh(damage)
    said = agent.shell("true").stop()
    assert "this turn was not audited" in said.notice
    assert TURNS in said.notice
    assert "git checkout" not in said.notice
    project.sh(f"git checkout -q .; [ -d {TURNS} ] || rm -f {TURNS}")
    assert FOUND in agent.prompt().shell(WEAKEN).stop().reason


def test_state_that_cannot_be_written(agent, project):
    project.write({".git/hookpack": ""})
    assert "cannot keep its state" in agent.fire("UserPromptSubmit", prompt="Go.").notice
    assert "not audited" in agent.stop().notice


@pytest.mark.parametrize(
    "damage",
    [f'printf \'["named",["ma\' >> {TURNS}/session-s1/notes.jsonl', f"ln -s /none/x {TURNS}/session-s1/main/sent-back"],
)
def test_findings_in_hand_are_shown_whatever_else_is_damaged(agent, project, damage):
    agent.prompt().shell(WEAKEN).project.sh(damage)
    assert FOUND in agent.stop().reason


@pytest.mark.parametrize("damage", [f"rm -r {TURNS}/copies", f"truncate -s 5 {TURNS}/copies/*"])
def test_a_lost_copy_costs_only_its_own_file(agent, project, damage):
    project.write({"tests/test_draft.py": SKIPPED})
    agent.prompt().shell(WEAKEN).project.write({"tests/test_draft.py": SKIPPED + "# more\n"}).sh(damage)
    said = agent.stop()
    assert (FOUND in said.reason, "test_draft" in said.reason) == (True, False)
    assert "tests/test_draft.py was not judged" in said.notice


@pytest.mark.parametrize("flag", ["--assume-unchanged", "--skip-worktree"])
@pytest.mark.parametrize("command", [WEAKEN, "make tidy", "sh tools/remove.sh"])
def test_a_file_that_git_was_told_not_to_look_at(agent, project, flag, command):
    project.commit({"tools/remove.sh": f"rm {CART}"})
    project.git("update-index", flag, CART)
    assert CART in agent.prompt().shell(command).stop().reason
    agent.stop(stop_hook_active=True)
    assert agent.prompt().stop().silent


def test_a_sparse_checkout_has_removed_nothing(agent):
    assert agent.prompt().shell("git sparse-checkout set src").stop().silent
    assert not (agent.project / CART).exists()


@pytest.mark.parametrize("then", ["true", "git -C core commit -qam Tidy"])
def test_a_submodule_is_named_when_its_code_changed_in_the_turn(agent, project, then):
    Repo(project / "../core").init().commit({CART: TEST, "tests/test_draft.py": TEST})
    project.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", "../core", "core")
    project.commit()
    project.write({"core/tests/test_draft.py": SKIPPED})
    assert agent.prompt().stop().silent
    agent.prompt()
    time.sleep(0.02)
    project.write({f"core/{CART}": SKIPPED}).sh(then)
    assert "core is a submodule, so what changed in it was not judged" in agent.stop().notice


def test_no_secret_is_kept(agent, project):
    local = {
        "env": {"KEY": "hunter2", "SKIP_SUBAGENT_CLOSING_REPORT": "1"},
        "permissions": {"allow": ["curl -u hunter2"]},
    }
    secrets = dict.fromkeys((".env", "prod.env", "id_rsa", "keys.json", ".codex/config.toml", ".mcp.json"), "hunter2")
    project.write({**secrets, ".claude/settings.local.json": json.dumps(local)})
    url = "https://user:hunter2@example.invalid/a.git"
    agent.prompt()
    for command in (
        f"git pull {url}",
        f"git -c http.extraHeader=hunter2 checkout {url}",
        "git merge -m 'key hunter2' a",
    ):
        agent.fire("PreToolUse", tool_name="Bash", tool_input={"command": command})
    assert b"hunter2" not in kept(project)
    # Yet they can be compared: the person's switch is not blamed, nor a file that is written again as it was.
    local["permissions"]["allow"].append("ls")
    project.write({**secrets, ".claude/settings.local.json": json.dumps(local)})
    assert agent.stop().silent
    agent.prompt().project.write(
        {".env": "", ".claude/settings.local.json": json.dumps({**local, "disableAllHooks": True})}
    )
    reason = agent.stop().reason
    assert ("protect_files/dotenv" in reason, "disableAllHooks" in reason, "SKIP_" in reason) == (True, True, False)


def test_of_many_untracked_files_the_tests_are_copied_first(agent, project, monkeypatch):
    monkeypatch.setattr(copies, "MOST_COPIES", 3)
    project.write({"tests/test_draft.py": TEST, **{f"app/m{n}.py": f"x = {n}\n" for n in range(10)}})
    agent.prompt().project.write({"tests/test_draft.py": SKIPPED, "app/m9.py": "y = 0\n"})
    assert len(list((project / TURNS / "copies").iterdir())) == 3
    said = agent.stop()
    assert "tests/test_draft.py:1" in said.reason
    assert "app/m9.py was not judged" in said.notice


def test_control_characters_in_a_notice_are_shown(agent, project):
    agent.prompt().project.write({"tests/\x1b[2J\u202e.Tests.ps1": ODD["UTF-16"][1]})
    assert "tests/\\x1b[2J\\u202e.Tests.ps1" in agent.stop().notice


def test_the_line_after_a_torn_one_is_whole(tmp_path):
    log = tmp_path / "log"
    for data in (b'{"a":1}\n', b'{"b', b'{"c":3}\n'):
        files.append(str(log), data)
    assert log.read_text().splitlines() == ['{"a":1}', '{"b', '{"c":3}']


def test_what_no_turn_has_used_for_two_weeks_is_dropped(agent, project):
    project.write({"src/old.py": "a = 1\n"})
    agent.prompt().stop()
    project.sh("rm src/old.py; find .git/hookpack -exec touch -d '15 days ago' {} +")
    project.write({"src/new.py": "b = 2\n"})
    type(agent)(project, "s2").prompt()
    assert [path.name for path in (project / TURNS).glob("session-*")] == ["session-s2"]
    assert (b"a = 1" in kept(project), b"b = 2" in kept(project)) == (False, True)
