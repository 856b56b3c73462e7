"""The repository that a session is in, and whose answers apply to it."""

from __future__ import annotations

import os

from hookpack.system import config, gitdir
from hookpack.system.errors import PackError
from hookpack.system.workspace import Workspace

from . import HERE, PLUGIN

DEFAULTS = os.path.join(HERE, "defaults")  # a project's root, as far as `config.load` needs one


class Project:
    """Its root is the nearest folder that has a pack, or else the top of the worktree."""

    def __init__(self, folder: str, checkout: gitdir.Checkout) -> None:
        self.folder = self.root = folder  # where the session started
        self._checkout = checkout
        self.fault = ""  # why its own answers do not apply
        while self.root != checkout.top and not self.has_pack:
            self.root = os.path.dirname(self.root)

    @property
    def has_pack(self) -> bool:
        return os.path.isfile(os.path.join(self.root, config.CONFIG))

    def guards_itself(self) -> bool:
        """Whether Claude Code loads the pack's own hooks, which it takes only from the folder where it starts."""
        settings = os.path.join(self.folder, ".claude", "settings.json")
        if not self.has_pack or not os.path.exists(settings):
            return False
        from hookpack.hook.clients import claude, claude_settings, wiring

        try:
            is_wired = bool(wiring.handlers(claude_settings.load(settings)))
        except (OSError, ValueError):
            return False
        # An organisation may let its plugins run, and no project's hooks.
        switches = claude_settings.switches_in_force(self.folder, claude.CLIENT)
        return is_wired and all(check.status != "fail" for check in switches)

    def open(self) -> Workspace:
        workspace = Workspace(self.root, self._answers())
        if not self.has_pack:
            workspace.home = os.path.join(self._checkout.common, "hookpack")  # nothing goes into the work tree
        return workspace

    def _answers(self) -> config.Config:
        """The pack may be of another version. It says which parts are on, and the plugin how each is run."""
        defaults = config.load(DEFAULTS)
        try:
            own = config.load(self.root) if self.has_pack else defaults
        except PackError as error:
            self.fault = str(error)
            return defaults
        if own is not defaults:
            own.guards = [defaults.guard(each.id) or each for each in own.guards if _is_shipped("guards", each.id)]
            own.extra_clients = [name for name in own.extra_clients if _is_shipped("hook/clients", f"{name}.py")]
        return own


def _is_shipped(folder: str, name: str) -> bool:
    return name in os.listdir(os.path.join(PLUGIN, config.PACK, folder))


def find(folder: str) -> Project | None:
    folder = os.path.realpath(folder)
    checkout = gitdir.find(folder)
    return Project(folder, checkout) if checkout else None
