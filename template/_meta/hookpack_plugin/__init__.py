"""The Claude Code plugin. It runs the template's own code, and of a repository it reads only settings and answers."""

from __future__ import annotations

import os

HERE = os.path.dirname(os.path.abspath(__file__))
PLUGIN = os.path.dirname(os.path.dirname(HERE))
BROKEN = "the hookpack plugin is broken ({}). The user can install it again, or disable it, under /plugin."


def rescue(function: str, *_: object) -> object:
    """The template has no record of its files, so of the pack's aids only this one applies."""
    if function != "remove_torn_bytecode":
        return ""
    import runpy

    return runpy.run_path(f"{PLUGIN}/.claude/hooks/hookpack/cli/doctor/rescue.py")[function](PLUGIN)


def answer(event: str) -> None:
    try:
        from . import hook

        hook.run(event)
    except Exception as error:
        from _dispatch import give_up  # the pack's

        again = " It has mended its bytecode: try again." if rescue("remove_torn_bytecode") else ""
        give_up(BROKEN.format(f"{type(error).__name__}: {error}") + again, event == "PreToolUse", ["claude", event])
