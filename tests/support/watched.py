"""The tests' Agent, with `no_false_success` as its only guard, and a view of its record."""

from hookpack.hook import clients, pipeline
from hookpack.model import Event
from hookpack.session import evidence
from tests.support.agent import Agent

GUARD = "no_false_success"


class Watched(Agent):
    def __init__(self, project, session="s1"):
        super().__init__(project, session)
        project.settings["guards"] = [guard for guard in project.settings["guards"] if guard["id"] == GUARD]
        self.root = project.path
        self.fields = {}  # of every payload, such as `cwd` and `agent_id`
        self._changes = 0

    def fire(self, name, **fields):
        said = super().fire(name, **{**self.fields, **fields})
        assert said.silent or name.endswith("Stop"), said
        return said

    def having(self, files):
        self.project.write(files)
        return self

    def start(self, command):
        self.fire("PreToolUse", tool_name="Bash", tool_input={"command": command})
        return self

    def finish(self, command, output="", failed=False):
        call = {"tool_name": "Bash", "tool_input": {"command": command}}
        if failed:
            self.fire("PostToolUseFailure", **call, error=f"Exit code 1\n{output}")
        else:
            self.fire("PostToolUse", **call, tool_response={"stdout": output})
        return self

    def run(self, command, output="", failed=False):
        return self.start(command).finish(command, output, failed)

    def change(self, path="src/cart.py"):
        self._changes += 1
        self.write(path, f"x = {'1' * self._changes}\n")
        return self

    def spawn(self, agent_type="general-purpose"):
        self.fire("PreToolUse", tool_name="Agent", tool_input={"prompt": "Run the tests.", "subagent_type": agent_type})
        return self

    @property
    def evidence(self):
        return evidence.of(self.project.workspace, Event("", "", self.session, ""), str(self.root))

    def says(self, message="All tests pass."):
        """The rules for which the message is sent back."""
        payload = {"session_id": self.session, "cwd": str(self.root), "last_assistant_message": message, **self.fields}
        name = "SubagentStop" if "agent_id" in self.fields else "Stop"
        workspace = self.project.workspace
        action = clients.get("claude").read(name, payload, workspace)[0].action
        action.session, action.event = self.session, action.stop
        result = pipeline.judge(action, workspace.config.guards)[0]
        return " ".join(finding.rule.partition("/")[2] for finding in result.blocks)
