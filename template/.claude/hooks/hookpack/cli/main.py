"""Chooses the command, and turns expected failures into a message and exit status 2."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Callable

from hookpack.system import config, load
from hookpack.system.errors import PackError
from hookpack.system.workspace import Workspace

COMMANDS = {
    "doctor": "prove that the hooks are installed and work",
    "explain": "describe a guard or rule, or show the verdict on a command or payload without running or logging it",
    "check": "run the guards over a git diff",
    "preview": "judge recent commits, to see what the guards would have stopped",
    "verify": "prove a change by running old and new tests on old and new code",
    "receipt": "show what a session proves: what ran, on which code, and what needs a look",
    "emit": "record an event",
    "events": "list recorded events",
    "purge": "remove old events or guard log lines",
    "sync": "exchange events with the team through a git ref",
    "report": "show what needs a decision, and summarise guards, skills and agents",
    "share": "write a copy of the guard log with no code, paths or identifiers",
    "uninstall": "take the pack out of this repository",
}


def use_utf8() -> None:
    """Windows gives a pipe its old code page, which lacks most characters."""
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]


def _installed(root: str) -> Workspace:
    return Workspace(root, config.load(root))


def main(argv: list[str], root: str, open_project: Callable[[str], Workspace] = _installed) -> int:
    parser = argparse.ArgumentParser(
        prog="hookpack", epilog="Exit status: 0 is clean, 1 is findings, 2 is could not do it."
    )
    choices = parser.add_subparsers(dest="command_name", metavar="COMMAND", required=True)
    # Only the chosen command is imported, and only it gets a parser: argparse is slow to build them.
    chosen = argv[0] if argv and argv[0] in COMMANDS else ""
    for name in [chosen] if chosen else COMMANDS:
        subparser = choices.add_parser(name, help=COMMANDS[name], description=COMMANDS[name])
    if not chosen:
        parser.parse_args(argv)
    try:
        module = load(f"cli.{chosen}")
        module.configure(subparser)
        args = parser.parse_args(argv)
        use_utf8()
        # A command that must work when the configuration is broken takes the root alone.
        if hasattr(module, "run_in"):
            return int(module.run_in(args, root))
        return int(module.run(args, open_project(root)))
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 2
    except (PackError, OSError) as error:
        print(f"hookpack {chosen}: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
