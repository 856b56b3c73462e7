"""git's hooks are skipped, disabled or removed.

They are the team's own checks before a commit or a push. A request of the person's lifts this for one command only.
"""

from __future__ import annotations

import os

from hookpack.guards.protect_hooks import HOOK_MANAGERS, HOOK_NAMES, RUN_HOOKS
from hookpack.model import Finding
from hookpack.model.examples import Example
from hookpack.model.excuses import USER_ASKED_NO_VERIFY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.guards.protect_hooks.reach import Reach
    from hookpack.system.gitdir import Checkout
    from hookpack.system.workspace import Place

ID = "protect_hooks/git-hooks"
SEVERITY = "block"
EXCUSED_BY = (USER_ASKED_NO_VERIFY,)
FAILS = [Example(command="git commit --no-verify -m 'Round fees'")]
PASSES = [Example(command="git commit -m 'Explain --no-verify'")]
FOLDERS = (".githooks", ".husky", ".git/hooks")
LEFTHOOK = ("lefthook.yml", "lefthook.yaml", ".lefthook.yml")
SETTINGS = (".pre-commit-config.yaml", "prek.toml", "hk.pkl", ".overcommit.yml", *LEFTHOOK)
# Programs that commit through git, and the flag with which each skips its hooks.
COMMITTERS = {"gt": "--no-verify", **dict.fromkeys(("npm", "pnpm", "yarn", "lerna"), "--no-commit-hooks")}


def check(reach: Reach) -> Iterator[Finding]:
    for way in dict.fromkeys(_skips(reach)):
        yield Finding(ID, "", 0, f"{way} skips git's hooks")
    for path, fault in dict.fromkeys([*_lasting_commands(reach), *_lasting_effects(reach)]):
        finding = Finding(ID, path, 0, fault)
        finding.excusable = False
        yield finding


def _skips(reach: Reach) -> Iterator[str]:
    for git, env in reach.git:
        from hookpack.guards.protect_hooks import git_commands

        yield from git_commands.skips(git, env) if git.name in RUN_HOOKS else ()
    for program, *args in (command.argv for command in reach.started):
        if COMMITTERS.get(program) in args:
            yield f"`{program} {COMMITTERS[program]}`"


def _lasting_commands(reach: Reach) -> Iterator[tuple[str, str]]:
    for git, _ in reach.git:
        from hookpack.guards.protect_hooks import git_commands

        if any(map(git_commands.is_skipping_alias, git_commands.settings(git))):
            yield "", "an alias that passes `--no-verify` gets round git's hooks"
        elif git.name == "config" and git_commands.sets_hooks_path(git):
            yield "", "changing core.hooksPath switches git's hooks off"
    for program, *args in (command.argv for command in reach.started):
        if program in HOOK_MANAGERS and args[:1] in (["uninstall"], ["--uninstall"]):
            yield "", f"`{program} {args[0]}` removes git's hooks"


def _lasting_effects(reach: Reach) -> Iterator[tuple[str, str]]:
    for effect in reach.altered():
        place, removes = effect.place, effect.kind != "write" and effect.existed
        if removes and place.rel.partition("/")[0] in FOLDERS + SETTINGS and os.path.lexists(place.path):
            yield place.shown, f"`{effect.program}` removes a git hook"
    for place in reach.disabled():
        if _is_hook(place, reach.workspace.checkout):
            yield place.shown, "takes the right to run from a hook"


def _is_hook(place: Place, checkout: Checkout | None) -> bool:
    shared = checkout and place.path.startswith(os.path.join(checkout.common, "hooks"))
    return bool(shared) or place.name in HOOK_NAMES or any(f"{place.rel}/".startswith(f"{name}/") for name in FOLDERS)
