"""Has the commands that come before an install. Any other runs the repository's own pack."""

from __future__ import annotations

import argparse
import subprocess
import sys
from pathlib import Path

from hookpack.cli.main import COMMANDS, use_utf8
from hookpack.cli.main import main as run_command
from hookpack.system.errors import PackError

PROGRAM = ".claude/hookpack"


def _hand_over(argv: list[str], installed: Path | None) -> int:
    if not installed:
        raise PackError("no pack is installed here. Run `hookpack install .` first.")
    return subprocess.call([sys.executable, installed / PROGRAM, *argv])  # on Windows, exec would not wait


def _installed() -> Path | None:
    return next((folder for folder in (Path.cwd(), *Path.cwd().parents) if (folder / PROGRAM).is_file()), None)


def _run(argv: list[str]) -> int:
    installed = _installed()
    if installed and set(argv) - {"--json"} == {"doctor", "--upstream"}:
        from . import upstream

        return upstream.run(installed, as_json="--json" in argv)
    named = [folder for folder in argv[1:] if Path(folder, PROGRAM).is_file()]
    if argv[:1] == ["report"] and named:  # this package reads them all
        return run_command(argv, named[0])
    if argv and argv[0] in COMMANDS and argv[0] != "preview":
        return _hand_over(argv, installed)
    return _with_copier(argv, installed)


def _with_copier(argv: list[str], installed: Path | None) -> int:
    from . import install, preview  # Copier is slow to import

    parser = argparse.ArgumentParser(prog="hookpack")
    choices = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    install.configure(choices.add_parser("install", help=install.SUMMARY, description=install.SUMMARY))
    others = {name: choices.add_parser(name, help=summary, description=summary) for name, summary in COMMANDS.items()}
    preview.configure(others["preview"])
    args = parser.parse_args(argv)
    if args.command == "install":
        return install.run(args)
    return preview.run(args, installed) if args.folder or args.data or not installed else _hand_over(argv, installed)


def main() -> int:
    use_utf8()
    try:
        return _run(sys.argv[1:])
    except (PackError, OSError) as error:
        print(f"hookpack {sys.argv[1]}: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
