"""`preview`: what `check` would have made of each recent commit, under today's answers. It only reads."""

from __future__ import annotations

import json
from collections import Counter
from copy import copy

from hookpack.code import scope
from hookpack.session.history import target
from hookpack.session.history.diff import Commit
from hookpack.session.history.states import Files
from hookpack.system import config, git, text
from hookpack.system.errors import PackError
from hookpack.system.workspace import Workspace

from . import check
from .progress import Progress
from .table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    import argparse
    from collections.abc import Iterator
    from typing import Any

    from hookpack.system.config import Config

    from .check_formats import Row

COMMITS = 200
EXAMPLES = 3  # of each rule
WORST = 3
FOLDER_DEPTH = 2


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--commits", type=int, default=COMMITS, metavar="N", help=f"how many (default: {COMMITS})")
    parser.add_argument("--json", action="store_true", help="print JSON")


def _folder(rel: str) -> str:
    return "/".join(rel.split("/")[:-1][:FOLDER_DEPTH]) or "."


class Judged:
    def __init__(self, files: Files, workspace: Workspace, line: str) -> None:
        self.id, self._parent, self.subject = line.split(" ", 2)
        self._files = files
        diff = Commit(files, self._parent, self.id)
        result = check.examine(diff, workspace)
        self.folders = {_folder(change.place.rel) for change in diff.changes}
        self.findings, self.notes = result.findings, result.notes
        self.errors = [row for row in result.findings if row.level == "error"]
        self.stopped_by = {row.rule for row in self.errors}

    def passes_under(self, workspace: Workspace) -> bool:
        return not check.examine(Commit(self._files, self._parent, self.id), workspace).errors

    def example(self, row: Row) -> dict[str, Any]:
        return {"commit": self.id, "subject": self.subject, "path": row.path, "line": row.line, "message": row.message}


def _recent(root: str, count: int) -> list[str]:
    """A merge repeats its commits, and one with no parent, as at the edge of a shallow clone, is no one's change."""
    options = ("--no-merges", "--min-parents=1", "--full-history", "--no-show-signature", f"-{min(count, 2**30)}")
    log = git.run(root, "log", *options, "-z", "--format=%H %P %s", target.commit(root, "HEAD"), "--", ".")
    if not log:
        remedy = target.DEEPEN if target.is_shallow(root) else "Try again when there are two."
        raise PackError(f"there is no commit with a parent to judge. {remedy}")
    return log.split("\0")[:-1]


def _by_rule(commits: list[Judged]) -> list[dict[str, Any]]:
    rules: dict[str, dict[str, Any]] = {}
    for commit in commits:
        for rule, row in {row.rule: row for row in reversed(commit.errors + commit.findings)}.items():
            entry = rules.setdefault(rule, {"rule": rule, "stopped": 0, "warned": 0, "examples": []})
            entry["stopped" if row.level == "error" else "warned"] += 1
            entry["examples"] = [*entry["examples"], commit.example(row)][:EXAMPLES]
    return sorted(rules.values(), key=lambda entry: (-entry["stopped"], -entry["warned"], entry["rule"]))


def _by_folder(commits: list[Judged]) -> list[dict[str, Any]]:
    stopped = Counter(folder for commit in commits for folder in sorted({_folder(row.path) for row in commit.errors}))
    touched = Counter(folder for commit in commits for folder in commit.folders)
    return [
        {"folder": folder, "stopped": count, "commits": max(touched[folder], count)}
        for folder, count in stopped.most_common()
    ]


def _relaxed(rule: str, settings: Config) -> tuple[str, Config]:
    trial, (guard, _, name) = copy(settings), rule.partition("/")
    if guard == "team_rules":
        trial.team_rules = [{**own, "level": "warn"} if own["id"] == name else own for own in settings.team_rules]
        return f"team_rules: `level: warn` for {name}", trial
    trial.rule_levels = {**settings.rule_levels, rule: "warn"}
    return f"rule_levels: {{{rule}: warn}}", trial


def _unguarded(folder: str, settings: Config) -> tuple[str, Config]:
    trial = copy(settings)
    trial.unguarded_globs = [*settings.unguarded_globs, f"{folder}/**"]
    return f"unguarded_globs: {json.dumps(trial.unguarded_globs, ensure_ascii=False)}", trial


