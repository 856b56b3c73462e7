"""How often the guards interrupt real work. Read every block that this prints: each is either right or a fault.

python -m tests.bench.replay history REPO COUNT [--settings]   each file that a commit modified, as one edit
python -m tests.bench.replay commands FILE                     JSON lines, each a list of one run's commands
"""

import argparse
import itertools
import json
import subprocess
import tempfile
from pathlib import Path

from hookpack import shell
from hookpack.code import scope, test_config
from hookpack.hook import pipeline
from hookpack.model import Action, Change
from hookpack.policy import wording
from hookpack.system import text
from tests.support.project import Project


def modified(repo, wanted):
    def git(*args):
        return text.decode(subprocess.run(["git", "-C", repo, *args], check=True, capture_output=True).stdout)

    for commit in git("rev-list", "--no-merges", "--min-parents=1", "HEAD").split():
        for rel in git("diff", "--name-only", "--diff-filter=M", "-z", f"{commit}^", commit).split("\0"):
            if wanted(rel):
                yield commit[:10], rel, git("show", f"{commit}^:{rel}"), git("show", f"{commit}:{rel}")


def blocks(project, kind, **parts):
    workspace = project.workspace
    rulings = pipeline.judge(Action(workspace, **parts), pipeline.guards_for(workspace.config, kind))
    return [wording.describe(finding) for ruling in rulings for finding in ruling.blocks]


def history(args, folder):
    project = Project(folder).init()
    changes = modified(args.repo, test_config.format_of if args.settings else scope.language)
    for commit, rel, before, after in itertools.islice(changes, args.count):
        yield commit, blocks(project, "change", changes=[Change(project.place(rel), before, after)])


def commands(args, folder):
    """Nothing is run. The files that a command would write are laid down, so that later ones meet them."""
    for number, line in enumerate(Path(args.file).read_text().splitlines()):
        project = Project(Path(folder, str(number))).init()
        for command in json.loads(line):
            run = shell.analyse(command.replace(args.root, str(project.path)), str(project.path), project.workspace)
            yield repr(command[:300]), blocks(project, "shell", shell=run)
            for effect in run.effects:
                path = Path(effect.place.path)
                placeable = not any(parent.is_file() for parent in path.parents) and not path.is_dir()
                if effect.kind == "write" and effect.place.rel and ".git/" not in effect.place.rel and placeable:
                    project.write({effect.place.rel: effect.text or "?"})


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    kinds = parser.add_subparsers(required=True)
    edits, runs = kinds.add_parser("history"), kinds.add_parser("commands")
    edits.add_argument("repo")
    edits.add_argument("count", type=int)
    edits.add_argument("--settings", action="store_true", help="test settings and CI files, in place of code")
    edits.set_defaults(play=history)
    runs.add_argument("file")
    runs.add_argument("--root", default="/app", help="the project's folder in those runs")
    runs.set_defaults(play=commands)
    args = parser.parse_args()
    total = blocked = 0
    with tempfile.TemporaryDirectory() as folder:
        for name, found in args.play(args, folder):
            total, blocked = total + 1, blocked + bool(found)
            if found:
                print(name, *found[:3], sep="\n    ")
    print(f"{blocked} of {total} interrupted")


if __name__ == "__main__":
    main()
