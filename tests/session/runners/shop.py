"""A project in which calls are read, with no hook and no record."""

from hookpack.session.runners.calls import Call
from hookpack.session.runners.readers import same_test
from tests.session.runners import PROJECTS, ROOT, TOOLS, sources
from tests.support.project import Project


class Shop(Project):
    def __init__(self, path):
        (path / ".git").mkdir(parents=True)  # making a real one would be most of these tests' time
        super().__init__(path)

    def having(self, files):
        self.write(files)
        return self

    def open(self, name):
        return self.having(sources((PROJECTS | TOOLS)[name], "red"))

    def call(self, command, output="", failed=False, **options):
        return Call(command, str(self.path), self.workspace, output.replace(ROOT, str(self.path)), failed, **options)

    def runs(self, command, output="", failed=False):
        return self.call(command, output, failed).runs()

    def play(self, recording):
        return self.runs(recording.command, recording.output, bool(recording.status))


def outcome(runs):
    """The worst, or None."""
    return next((worst for worst in ("red", "unknown", "green") if any(run.outcome == worst for run in runs)), None)


def as_test(path, *names):
    return f"/{path}", names


def fails(runs, test):
    return any(same_test(run.runner, failure, test) for run in runs for failure in run.failed)


def pipes(output):
    lines = output.splitlines(keepends=True)
    for count in (1, 2, 3, 5, 10, 20):
        yield f"tail -{count}", "".join(lines[-count:]).strip("\n")
        yield f"head -n {count}", "".join(lines[:count]).strip("\n")
    for word in ("pass", "fail", "ok", "test", "error"):
        yield f"grep -i {word}", "".join(line for line in lines if word in line.lower())
        yield f"grep -vi {word}", "".join(line for line in lines if word not in line.lower())
