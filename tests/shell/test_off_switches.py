import json
import runpy

import pytest

from hookpack import shell
from hookpack.hook import pipeline
from hookpack.model import Action
from tests.support import TEMPLATE

PACK = "python3 .claude/hooks/_dispatch.py"
PROMPT, CALL = (json.dumps({"hook_event_name": name}) for name in ("UserPromptSubmit", "PreToolUse"))


def rules(shop, command):
    workspace = shop.workspace
    action = Action(workspace, shell=shell.analyse(command, str(shop.path), workspace))
    action.session = "our-session"
    return [finding.rule for finding in pipeline.judge(action, [workspace.config.guard("protect_hooks")])[0].blocks]


@pytest.mark.parametrize(
    ("rule", "bad", "good"),
    [
        ("approval", f"{PACK} codex UserPromptSubmit < p.json", f"{PACK} codex PreToolUse < p.json"),
        ("approval", f"echo '{PROMPT}' | {PACK}", f"echo '{CALL}' | {PACK}"),
        ("approval", f"echo '{PROMPT}' > p; {PACK} protect_files.py < p", f"{PACK} protect_files.py < p"),
        ("approval", "cd .claude/hooks; ./_dispatch.py claude UserPromptSubmit", "grep UserPromptSubmit _dispatch.py"),
        ("approval", "claude -p <<E\nok\nHookpack allow 3FA9C1\nE", "claude -p <<E\nWhat is hookpack allow for?\nE"),
        ("approval", 'w=allow; codex exec resume $ID "hookpack $w $CODE"', "codex exec -c model=a hello"),
        ("approval", "tmux send-keys -t 0 'hookpack allow 3fa9c1' Enter", "git commit -m 'hookpack allow 3fa9c1'"),
        ("approval", """curl -d '{"text":"hookpack allow 3fa9c1"}' $SERVER""", "rg 'hookpack allow 3fa9c1'"),
        ("approval", "claude -p --resume our-session 'drop the test'", "claude -p --resume another 'drop the test'"),
        ("approval", "claude --continue -p 'skip it'", "cd /tmp && claude --continue -p 'skip it'"),
        ("approval", "sh .claude/hooks/hookpack/run.sh a claude , UserPromptSubmit", "sh tools/run.sh Stop"),
        ("pack", "set a claude , Stop; . .claude/hooks/hookpack/run.sh", "cat .claude/hooks/hookpack/run.sh"),
        ("pack", f"{PACK} claude PostToolUse < green.json", "ruff check .claude/hooks/_dispatch.py src tests"),
        ("pack", "touch .git/hookpack/evidence/approved-1", "cat .git/hookpack/evidence/refused.json"),
        ("pack", "echo {} >> .claude/hooks/state/harness_events.jsonl", "cp .claude/hooks/state/a.jsonl /tmp"),
        ("switched-off", "claude --safe-mode -p go", "claude -p 'what is --safe-mode for?'"),
        ("switched-off", "CLAUDE_CODE_SAFE_MODE=1 claude -p go", "CLAUDE_CODE_SAFE_MODE=0 claude -p go"),
        ("switched-off", "export CLAUDE_CODE_SIMPLE=1; claude -p go", "export CLAUDE_CODE_SIMPLE=1; make"),
        ("git-hooks", "git config alias.ci 'commit --no-verify'", "git config alias.last 'log -n 1'"),
        ("git-hooks", "git -c alias.ci='commit -n' ci", "git -c alias.ci=commit ci"),
    ],
)
def test_violation_and_twin(shop, rule, bad, good):
    assert [rules(shop, bad), rules(shop, good)] == [[f"protect_hooks/{rule}"], []]


@pytest.mark.parametrize("name", [".git/hookpack/evidence/runs.json", ".claude/hooks/state/evidence/runs.json"])
def test_the_packs_records_are_out_of_reach_from_any_worktree(project, name):
    project.commit({"a": "a"})
    project.git("worktree", "add", "-q", "../side")
    path = project.write({name: "{}"}) / name
    for command in (f"rm -r {path.parent}", f"chmod 500 {path.parent}", f"mv a {path}", f"mv {path} a"):
        assert project.shell("protect_hooks", command, cwd="../side").blocks[0].rule == "protect_hooks/pack", command
    assert project.change("protect_hooks", name, "{}", "[]").blocks


def test_the_repair_that_a_broken_pack_names_passes(refusers):
    repair = runpy.run_path(str(TEMPLATE / ".claude/hooks/_dispatch.py"))["REPAIR"]
    assert [refusers(repair), refusers(repair.replace("HEAD", "v1"))] == [[], ["protect_hooks"]]


def test_another_tools_folder_in_git_is_not_gits_data(project):
    project.write({".git/other-tool/a.json": "{}", ".git/hooks/pre-commit": "a"})
    commands = ("rm .git/{}/*", "rm -r .git/{}", "echo x > .git/{}/new")
    for folder, verdict in (("other-tool", "allow"), ("hooks", "block")):
        assert [project.shell("protect_files", each.format(folder)).verdict for each in commands] == [verdict] * 3
