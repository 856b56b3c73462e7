"""An agent's calls and stops, played to the ledger and its guard in process."""

from hookpack import shell
from hookpack.core.config import Config
from hookpack.evidence import ledger
from hookpack.guards import no_false_success
from hookpack.host.workspace import Workspace
from hookpack.model import Action, Change, Event, Spawn
from tests.runners import PROJECTS, ROOT, sources
from tests.support.project import DEFAULTS


class Session:
    def __init__(self, root, name="s"):
        self.root, self.name, self.agent = root, name, ""
        (root / ".git").mkdir(parents=True, exist_ok=True)
        self.cwd = str(root)
        self.workspace = Workspace(str(root), Config(DEFAULTS))

    def write(self, files):
        for path, text in files.items():
            (self.root / path).parent.mkdir(parents=True, exist_ok=True)
            (self.root / path).write_text(text, encoding="utf-8")
        return self

    def open(self, project):
        return self.write(sources(PROJECTS[project], "red"))

    def event(self, kind, text="", **parts):
        event = Event(kind, "claude", self.name, self.cwd)
        event.text, event.agent_id = text, self.agent
        event.action = Action(self.workspace, **parts) if parts else None
        return event

    def start(self, command):
        run = shell.analyse(command, self.cwd, self.workspace)
        ledger.watch(self.workspace, self.event("shell", command, shell=run))
        return self

    def run(self, command, output="", failed=False):
        return self.start(command).finish(command, output, failed)

    def finish(self, command, output="", failed=False):
        event = self.event("shell-done", command)
        event.output, event.failed = output.replace(ROOT, str(self.root)), failed
        ledger.watch(self.workspace, event)
        return self

    def play(self, recording):
        return self.run(recording.command, recording.output, bool(recording.status))

    def edit(self, path="src/cart.py"):
        change = Change(self.workspace.place(path, self.cwd), "", "x = 1\n")
        ledger.watch(self.workspace, self.event("change", changes=[change]))
        return self

    def spawn(self):
        ledger.watch(self.workspace, self.event("spawn", spawn=Spawn("general-purpose", "Run the tests.")))
        return self

    @property
    def ledger(self):
        return ledger.load(self.workspace, self.name, str(self.root))

    @property
    def outcome(self):
        return self.ledger.latest.outcome if self.ledger.latest else None

    def status(self, path, *names):
        return self.ledger.status(path, names)[0]

    def findings(self, message="All tests pass."):
        return no_false_success.check(Action(self.workspace, "turn", stop=self.event("stop", message)))

    def says(self, message="All tests pass."):
        """The rule that the message breaks, or ""."""
        return "".join(finding.rule for finding in self.findings(message))
