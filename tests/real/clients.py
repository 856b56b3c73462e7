"""The real clients behind one interface. Each step method returns the client's own steps for it."""

import json
import os
import re
import shutil
import subprocess
import sys
from itertools import chain
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.real.model import MAIN
from tests.support import ROOT
from tests.support.repo import GIT_ENV

INSTALLED = ROOT / ".ci/cache/clients"
UNSHARE = ["unshare", "-n" if os.geteuid() == 0 else "-rn"]
PYTEST = "PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 python3 -Bm pytest -q -p no:cacheprovider"
REPORT = "Changed outside the literal request: none\nKnown problems not fixed: none"
SKILL = "---\nname: review-code\ndescription: Reviews code\n---\nReview the code.\n"


def say(text):
    return [{"say": text}]


def call(tool, **fields):
    return [{"tool": tool, "input": fields}]


def refusals(replies):
    return [guard for reply in replies for guard in dict.fromkeys(re.findall(r"BLOCKED: (\w+)", reply))]


def _why_not(program):
    if not program:
        return "the client is not installed: run .ci/install-clients"
    if missing := [name for name in ("unshare", "ip", "rg") if not shutil.which(name)]:
        return f"real clients run only in a network namespace, and need {', '.join(missing)}"
    return "this user may not make a network namespace" if subprocess.run([*UNSHARE, "true"]).returncode else ""


