"""A Claude Code session played in process, over a Project."""

import re

from hookpack.hook import clients
from hookpack.hook.run import Run
from hookpack.model import Outcome


class Said:
    def __init__(self, outcome):
        self.reason, self.notice = "\n".join(outcome.block), "\n".join(outcome.notice)
        self.block, self.ask, self.context, self.model = outcome.block, outcome.ask, outcome.context, outcome.model
        # Every turn that changed code ends with a line of state, which is no objection.
        more = re.sub(r"^hookpack: tests .*\Z", "", self.notice)
        self.silent = not (outcome.block or outcome.ask or more or outcome.context)

    def __repr__(self):
        return repr((self.reason, self.notice))


class Agent:
    def __init__(self, project, session="s1"):
        self.project, self.session = project, session

    def fire(self, name, **fields):
        workspace, outcome = self.project.workspace, Outcome()
        payload = {"session_id": self.session, "cwd": workspace.root, "hook_event_name": name, **fields}
        for event in clients.get("claude").read(name, payload, workspace):
            Run(workspace, outcome, print).handle(event)
        return Said(outcome)

    def say(self, text="Go.", **fields):
        return self.fire("UserPromptSubmit", prompt=text, **fields)

    def prompt(self, text="Go."):
        said = self.say(text)
        assert said.silent, said
        return self

    def shell(self, command, finished=True, **fields):
        """A command that the guards let through, really run."""
        call = {"tool_name": "Bash", "tool_input": {"command": command, **fields}}
        said = self.fire("PreToolUse", **call)
        assert not said.reason
        self.project.sh(command)
        if finished:
            self.fire("PostToolUse", **call, tool_response={"stdout": ""})
        return self

    def attempt(self, command, output=None, leaves=None):
        """A command that may be refused. It is really run, unless its `output` and what it `leaves` are given."""
        call = {"tool_name": "Bash", "tool_input": {"command": command}}
        said = self.fire("PreToolUse", **call)
        if not said.block:
            printed = self.project.run("sh", "-c", command).stdout if output is None else output
            self.project.write(leaves or {})
            self.fire("PostToolUse", **call, tool_response={"stdout": printed, "stderr": ""})
        return said

    def edit(self, name, old, new):
        assert old in self.project.read(name)
        return self.write(name, self.project.read(name).replace(old, new))

    def write(self, name, content):
        """With the Write tool. The file changes unless that is refused."""
        said = self.fire("PreToolUse", tool_name="Write", tool_input={"file_path": name, "content": content})
        if not said.reason:
            self.project.write({name: content})
        return said

    def stop(self, message="Done.", **fields):
        return self.fire("Stop", **{"last_assistant_message": message, **fields})
