"""Programs that remove, move, copy or overwrite files."""

from __future__ import annotations

import os

from hookpack.model import Command
from hookpack.shell.disk import Disk
from hookpack.shell.state import Shell
from hookpack.shell.tree import UNKNOWN

from . import Options

NOWHERE = "/dev/null"
VALUED = {
    **dict.fromkeys(("mv", "cp", "ln"), "-t -S --target-directory --suffix"),
    "install": "-t -m -o -g --target-directory",
    "rsync": "-e --exclude --include",
    "truncate": "-s -r --size",
    "touch": "-d -t -r",
    "mkdir": "-m",
    "shred": "-n -s",
    "curl": "-o --output -H -d -X -u -A -w -m",
    "wget": "-O --output-document",
}


def transfers(shell: Shell, options: Options) -> list[tuple[str, str]]:
    """Each source of cp, mv and their kin, with the path that it gets; "" where that is not known."""
    folder = options.values("-t", "--target-directory")
    *sources, last = options.operands + folder or [""]
    target = "".join(shell.paths([last])[:1]) if UNKNOWN not in last else ""
    into = target and any((folder, sources[1:], last.endswith(("/", "\\")), shell.disk.is_folder(target)))
    if into and not options.has("-T"):
        return [(path, os.path.join(target, os.path.basename(path.rstrip("/")))) for path in shell.paths(sources)]
    return [(path, target) for path in shell.paths(sources) or [NOWHERE] * len(sources)]


def move(shell: Shell, options: Options) -> None:
    for path, to in transfers(shell, options):
        if not (to and options.has("-n", "--no-clobber") and shell.disk.exists(to)):
            shell.disk.move(path, to or NOWHERE)


def copy(shell: Shell, options: Options) -> None:
    disk, keeps = shell.disk, options.has("-n", "--no-clobber")
    for path, to in transfers(shell, options):
        if to and disk.is_folder(path):
            _copy_folder(
                disk, path, os.path.dirname(to) if path.endswith("/") and disk.program == "rsync" else to, options
            )
        elif to and not (keeps and disk.exists(to)):
            disk.write(to, disk.read(path), source=path)
        if options.has("--remove-source-files"):
            disk.remove(path)


def _copy_folder(disk: Disk, path: str, to: str, options: Options) -> None:
    """Only what is overwritten or deleted matters, so this walks the target, which is in the project."""
    for old in disk.files(to):
        copied = disk.exists(os.path.join(path, os.path.relpath(old, to)))
        if copied and not options.has("-n", "--no-clobber"):
            disk.write(old)
        elif not copied and options.has("--delete"):
            disk.remove(old)
    disk.make_folder(to)


def _link(shell: Shell, options: Options) -> None:
    for _, to in transfers(shell, options):
        if to and (options.has("-f", "--force") or not shell.disk.exists(to)):
            shell.disk.write(to)


def _remove(shell: Shell, options: Options) -> None:
    deep = shell.disk.program not in ("rm", "unlink") or options.has("-r", "-R", "--recursive")
    for path in shell.paths(options.operands):
        if deep or not shell.disk.is_folder(path) or os.path.islink(path):
            shell.disk.remove(path)


def _tee(shell: Shell, options: Options) -> None:
    for path in shell.paths(options.operands):
        text = shell.stdin() + ("" if shell.streams_exactly() else UNKNOWN)
        shell.disk.write(path, text, append=options.has("-a", "--append"))
    shell.stdout.append(shell.stdin)


def _create(shell: Shell, options: Options) -> None:
    for path in shell.paths(options.operands):
        if shell.disk.program == "mkdir":
            shell.disk.make_folder(path)
        elif not shell.disk.exists(path):
            shell.disk.write(path, "")


def _mktemp(shell: Shell, options: Options) -> None:
    path = f"/tmp/tmp.hookpack{len(shell.call.run.commands)}"
    if options.has("-d"):
        shell.disk.make_folder(path)
    shell.print(path + "\n")


def _overwrite(shell: Shell, options: Options) -> None:
    named = {
        "dd": [operand[3:] for operand in options.operands if operand.startswith("of=")],
        "curl": options.values("-o", "--output"),
        "wget": options.values("-O", "--output-document"),
    }
    for path in shell.paths([name for name in named.get(shell.disk.program, options.operands) if name != "-"]):
        shell.disk.write(path)
    shell.print(UNKNOWN)


PROGRAMS = {
    **dict.fromkeys(("rm", "unlink", "shred", "trash", "trash-put", "rimraf", "del-cli"), _remove),
    **dict.fromkeys(("cp", "install", "rsync"), copy),
} | {"mv": move, "ln": _link, "tee": _tee, "sponge": _tee, "mkdir": _create, "touch": _create, "mktemp": _mktemp}


def run(shell: Shell, name: str, command: Command) -> None:
    options = Options(command.argv[1:], VALUED.get(name, ""))
    if name == "chmod":  # a mode such as `-x` reads as an option
        mode, *names = [arg for arg in command.argv[1:] if arg not in ("-R", "-v", "-f", "-c", "--")] or [""]
        for path in shell.paths(names):
            shell.disk.chmod(path, mode)
    elif not (options.has("--help", "--version") or (name == "rsync" and options.has("-n", "--dry-run"))):
        PROGRAMS.get(name, _overwrite)(shell, options)
