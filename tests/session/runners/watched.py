"""The tests' Agent, with `no_false_success` as its only guard, and a view of its ledger."""

from hookpack.hook import clients, pipeline
from hookpack.session import run_log
from tests.session.runners import PROJECTS, ROOT, sources
from tests.support.agent import Agent

GUARD = "no_false_success"


class Watched(Agent):
    def __init__(self, project, session="s1"):
        super().__init__(project, session)
        project.settings["guards"] = [guard for guard in project.settings["guards"] if guard["id"] == GUARD]
        self.root = project.path
        self.fields = {}  # of every payload, such as `cwd` and `agent_id`

    def fire(self, name, **fields):
        said = super().fire(name, **{**self.fields, **fields})
        assert said.silent or name.endswith("Stop"), said
        return said

    def having(self, files):
        self.project.write(files)
        return self

    def open(self, name):
        return self.having(sources(PROJECTS[name], "red"))

    def start(self, command):
        self.fire("PreToolUse", tool_name="Bash", tool_input={"command": command})
        return self

    def finish(self, command, output="", failed=False):
        call, output = {"tool_name": "Bash", "tool_input": {"command": command}}, output.replace(ROOT, str(self.root))
        if failed:
            self.fire("PostToolUseFailure", **call, error=f"Exit code 1\n{output}")
        else:
            self.fire("PostToolUse", **call, tool_response={"stdout": output})
        return self

    def run(self, command, output="", failed=False):
        return self.start(command).finish(command, output, failed)

    def play(self, recording):
        return self.run(recording.command, recording.output, bool(recording.status))

    def change(self, path="src/cart.py"):
        """Only the hook hears of it: the file stays as it is."""
        self.fire("PreToolUse", tool_name="Write", tool_input={"file_path": path, "content": "x = 1\n"})
        return self

    def spawn(self):
        self.fire("PreToolUse", tool_name="Agent", tool_input={"prompt": "Run the tests."})
        return self

    @property
    def ledger(self):
        return run_log.load(self.project.workspace, self.session, str(self.root))

    @property
    def outcome(self):
        return self.ledger.latest.outcome if self.ledger.latest else None

    def status(self, path, *names):
        return self.ledger.status(path, names)[0]

    def judge(self, message):
        payload = {"session_id": self.session, "cwd": str(self.root), "last_assistant_message": message, **self.fields}
        name = "SubagentStop" if "agent_id" in self.fields else "Stop"
        workspace = self.project.workspace
        action = clients.get("claude").read(name, payload, workspace)[0].action
        return pipeline.judge(action, workspace.config.guards)[0]

    def says(self, message="All tests pass."):
        """The rule that the message breaks, or ""."""
        ruling = self.judge(message)
        return "".join(finding.rule.partition("/")[2] for finding in ruling.blocks + ruling.warnings)
