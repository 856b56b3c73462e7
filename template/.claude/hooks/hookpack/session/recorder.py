"""Writes the record. Every call imports this module, so what only a run or a turn needs is imported then."""

from __future__ import annotations

import os
import time

from hookpack.system import files

from . import runners, store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hookpack.model import Action, Event, ShellRun, Spawn
    from hookpack.system.workspace import Workspace

    from .runners.run import Run
    from .trees import Tree

# In a worktree's folder.
RECORD = "record.jsonl"
HAS_RUNS = "has-runs"
IN_TURN, MAIN_AGENT = "in-turn", "main-agent"  # there from when any agent, or that one, works in it until the stop
STOPPED = "stopped.json"
# In the session's.
UNSEEN = "unseen"  # a file for each call that may have run tests, and has not reported back
SUBAGENT, ELSEWHERE = "subagent", "elsewhere"
LOGS = "logs"  # a file for each run whose output has yet to be read
READ_ONLY_AGENTS = ("explore", "plan")
GIT_REWRITES = frozenset(("checkout", "restore", "clean", "stash", "reset", "merge", "rebase", "cherry-pick", "pull"))
INTERPRETERS = ("python", "node", "ruby", "perl", "sh", "bash")
STORED = ("kind", "tool", "runner", "outcome", "variables", "required", "complete", "lists_passes")
COUNTED = ("passes", "failures", "skips", "failed", "passed", "skipped")


class Recorder:
    def __init__(self, workspace: Workspace, event: Event) -> None:
        self._workspace, self._event = workspace, event
        self._home = store.folder(workspace, event.session)
        self._trees: dict[str, Tree] = {}

    def take(self) -> None:
        """A prompt, a subagent's start, a call that was let through, or a shell call that has finished."""
        event, action = self._event, self._event.action
        if event.agent_id:  # a subagent's calls are in sight after all
            _discard(os.path.join(self._home, UNSEEN, SUBAGENT))
        if event.kind == "shell-done":
            self._finished()
            return
        for root in self._roots():
            self._enter(root)
        if event.kind == "prompt" and event.typed and _shows_green(event.text):  # from the person's own terminal
            self._note_unseen(ELSEWHERE)
        if action and action.places:
            self._changing(action)
        if action and action.shell:
            self._starting(action.shell)
        elif action and action.spawn and _may_run_tests(action.spawn):
            self._note_unseen(SUBAGENT)

    def _note_unseen(self, name: str, at: float = 0) -> None:
        store.save(os.path.join(self._home, UNSEEN, name), {"at": at or time.time()})

    def _changing(self, action: Action) -> None:
        """A log no longer holds what its run wrote, and what is running or out of sight did not see this change."""
        for place in action.places if _names(self._home, LOGS) else ():
            _discard(self._log(place.path))
        for name in _names(self._home, UNSEEN) if action.changes else ():
            path = os.path.join(self._home, UNSEEN, name)
            mark = store.load(path)
            if "at" in mark:
                del mark["at"]
                store.save(path, {"trees": self._saved_trees(), **mark, "overtaken": True})

    def _saved_trees(self) -> dict[str, Any]:
        return {root: self._tree(root).saved() for root in self._roots()}

    def _root(self, cwd: str) -> str:
        return self._workspace.root_of(os.path.realpath(cwd))

    def _folder(self, root: str) -> str:
        return store.folder(self._workspace, self._event.session, root)

    def _roots(self) -> set[str]:
        action, roots = self._event.action, {self._root(self._event.cwd) or self._workspace.root}
        roots.update(place.root for place in (action.places if action else ()))
        if action and action.shell:
            roots.update(map(self._root, {command.cwd for command in action.shell.commands} - {"", self._event.cwd}))
        return roots - {""}

    def _tree(self, root: str) -> Tree:
        if root not in self._trees:
            from . import trees

            self._trees[root] = trees.now(self._workspace, self._event, root)
        return self._trees[root]

    def _enter(self, root: str) -> None:
        """A turn begins in a worktree when an agent first works there."""
        folder = self._folder(root)
        if os.path.exists(os.path.join(folder, IN_TURN if self._event.agent_id else MAIN_AGENT)):
            return
        if not os.path.exists(os.path.join(folder, IN_TURN)):
            turn = {"turn": time.time(), "tree": self._tree(root).saved(), "theirs": self._persons_work(root)}
            store.append(os.path.join(folder, RECORD), turn)
        for flag in [IN_TURN] if self._event.agent_id else [IN_TURN, MAIN_AGENT]:
            files.append(os.path.join(folder, flag), b"")

    def _persons_work(self, root: str) -> list[str]:
        """The files that changed since the stop, unless that left a command running."""
        stop = store.load(os.path.join(self._folder(root), STOPPED))
        if stop.keys() != {"commit", "files"}:
            return []
        from .history import session
        from .trees import Comparer, Tree

        theirs = Comparer(root, self._workspace.config).changed(Tree(stop), self._tree(root))
        session.adopt(self._workspace, self._event.session, root, theirs)
        return theirs

    def _mark(self) -> str:
        return os.path.join(self._home, UNSEEN, runners.checksum(self._event.text))

    def _starting(self, shell: ShellRun) -> None:
        event, verbs = self._event, self._git_verbs()
        if verbs:
            from . import discards

            for root in self._roots():
                discards.before(self._workspace, event, root)
        if not runners.hinted(event.text):
            return
        mark: dict[str, Any] = {"at": time.time(), "call": event.call_id, "cwd": event.cwd}
        if verbs or "--fix" in event.text or _may_write_code(shell):  # the files may be others when it ends
            mark["trees"] = self._saved_trees()
        store.save(self._mark(), mark)

    def _git_verbs(self) -> frozenset[str]:
        text = self._event.text
        return GIT_REWRITES.intersection(text.replace(";", " ").split()) if "git" in text else frozenset()

    def _finished(self) -> None:
        event, mark = self._event, {}
        if runners.hinted(event.text):
            mark = store.load(self._mark())
            _discard(self._mark())
        # A client may report the folder that the command's own `cd` led to.
        cwd = str(mark.get("cwd")) if mark.get("call") == event.call_id else event.cwd
        if self._git_verbs():
            from . import discards

            for root in filter(self._is_in_turn, self._workspace.roots()):
                discards.after(self._workspace, event, root)
        if (
            mark
            or _names(self._home, LOGS)
            or self._names_a_check()
            or runners.may_run_checks(event.text, event.output)
        ):
            self._read(cwd, mark)

    def _names_a_check(self) -> bool:
        required = (check.split()[0] for check in self._workspace.config.required_checks)
        return any(program in self._event.text for program in ("gh ", "glab ", *required))

    def _is_in_turn(self, root: str) -> bool:
        return os.path.exists(os.path.join(self._folder(root), IN_TURN))

    def _log(self, log: str) -> str:
        return os.path.join(self._home, LOGS, runners.checksum(log))

    def _read(self, cwd: str, mark: dict[str, Any]) -> None:
        from hookpack.system import secrets

        from .runners.calls import Call

        event, now = self._event, time.time()
        text, output = secrets.mask(event.text), secrets.mask(event.output)
        call = Call(text, cwd, self._workspace, output, event.failed, job=event.job, running=event.running)
        for log in call.printed:
            if waiting := store.load(self._log(log)):
                settled = call.settle(waiting["pending"])
                self._store([run for run in settled if run.outcome != runners.UNKNOWN], waiting["shared"])
        runs = call.runs(self._workspace.config.required_checks)
        if call.asks_ci or ("", "tests") in {(run.root, run.kind) for run in runs}:
            self._note_unseen(ELSEWHERE, now)
        for number, run in enumerate(run for run in runs if run.root):
            shared = {"run": f"{now}-{os.getpid()}-{number}", "at": now, "agent": event.agent_id}
            self._store([run], {**shared, "tree": self._tree_of(run, mark)})

    def _tree_of(self, run: Run, mark: dict[str, Any]) -> dict[str, Any] | None:
        """The mark of its call has the trees from before any change that came after the call began."""
        if run.stashed and run.changed_after:
            return {"commit": self._tree(run.root).commit, "files": {}}
        if not run.changed_after and not mark.get("overtaken"):
            return self._tree(run.root).saved()
        if run.changed_after and run.changed_before:
            return None
        return mark.get("trees", {}).get(run.root) or self._tree(run.root).saved()

    def _store(self, runs: list[Run], shared: dict[str, Any]) -> None:
        """The runs behind one command. The first takes the place of any earlier reading of it."""
        for number, run in enumerate(runs):
            fields = {name: getattr(run, name) for name in (*STORED, *COUNTED)}
            line = {**shared, **fields, "run": shared["run"] + "+" * number, "scope": run.scope.saved()}
            store.append(os.path.join(self._folder(run.root), RECORD), line)
            files.append(os.path.join(self._folder(run.root), HAS_RUNS), b"")
            if run.log and run.outcome != runners.GREEN and not run.failed:
                store.save(self._log(run.log), {"pending": run.pending, "shared": shared})
            elif run.log:
                _discard(self._log(run.log))


