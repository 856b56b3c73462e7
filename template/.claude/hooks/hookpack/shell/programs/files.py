"""Programs that remove, move, copy or overwrite files."""

from __future__ import annotations

import os

from hookpack.model import Command
from hookpack.shell.state import Shell
from hookpack.shell.tree import UNKNOWN

from . import Options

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
    """Each source of cp, mv and their kin, with the path that it gets."""
    folder = options.values("-t", "--target-directory")
    *sources, last = options.operands + folder or [""]
    target = "".join(shell.paths([last])[:1]) if UNKNOWN not in last else ""
    into = (
        bool(folder)
        or len(sources) > 1
        or last.endswith(("/", "\\"))
        or (bool(target) and shell.disk.is_folder(target))
    )
    pairs = []
    for source in sources:
        for path in shell.paths([source]) or ["/dev/null"]:
            name = os.path.basename(path.rstrip("/")) if path != "/dev/null" else UNKNOWN
            pairs.append((path, os.path.join(target, name) if into and target and not options.has("-T") else target))
    return [(path, "" if UNKNOWN in to else to) for path, to in pairs]


def move(shell: Shell, options: Options) -> None:
    for path, to in transfers(shell, options):
        if not (to and options.has("-n", "--no-clobber") and shell.disk.exists(to)):
            shell.disk.move(path, to or "/dev/null")


def copy(shell: Shell, name: str, options: Options) -> None:
    disk = shell.disk
    keeps = not options.has("-f", "--force") if name == "ln" else options.has("-n", "--no-clobber")
    for path, to in transfers(shell, options):
        if name == "rsync" and path.endswith("/"):
            to = os.path.dirname(to)
        if to and name != "ln" and disk.is_folder(path):
            # Only what is overwritten, or deleted, matters: so walk the target, which is in the project.
            for old in disk.files(to):
                copied = disk.exists(os.path.join(path, os.path.relpath(old, to)))
                if copied and not keeps:
                    disk.write(old)
                elif not copied and options.has("--delete"):
                    disk.remove(old)
            disk.make_folder(to)
        elif to and not (keeps and disk.exists(to)):
            disk.write(to, UNKNOWN if name == "ln" else disk.read(path), source="" if name == "ln" else path)


def _remove(shell: Shell, name: str, options: Options) -> None:
    deep = name not in ("rm", "unlink") or options.has("-r", "-R", "--recursive")
    for path in shell.paths(options.operands):
        if deep or not shell.disk.is_folder(path) or os.path.islink(path):
            shell.disk.remove(path)


def _written(name: str, args: list[str], options: Options) -> list[str]:
    if name == "dd":
        return [arg[3:] for arg in args if arg.startswith("of=")]
    if name in ("curl", "wget"):
        return [value for value in options.values(*VALUED[name].split()[:2]) if value != "-"]
    return options.operands


def _write(shell: Shell, name: str, args: list[str], options: Options) -> None:
    disk = shell.disk
    for path in shell.paths(_written(name, args, options)):
        if name == "mkdir":
            disk.make_folder(path)
        elif name in ("tee", "sponge"):
            kept = disk.read_to_edit(path) if options.has("-a", "--append") and disk.exists(path) else ""
            disk.write(path, kept + shell.stdin() + ("" if shell.streams_exactly() else UNKNOWN))
        elif name != "touch" or not disk.exists(path):
            disk.write(path, "" if name == "touch" else UNKNOWN)
    if name in ("tee", "dd", "curl", "wget"):
        shell.stdout.append(shell.stdin if name == "tee" else lambda: UNKNOWN)


def run(shell: Shell, name: str, command: Command) -> None:
    args, disk = command.argv[1:], shell.disk
    options = Options(args, VALUED.get(name, ""))
    if options.has("--help", "--version") or (name == "rsync" and options.has("-n", "--dry-run")):
        return
    if name in ("rm", "unlink", "shred", "trash", "trash-put", "rimraf", "del-cli"):
        _remove(shell, name, options)
    elif name == "mv":
        move(shell, options)
    elif name in ("cp", "install", "ln", "rsync"):
        copy(shell, name, options)
        for path in shell.paths(options.operands[:-1]) if options.has("--remove-source-files") else ():
            disk.remove(path)
    elif name == "chmod":
        mode, *names = [arg for arg in args if arg not in ("-R", "-v", "-f", "-c", "--")] or [""]
        for path in shell.paths(names):
            disk.chmod(path, mode)
    else:
        _write(shell, name, args, options)
