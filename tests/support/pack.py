"""The template rendered by Copier, and its hooks called as a client would call them."""

import json
import os
import re
import shutil
import sys

import copier
import jinja2
from copier._main import Worker

from tests.support import ROOT
from tests.support.repo import Repo

# The real interpreter comes first: a version manager's shim is slow.
PATH = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
EVERYTHING = {
    "telemetry_tracks": ["skill", "agent", "merge", "session", "task", "guard"],
    "telemetry_rules": "[{on: skill, match: 'review-*', record: 'whether it found bugs, and how many'}]",
    "telemetry_retention": "180d",
    "extra_clients": ["codex", "opencode", "copilot", "gemini"],
    "transcript_compactor": True,
    "ci_workflow": True,
}


def _compile_once(compile_source):
    """Copier compiles each name of each path anew, which is most of a render's time."""
    compiled = {}

    def cached(env, source, name=None, filename=None, **options):
        if not isinstance(source, str) or options:
            return compile_source(env, source, name, filename, **options)
        key = (source, name, env.variable_start_string, env.keep_trailing_newline)
        if key not in compiled:
            compiled[key] = compile_source(env, source, name, filename)
        return compiled[key]

    return cached


jinja2.Environment.compile = _compile_once(jinja2.Environment.compile)
# It starts git for each file, only to find that `core.fileMode` is on, as it is wherever the tests render.
Worker._sync_git_index_executable_bit = lambda *_: None


def make_template(path):
    """A committed copy of the working tree's template: Copier cannot update from a dirty one."""
    shutil.rmtree(path / "template", ignore_errors=True)
    shutil.copytree(ROOT / "template", path / "template", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("copier.yml", ".gitattributes"):
        shutil.copy(ROOT / name, path)
    shutil.copytree(ROOT / ".claude-plugin", path / ".claude-plugin", dirs_exist_ok=True)
    template = Repo(path).init()
    template.commit(message="Template")
    return template


class Answer:
    """What the wired hooks of one event said."""

    def __init__(self, runs):
        self.runs = runs
        self.reason = self.context = self.notice = ""
        self.blocked = False
        for done in runs:
            assert done.returncode in (0, 2), done.stderr
            reply = json.loads(done.stdout or "{}")
            specific = reply.get("hookSpecificOutput", {})
            if done.returncode == 2:
                self.blocked, self.reason = True, done.stderr
            elif specific.get("permissionDecision") == "deny" or reply.get("decision") == "block":
                self.blocked, self.reason = True, reply.get("reason") or specific["permissionDecisionReason"]
            self.context += specific.get("additionalContext", "")
            self.notice += reply.get("systemMessage", "")

    @property
    def silent(self):
        """But for the line of state, with which every turn that changed code ends."""
        said = [re.sub(r'^{"systemMessage":"hookpack: tests [^\\]*"}\n', "", done.stdout) for done in self.runs]
        return not any(said) and not any(done.returncode or done.stderr for done in self.runs)

    def __repr__(self):
        return repr([(done.returncode, done.stdout, done.stderr) for done in self.runs])


class Pack(Repo):
    """A repository with the pack in it."""

    loaded = None  # the settings that a running client has read
    shell = ("sh",)

    def render(self, template, **answers):
        copier.run_copy(str(template.path), self.path, data=answers, defaults=True, overwrite=True, quiet=True)
        return self

    def update(self, answers_file=None, **answers):
        copier.run_update(self.path, answers_file=answers_file, data=answers, defaults=True, overwrite=True, quiet=True)
        return self

    @property
    def settings(self):
        return self.loaded or json.loads(self.read(".claude/settings.json"))

    @property
    def log(self):
        path = self / ".claude/hooks/state/harness_events.jsonl"
        return [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []

    def cli(self, *args, env=None, **options):
        return self.run(self / ".claude/hookpack", *args, env={"PATH": PATH, **(env or {})}, **options)

    def commands(self, event, tool=""):
        """The pack's wired Claude Code commands for an event."""
        return [
            handler["command"]
            for group in self.settings["hooks"].get(event, [])
            if not tool or re.fullmatch(group.get("matcher", ".*"), tool)
            for handler in group["hooks"]
            if "_dispatch.py" in handler["command"] or "hookpack_plugin" in handler["command"]
        ]

    def fire(self, event, raw=None, cwd=".", env=None, **fields):
        payload = {"session_id": "s1", "cwd": str(self / cwd), "hook_event_name": event, **fields}
        stdin = json.dumps(payload, ensure_ascii=False) if raw is None else raw
        env = {"PATH": PATH, "CLAUDE_PROJECT_DIR": str(self.path), **(env or {})}
        commands = self.commands(event, fields.get("tool_name", ""))
        return Answer([self.run(*self.shell, "-c", command, cwd=cwd, env=env, input=stdin) for command in commands])

    def call(self, tool, cwd=".", env=None, **tool_input):
        return self.fire("PreToolUse", cwd=cwd, env=env, tool_name=tool, tool_input=tool_input)

    def events(self, *args):
        done = self.cli("events", "--json", *args)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def report(self):
        done = self.cli("report", "--json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)