def _ill_suited(entry: dict[str, Any]) -> bool:
    """Half of all work in the folder is stopped, and it is not where the project's own code and tests live."""
    own = entry["folder"].startswith(".") or not scope.SOURCE_FOLDERS.isdisjoint(entry["folder"].split("/"))
    return bool(entry["stopped"] > 1 and entry["stopped"] * 2 >= entry["commits"] and not own)


def _answers(data: dict[str, Any], commits: list[Judged], workspace: Workspace) -> Iterator[dict[str, Any]]:
    """Each is tried on the commits that it might let through."""
    for rule in [entry["rule"] for entry in data["rules"] if entry["stopped"]][:WORST]:
        hopeful = [commit for commit in commits if commit.stopped_by == {rule}]
        yield _tried(*_relaxed(rule, workspace.config), hopeful, workspace.root)
    for folder in [entry["folder"] for entry in filter(_ill_suited, data["folders"])][:WORST]:
        hopeful = [commit for commit in commits if commit.errors and folder in commit.folders]
        yield _tried(*_unguarded(folder, workspace.config), hopeful, workspace.root)


def _tried(answer: str, settings: Config, commits: list[Judged], root: str) -> dict[str, Any]:
    return {"answer": answer, "passes": sum(commit.passes_under(Workspace(root, settings)) for commit in commits)}


def _gather(workspace: Workspace, count: int) -> dict[str, Any]:
    lines = _recent(workspace.root, count)
    commits: list[Judged] = []
    with Files(workspace.root) as files, Progress(f"Judging {len(lines)} commits") as progress:
        for line in lines:
            progress.show(len(commits) / len(lines))
            commits.append(Judged(files, workspace, line))
        stopped = [commit.id for commit in commits if commit.errors]
        data: dict[str, Any] = {
            "commits": len(commits),
            "stopped": len(stopped),
            "share": round(len(stopped) / len(commits), 4),
            "warned": sum(bool(commit.findings and not commit.errors) for commit in commits),
            "stopped_commits": stopped,
            "rules": _by_rule(commits),
            "folders": _by_folder(commits),
            "notes": [f"{commit.id[:8]}: {note}" for commit in commits for note in commit.notes],
        }
        answers = [answer for answer in _answers(data, commits, workspace) if answer["passes"]]
    return {**data, "answers": sorted(answers, key=lambda answer: -answer["passes"])}


def _tables(data: dict[str, Any]) -> list[Table]:
    rules = [[row["rule"], row["stopped"], row["warned"]] for row in data["rules"]]
    shown = [entry for entry in data["rules"] if entry["stopped"]] or data["rules"]
    examples = [
        [one["commit"][:8], f"{one['path']}:{one['line']}", one["message"]] for row in shown for one in row["examples"]
    ]
    return [
        Table("By rule", ["Rule", "Stopped", "Warned"], rules),
        Table("By folder", ["Folder", "Stopped", "Commits there"], [list(row.values()) for row in data["folders"]]),
        Table("Examples", ["Commit", "Place", "Finding"], examples),
        Table("Not judged", ["Why"], [[note] for note in data["notes"]]),
    ]


def _summary(data: dict[str, Any]) -> str:
    lead = "{stopped} of {commits} commits ({share:.1%}) would have been stopped; {warned} more, warned.".format(**data)
    answers = [text.printable(f"  {row['answer']}  # {row['passes']} fewer stopped") for row in data["answers"]]
    advice = ["\n".join(["Answers that would quiet the worst", *answers])] if answers else []
    return "\n\n".join([lead, *(table.as_text() for table in _tables(data) if table.rows), *advice])


def preview(root: str, settings: Config, args: argparse.Namespace) -> int:
    if args.commits < 1:
        raise PackError("--commits must be 1 or more.")
    data = _gather(Workspace(root, settings), args.commits)
    print(json.dumps(data, indent=2) if args.json else _summary(data))
    return 1 if data["stopped"] else 0


def run_in(args: argparse.Namespace, pack_root: str) -> int:
    return preview(target.project_root(pack_root), config.load(pack_root), args)
