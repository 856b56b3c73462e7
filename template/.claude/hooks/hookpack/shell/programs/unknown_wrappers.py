"""A program that is not known, but has a command among its arguments: `rtk git rm x`, `direnv exec . rm x`."""

from __future__ import annotations

from collections.abc import Container

from hookpack.model import Command
from hookpack.shell import spelling
from hookpack.shell.state import Shell
from hookpack.shell.tree import UNKNOWN

from . import CARRIED, MODULES, READERS, TAKE_TEXT

# What they are given runs on another file system.
ELSEWHERE = (
    *("ssh", "sshpass", "mosh", "docker", "docker-compose", "podman", "nerdctl", "kubectl", "oc", "vagrant", "adb"),
    *("lxc", "incus", "multipass", "limactl", "chroot", "fly", "flyctl", "heroku", "gcloud", "aws", "az", "gh"),
)
FETCHES = ("add", "install", "i")  # the names that follow are packages
VERBS = ("rm", "mv", "cp")  # also many a program's own subcommands and search terms


def start(argv: list[str], programs: Container[str]) -> int:
    """Where a command of one of the `programs` starts among the arguments; 0 if none does."""
    if argv[0] in ELSEWHERE or argv[0] in READERS or MODULES.get(argv[0]) not in (None, "wrappers", "scripts"):
        return 0
    for at, arg in enumerate(argv[1:-1], start=1):
        if arg in FETCHES:
            break
        if spelling.program(arg) in programs and _is_command(argv, at):
            return at
    return 0


def _is_command(argv: list[str], at: int) -> bool:
    before = argv[at - 1]
    if spelling.program(argv[at]) not in VERBS:
        return before not in ("--from", "--spec", "--with")  # a package to fetch
    is_value = before.startswith("-") and "=" not in before and before not in ("--", *TAKE_TEXT)
    return not is_value and not any(":" in rest for rest in argv[at:])


def settings(args: list[str]) -> dict[str, str]:
    """Wrappers take `NAME=value` as env does."""
    return {
        name: value for name, equals, value in (arg.partition("=") for arg in args) if equals and name.isidentifier()
    }


def run(shell: Shell, name: str, command: Command) -> None:
    argv = command.argv
    texts = [text for flag, text in zip(argv, argv[1:]) if flag in TAKE_TEXT and " " in text]
    at = start(argv, CARRIED)
    shell.print(UNKNOWN)
    with shell.call:
        if at:
            shell.fork().execute(argv[at:], {**command.env, **settings(argv[1:at])})
        elif texts and name not in ELSEWHERE and texts[0].partition(" ")[0] in (*CARRIED, "cd"):
            shell.fork().execute(["sh", "-c", texts[0]], command.env)
        else:
            shell.disk.lose_track(*argv[1:])
