"""How a git command gets round git's own hooks."""

from __future__ import annotations

import os

from hookpack.shell.programs import Options
from hookpack.shell.tree import UNKNOWN
from hookpack.system.config import OFF_VALUES

from . import HOOK_NAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.shell.programs.git import Invocation

# A variable is a switch if its name says only "skip", and which hooks.
MANAGERS = {"HUSKY", "LEFTHOOK", "OVERCOMMIT", "PREK", "HK", "CAPTAINHOOK", "GITHOOKS"}
SKIPS = {"SKIP", "DISABLE", "DISABLED", "EXCLUDE", "BYPASS", "NO"}
SKIPPED = {
    *("SIMPLE", "GIT", "HOOK", "HOOKS", "PRE", "COMMIT", "PUSH", "PRECOMMIT", "PREPUSH", "MSG", "VERIFY", "ALL"),
    *("STEP", "STEPS", "TEST", "TESTS", "LINT", "STAGED", "CHECK", "CHECKS"),
}


def sets_hooks_path(git: Invocation) -> bool:
    """Pointing git at a folder of hooks, where none was set, turns them on."""
    options = Options(git.args, "-f --file --type")
    name, *value = [word for word in options.operands if word not in ("set", "unset")] or [""]
    if name.lower() != "core.hookspath":
        return False
    unsets = options.has("--unset", "--unset-all") or "unset" in options.operands
    return unsets or (bool(value) and not _holds_hooks(os.path.join(git.cwd, value[0])))


def _holds_hooks(folder: str) -> bool:
    return UNKNOWN not in folder and any(os.path.isfile(os.path.join(folder, name)) for name in HOOK_NAMES)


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


def _has_no_verify(git: Invocation) -> bool:
    options = Options(git.args, "-m -F -C -c -t -u? -S? --message --file --author" if git.name != "push" else "-o")
    spelt_out = any(len(flag) > 8 and "--no-verify".startswith(flag) for flag, _ in options.given)
    return spelt_out or (git.name in ("commit", "am") and options.has("-n"))


def skips(git: Invocation, env: dict[str, str]) -> Iterator[str]:
    if _has_no_verify(git):
        yield f"`git {git.name} --no-verify`"
    configured = git.settings + [value for name, value in env.items() if name.startswith("GIT_CONFIG")]
    if any("core.hookspath" in setting.lower() for setting in configured):
        yield "overriding core.hooksPath"
    yield from (name for name, value in env.items() if _is_switch(name, value))