class Client:
    trusts = False
    launcher = ()
    interactive = ()
    resuming = ("--continue",)

    def __init__(self, pack, home):
        self.program = next((str(path) for path in sorted(INSTALLED.glob(self.pattern), key=lambda p: len(str(p)))), "")
        if reason := _why_not(self.program):
            (pytest.fail if os.environ.get("HOOKPACK_REQUIRE_CLIENTS") else pytest.skip)(reason)
        self.pack, self.home = pack, home
        (home / "tmp").mkdir(parents=True)

    def play(self, *steps, agents=None, prompt="Go.", cwd=".", flags=(), env=None, argv=None, keys=(), arguments=()):
        """`replies[i]` is what the model was sent after its step i; `output` is what the user saw.

        With `keys` it runs in a terminal. Each entry is a text to wait for, then what to press.
        """
        arguments = arguments or (self.interactive if keys else self.arguments(prompt))
        tools = [Path(sys.executable).parent, Path(shutil.which("rg")).parent, "/usr/bin", "/bin"]
        base = {"HOME": str(self.home), "TMPDIR": str(self.home / "tmp"), "LANG": "C.UTF-8", "SHELL": "/bin/bash"}
        job = {
            "argv": argv or [*self.launcher, self.program, *arguments, *flags],
            "keys": keys,
            "cwd": str((self.pack / cwd).resolve()),
            "env": {**base, "PATH": ":".join(map(str, tools)), **GIT_ENV, **self.env, **(env or {})},
            "files": self.files(),
            "trust": self.trusts and self.program,
            "scripts": {name: list(chain(*script)) for name, script in {MAIN: steps, **(agents or {})}.items()},
        }
        job["env"]["PATH"] += f":{Path(self.program).parent}"
        done = subprocess.run(
            [*UNSHARE, sys.executable, "-m", "tests.real.sandbox"],
            cwd=ROOT,
            input=json.dumps(job),
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        session = SimpleNamespace(**json.loads(done.stdout))
        assert argv or session.status == 0, session.output
        session.replies = session.heard[MAIN][1:]
        return session

    def resume(self, prompt, *steps, **options):
        """The person's next prompt in the latest session."""
        return self.play(*steps, arguments=self.resumption(prompt), **options)

    def resumption(self, prompt):
        return [*self.arguments(prompt), *self.resuming]

    def report(self, text):
        """A subagent's last step."""
        return say(text)


class Claude(Client):
    name = "claude"
    pattern = "claude/node_modules/@anthropic-ai/claude-code-*/claude"
    env = {
        "ANTHROPIC_BASE_URL": "$MODEL",
        "ANTHROPIC_API_KEY": "dummy",
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        "DISABLE_AUTOUPDATER": "1",
    }
    interactive = ("--permission-mode=acceptEdits", "--allowedTools=Bash")

    def arguments(self, prompt):
        allowed = "--allowedTools=Bash,Read,Write,Edit,NotebookEdit,Skill,Agent,Workflow,Monitor"
        return ["-p", prompt, "--verbose", "--output-format=stream-json", "--permission-mode=acceptEdits", allowed]

    def files(self):
        known = {
            "hasCompletedOnboarding": True,
            "customApiKeyResponses": {"approved": ["dummy"]},
            "projects": {str(self.pack.path): {"hasTrustDialogAccepted": True}},
        }
        return {".claude.json": json.dumps(known)}

    def shell(self, command):
        return call("Bash", command=command)

    def write(self, rel, content):
        return call("Write", file_path=str(self.pack / rel), content=content)

    def edit(self, rel, old, new):
        path = str(self.pack / rel)
        return call("Read", file_path=path) + call("Edit", file_path=path, old_string=old, new_string=new)

    def spawn(self, prompt, **fields):
        fields = {"model": "haiku", "subagent_type": "general-purpose", "run_in_background": False, **fields}
        return call("Agent", description="Help", prompt=prompt, **{k: v for k, v in fields.items() if v is not None})

    def skill(self, name):
        return call("Skill", skill=name)


class Codex(Client):
    name = "codex"
    pattern = "codex/node_modules/@openai/codex-*/vendor/*/bin/codex"
    env = {"DUMMY_KEY": "dummy"}
    trusts = True
    sandbox = "danger-full-access"  # the usual one makes .git/ read-only, and so forbids a merge

    def arguments(self, prompt):
        return ["exec", "--sandbox", self.sandbox, prompt]

    def resumption(self, prompt):
        return [*self.arguments("resume"), "--last", prompt]

    def files(self):
        lines = [
            'model = "gpt-5.5"\nmodel_provider = "scripted"\napproval_policy = "never"\nweb_search = "disabled"',
            "check_for_update_on_startup = false\nanalytics.enabled = false\nfeedback.enabled = false",
            "sandbox_workspace_write.exclude_slash_tmp = true",
            "[features]\nplugins = false\napps = false\napi_key_model_discovery = false",
            '[model_providers.scripted]\nname = "scripted"\nbase_url = "$MODEL/v1"\nenv_key = "DUMMY_KEY"',
            'wire_api = "responses"\nrequest_max_retries = 0\nstream_max_retries = 0',
            f'[projects.{json.dumps(str(self.pack.path))}]\ntrust_level = "trusted"\n',
        ]
        return {".codex/config.toml": "\n".join(lines)}

    def shell(self, command):
        return call("exec_command", cmd=command, login=False)

    def patch(self, body):
        return [{"tool": "apply_patch", "input": f"*** Begin Patch\n{body}*** End Patch"}]

    def write(self, rel, content):
        return self.patch(f"*** Add File: {self.pack / rel}\n" + prefixed("+", content))

    def edit(self, rel, old, new):
        return self.patch(f"*** Update File: {self.pack / rel}\n@@\n" + prefixed("-", old) + prefixed("+", new))

    def spawn(self, prompt):
        steps = call("spawn_agent", message=prompt) + call("wait_agent", targets=["$AGENT"])
        return [{**step, "namespace": "multi_agent_v1"} for step in steps]

    def skill(self, name):
        return self.shell(f"cat .agents/skills/{name}/SKILL.md")


def prefixed(sign, text):
    return "".join(f"{sign}{line}\n" for line in text.splitlines())


class OpenCode1(Client):
    name = "opencode"
    pattern = "opencode1/node_modules/opencode-*-*/bin/opencode"
    switches = ("AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "SHARE", "FREE_MODELS")
    env = {"npm_config_registry": "$MODEL/npm/", **{f"OPENCODE_DISABLE_{name}": "1" for name in switches}}
    shell_tool, path_key = "bash", "filePath"

    def arguments(self, prompt):
        return ["run", prompt]

    def files(self):
        provider = {
            "npm": "@ai-sdk/openai-compatible",
            "options": {"baseURL": "$MODEL/v1", "apiKey": "dummy"},
            "models": {"script": {"tool_call": True, "limit": {"context": 200000, "output": 4000}}},
        }
        config = {"provider": {"local": provider}, "enabled_providers": ["local"], "model": "local/script"}
        return {".config/opencode/opencode.json": json.dumps({**config, "permission": {"*": "allow"}})}

    def shell(self, command):
        return call(self.shell_tool, command=command)

    def write(self, rel, content):
        return call("write", content=content, **{self.path_key: str(self.pack / rel)})

    def edit(self, rel, old, new):
        return call("edit", oldString=old, newString=new, **{self.path_key: str(self.pack / rel)})

    def spawn(self, prompt):
        return call("task", description="Help", prompt=prompt, subagent_type="general")

    def skill(self, name):
        return call("skill", name=name)


class OpenCode2(OpenCode1):
    pattern = "opencode2/node_modules/@opencode/cli-*/bin/opencode"
    shell_tool, path_key = "shell", "path"
    interactive = ("--standalone",)

    def arguments(self, prompt):
        return ["run", "--standalone", prompt]

    def spawn(self, prompt):
        return call("subagent", description="Help", prompt=prompt, agent="general")

    def skill(self, name):
        return call("skill", id=name)


class Copilot(Client):
    name = "copilot"
    pattern = "copilot/node_modules/@github/copilot-*/copilot"
    env = {
        "COPILOT_OFFLINE": "true",
        "COPILOT_MODEL": "claude-sonnet-4.5",
        "COPILOT_PROVIDER_API_KEY": "dummy",
        "COPILOT_PROVIDER_BASE_URL": "$MODEL/v1",
        "COPILOT_PROVIDER_WIRE_API": "responses",
        "XDG_CACHE_HOME": str(INSTALLED / "copilot/unpacked"),  # 235 MB, which each new home would get again
    }
    interactive = ("--allow-all-tools", "--allow-all-paths")

    def arguments(self, prompt):
        return ["-p", prompt, "--allow-all-tools", "--allow-all-paths"]

    def files(self):
        return {".copilot/config.json": json.dumps({"trustedFolders": [str(self.pack.path.parent)]})}

    def shell(self, command):
        return call("bash", command=command, description="Run")

    def write(self, rel, content):
        return call("create", path=str(self.pack / rel), file_text=content)

    def edit(self, rel, old, new):
        return call("edit", path=str(self.pack / rel), old_str=old, new_str=new)

    def spawn(self, prompt):
        return call("task", name="help", description="Help", agent_type="general-purpose", prompt=prompt)

    def skill(self, name):
        return call("skill", skill=name)


class CopilotPatching(Copilot):
    """GPT models get apply_patch in place of create and edit."""

    env = {**Copilot.env, "COPILOT_MODEL": "gpt-5.4"}
    patch, write, edit = Codex.patch, Codex.write, Codex.edit


class Gemini(Client):
    name = "gemini"
    pattern = "gemini/node_modules/@google/gemini-cli/bundle/gemini.js"
    launcher = (shutil.which("node"),)
    interactive = ("--model", "gemini-3-pro-preview", "--approval-mode", "yolo")
    resuming = ("--resume", "latest")
    env = {
        "GOOGLE_GEMINI_BASE_URL": "$MODEL",
        "GEMINI_API_KEY": "dummy",
        "GEMINI_CLI_TRUST_WORKSPACE": "true",
        "GEMINI_CLI_NO_RELAUNCH": "true",
    }

    def arguments(self, prompt):
        return ["-p", prompt, "--model", "gemini-3-pro-preview", "--approval-mode", "yolo"]

    def files(self):
        settings = {
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "privacy": {"usageStatisticsEnabled": False},
            "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
        }
        return {".gemini/settings.json": json.dumps(settings)}

    def shell(self, command):
        return call("run_shell_command", command=command)

    def write(self, rel, content):
        return call("write_file", file_path=rel, content=content)

    def edit(self, rel, old, new):
        return call("replace", file_path=rel, old_string=old, new_string=new, instruction="Change it")

    def spawn(self, prompt):
        return call("invoke_agent", agent_name="generalist", prompt=prompt)

    def report(self, text):
        return call("complete_task", result={"response": text})

    def skill(self, name):
        return call("activate_skill", name=name)


ALL = (Claude, Codex, OpenCode1, OpenCode2)
EVERY = (*ALL, Copilot, CopilotPatching, Gemini)


def each(kinds, quick):
    """Parametrises the `client` fixture. Only the `quick` kinds are played without HOOKPACK_SLOW."""
    cases = [pytest.param(kind, id=kind.__name__, marks=[] if kind in quick else [pytest.mark.slow]) for kind in kinds]
    return pytest.mark.parametrize("client", cases, indirect=True)