def _may_write_code(shell: ShellRun) -> bool:
    later = [command.argv for command in shell.commands if command.argv[0] != "cd"][1:]
    has_script = any(argv[0].startswith(INTERPRETERS) and "-m" not in argv for argv in later)
    return has_script or any(effect.place.rel and effect.existed for effect in shell.effects)


def _shows_green(text: str) -> bool:
    lines = runners.plain_lines(text)
    if not (names := runners.signed(lines)):
        return False
    from .runners.readers import reader_of

    readings = [reader_of(name).read(lines) for name in names]
    return any(each.has_passes or each.passed for each in readings) and not any(each.red for each in readings)


def _may_run_tests(spawn: Spawn) -> bool:
    return spawn.agent_type.lower() not in READ_ONLY_AGENTS and runners.hinted(spawn.prompt)


def has_runs(workspace: Workspace, session: str, root: str) -> bool:
    folder = store.folder(workspace, session, root)
    return any(os.path.exists(os.path.join(folder, name)) for name in (HAS_RUNS, store.RUNS))


def end_turn(folder: str, tree: Tree, *, leaves_work_running: bool) -> None:
    store.append(os.path.join(folder, RECORD), {"stop": time.time()})
    store.save(os.path.join(folder, STOPPED), {} if leaves_work_running else tree.saved())
    for flag in (IN_TURN, MAIN_AGENT):
        _discard(os.path.join(folder, flag))


def forget_calls(home: str) -> None:
    """A call that has not reported back when its turn ends never will. A subagent's work counts until an edit."""
    for name in set(_names(home, UNSEEN)) - {SUBAGENT}:
        _discard(os.path.join(home, UNSEEN, name))


def _names(home: str, folder: str) -> list[str]:
    return os.listdir(os.path.join(home, folder)) if os.path.isdir(os.path.join(home, folder)) else []


def _discard(path: str) -> None:
    try:
        files.remove(path)
    except FileNotFoundError:
        return  # there was none, or a parallel hook came first
