"""What an action reaches of the pack's files, the clients' settings and the programs that manage hooks."""

from __future__ import annotations

import os

from hookpack.model import Command
from hookpack.system.config import CONFIG, PACK, PROVENANCE

from . import HOOK_MANAGERS, INSTALLERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.model import Action, Change, Effect
    from hookpack.model.clients import Client
    from hookpack.shell.programs import Options
    from hookpack.shell.programs.git import Invocation
    from hookpack.system.workspace import Place

DISPATCHER = "_dispatch.py"
LAUNCHERS = ("hookpack/run.sh", "hookpack_plugin/run.sh")
FILES = (
    PACK,
    PROVENANCE,
    ".claude/hookpack",
    f".claude/hooks/{DISPATCHER}",
    ".claude/rules/hookpack.md",
    ".github/workflows/hookpack.yml",
)


class Reach:
    def __init__(self, action: Action, changes: list[Change], effects: list[Effect], commands: list[Command]) -> None:
        self.action, self.workspace, self.config = action, action.workspace, action.workspace.config
        written = {effect.place.path for effect in effects if effect.kind == "write"}
        self.changes = [change for change in changes if change.place.path not in written]
        self.effects = effects
        self.commands = [command for command in commands if command.argv[0] != "git"]
        self.git = list(self._git(commands))
        programs = (*INSTALLERS, *HOOK_MANAGERS, *action.clients.names(self.config))
        self.started = [_unwrapped(command, programs) for command in self.commands]

    def _git(self, commands: list[Command]) -> Iterator[tuple[Invocation, dict[str, str]]]:
        """Those that bear on this project, each with its variables."""
        for command in [command for command in commands if command.argv[0] == "git"]:
            from hookpack.shell.programs.git import Invocation

            git = Invocation(command)
            everywhere = git.name == "config" and any(scope in git.args for scope in ("--global", "--system"))
            if everywhere or not git.cwd or self.workspace.root_of(os.path.realpath(git.cwd)):
                yield git, command.env

    def altered(self) -> list[Effect]:
        """The effects that write, move or remove something."""
        return [effect for effect in self.effects if effect.kind != "chmod"]

    def disabled(self) -> list[Place]:
        """What loses the right to run."""
        return [effect.place for effect in self.effects if effect.kind == "chmod" and _stops_running(effect.text or "")]

    def _files(self, place: Place) -> list[str]:
        return [*FILES, *(name for client in self.action.clients.near(place, self.config) for name in client.files)]

    def is_pack(self, place: Place) -> bool:
        names = (*self._files(place), self.config.answers_file)
        if any(f"{rel}/".startswith(f"{name}/") for rel in (place.rel, place.alias) for name in names):
            return True
        if not place.rel.startswith(".") or "/" not in place.rel or self.reader(place):
            return False
        from . import updates

        return place.rel in updates.recorded(place.root)

    def reader(self, place: Place) -> Client | None:
        """The client whose settings these are."""
        return next((one for one in self.action.clients.near(place, self.config) if one.is_settings(place)), None)

    def held_by(self, folder: Place) -> list[str]:
        """The pack's files and the settings that belong below the folder."""
        settings = [name for client in self.action.clients.near(folder, self.config) for name in client.settings]
        return [
            name for name in self._files(folder) + settings if folder.rel == "." or name.startswith(f"{folder.rel}/")
        ]

    def place_of(self, change: Change) -> Place:
        """A move counts where it starts, if that is a file of the pack or a client's settings."""
        return change.source if self.is_pack(change.source) or self.reader(change.source) else change.place

    def is_update(self, change: Change) -> bool:
        """Whether Copier rendered it."""
        from . import updates

        recorded = self.action.origin != "call" and any(other.place.rel == PROVENANCE for other in self.changes)
        return recorded and updates.is_update(change, self.action.changes)

    def weaker_answers(self) -> Iterator[str]:
        """How an update by Copier makes the pack guard less."""
        for change in self.changes:
            if change.place.rel == CONFIG and self.is_update(change):
                from . import updates

                yield from updates.weaker_answers(change)

    def clients_started(self) -> list[Command]:
        return [command for command in self.started if command.argv[0] in self.action.clients.names(self.config)]

    def installer_runs(self) -> Iterator[Options]:
        """The options of each use of Copier or the pack's own command that would change something."""
        for command in self.started:
            from hookpack.shell.programs import Options

            options = Options(command.argv[1:], "-d -a -r --data --data-file --answers-file --vcs-ref")
            if command.argv[0] in INSTALLERS and not options.has("-h", "--help", "--dry-run", "--pretend"):
                yield options

    def forged_events(self) -> Iterator[str]:
        """The events that a command feeds to the pack. Each is named after the client, or else in the payload."""
        for command in self.commands:
            from hookpack.shell import programs, spelling

            argv, names = command.argv, [spelling.program(arg) for arg in command.argv]
            script = argv[1:2] if argv[0] in (".", "source", "sh", "bash", "dash", "zsh") else []
            if "".join(script).endswith(LAUNCHERS):
                yield "".join(argv[-1:])  # the wiring sets the event beforehand, so any use counts
            if DISPATCHER not in names:
                continue
            at = names.index(DISPATCHER)
            if not at or programs.MODULES.get(programs.family(argv[0])) == "scripts" or argv[at - 1] == "run":
                yield from argv[at + 2 : at + 3] or command.stdin().partition("hook_event_name")[2].split('"')[2:3]


def _stops_running(mode: str) -> bool:
    """Whether a chmod mode leaves the owner without the right to execute."""
    if mode.isdecimal():
        return int(mode.zfill(3)[-3]) % 2 == 0
    for clause in mode.split(","):
        rest = clause.lstrip("ugoa")
        owner = rest == clause or any(who in clause[: -len(rest) or None] for who in "ua")
        if owner and ((rest[:1] == "-" and "x" in rest) or (rest[:1] == "=" and "x" not in rest.lower())):
            return True
    return False


def _unwrapped(command: Command, programs: tuple[str, ...]) -> Command:
    """The command that it has for arguments, as in `uvx copier update` or `python .claude/hookpack`; else itself."""
    from hookpack.shell import spelling
    from hookpack.shell.programs import unknown_wrappers

    argv = command.argv
    names = [argv[0], *(arg.partition("@")[0] for arg in argv[1:])]
    at = 0 if argv[0] in programs else unknown_wrappers.start(names, programs)
    env = {**command.env, **unknown_wrappers.settings(argv[1:at])}
    inner = Command([spelling.program(names[at]), *argv[at + 1 :]], command.cwd, env, command.line)
    inner.stdin = command.stdin
    return inner
