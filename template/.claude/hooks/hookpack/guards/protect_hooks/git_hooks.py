"""Ways round git's own hooks."""

from __future__ import annotations

import os

from hookpack.shell.programs import Options
from hookpack.shell.tree import UNKNOWN
from hookpack.system.config import OFF_VALUES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.shell.programs.git import Invocation
    from hookpack.system.workspace import Place, Workspace

HOOK_NAMES = ("pre-commit", "pre-push", "commit-msg", "prepare-commit-msg", "pre-merge-commit", "pre-rebase")
HOOK_FOLDERS = (".githooks", ".husky", ".git/hooks")
# A variable is a switch if its name says only "skip", and which hooks.
MANAGERS = {"HUSKY", "LEFTHOOK", "OVERCOMMIT", "PREK", "HK", "CAPTAINHOOK", "GITHOOKS"}
SKIPS = {"SKIP", "DISABLE", "DISABLED", "EXCLUDE", "BYPASS", "NO"}
SKIPPED = {
    *("SIMPLE", "GIT", "HOOK", "HOOKS", "PRE", "COMMIT", "PUSH", "PRECOMMIT", "PREPUSH", "MSG", "VERIFY", "ALL"),
    *("STEP", "STEPS", "TEST", "TESTS", "LINT", "STAGED", "CHECK", "CHECKS"),
}


def stops_running(mode: str) -> bool:
    """Whether a chmod mode leaves the owner without the right to execute."""
    if mode.isdecimal():
        return int(mode.zfill(3)[-3]) % 2 == 0
    for clause in mode.split(","):
        rest = clause.lstrip("ugoa")
        owner = rest == clause or any(who in clause[: -len(rest) or None] for who in "ua")
        if owner and ((rest[:1] == "-" and "x" in rest) or (rest[:1] == "=" and "x" not in rest.lower())):
            return True
    return False


def is_git_hook(place: Place, workspace: Workspace) -> bool:
    shared = workspace.checkout and place.path.startswith(os.path.join(workspace.checkout.common, "hooks"))
    inside = any(f"{place.rel}/".startswith(f"{folder}/") for folder in HOOK_FOLDERS)
    return bool(shared) or inside or place.name in HOOK_NAMES


def sets_hooks_path(git: Invocation) -> bool:
    """Pointing git at a folder of hooks, where none was set, turns them on."""
    options = Options(git.args, "-f --file --type")
    operands = [word for word in options.operands if word not in ("set", "unset")]
    if not operands or operands[0].lower() != "core.hookspath":
        return False
    if options.has("--unset", "--unset-all") or "unset" in options.operands:
        return True
    folder = os.path.join(git.cwd, operands[1]) if len(operands) > 1 and UNKNOWN not in operands[1] else ""
    return len(operands) > 1 and not any(os.path.isfile(os.path.join(folder, name)) for name in HOOK_NAMES)


def settings(git: Invocation) -> list[str]:
    """As `name=value`: what the command sets, for itself or for good."""
    operands = [word for word in Options(git.args, "-f --file --type", in_order=True).operands if word != "set"]
    return git.settings + (["=".join(operands[:2])] if git.name == "config" else [])


def is_skipping_alias(setting: str) -> bool:
    name, _, value = setting.partition("=")
    words = value.split()
    return name.startswith("alias.") and ("--no-verify" in words or ("commit" in words and "-n" in words))


def _is_switch(name: str, value: str) -> bool:
    if name in MANAGERS:
        return value in ("0", "false")
    words = set(name.split("_"))
    return value not in OFF_VALUES and not SKIPS.isdisjoint(words) and words <= MANAGERS | SKIPS | SKIPPED


def skips(git: Invocation, env: dict[str, str]) -> Iterator[str]:
    options = Options(git.args, "-m -F -C -c -t -u? -S? --message --file --author" if git.name != "push" else "-o")
    spelt_out = any(len(flag) > 8 and "--no-verify".startswith(flag) for flag, _ in options.given)
    if spelt_out or (git.name in ("commit", "am") and options.has("-n")):
        yield f"`git {git.name} --no-verify`"
    configured = git.settings + [value for name, value in env.items() if name.startswith("GIT_CONFIG")]
    if any("core.hookspath" in setting.lower() for setting in configured):
        yield "overriding core.hooksPath"
    yield from (name for name, value in env.items() if _is_switch(name, value))
