"""Has the commands that come before an install. Any other runs the repository's own pack."""

from __future__ import annotations

import argparse
import os
import sys
from pathlib import Path

from hookpack.cli.main import COMMANDS
from hookpack.core.errors import PackError


def _hand_over(argv: list[str]) -> int:
    for folder in (Path.cwd(), *Path.cwd().parents):
        if (folder / ".claude/hookpack").is_file():
            os.execv(sys.executable, [sys.executable, str(folder / ".claude/hookpack"), *argv])
    print(f"hookpack {argv[0]}: no pack is installed here. Run `hookpack install .` first.", file=sys.stderr)
    return 2


def main() -> int:
    argv = sys.argv[1:]
    if argv and argv[0] in COMMANDS:
        return _hand_over(argv)
    from . import install  # Copier is slow to import

    parser = argparse.ArgumentParser(prog="hookpack")
    choices = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    install.configure(choices.add_parser("install", help=install.SUMMARY, description=install.SUMMARY))
    for name, summary in COMMANDS.items():
        choices.add_parser(name, help=summary)
    args = parser.parse_args(argv)
    try:
        return install.run(args)
    except (PackError, OSError) as error:
        print(f"hookpack {args.command}: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
