"""Programs that apply a patch."""

from __future__ import annotations

from hookpack.model import Command
from hookpack.shell.state import Shell
from hookpack.shell.tree import UNKNOWN

from . import Options

ONLY_LOOKS = ("--dry-run", "--check", "--stat", "--numstat", "--summary", "--cached", "-o", "--help", "--version")


def _results(shell: Shell, options: Options, files: list[str], strip: int, target: list[str]) -> dict[str, str | None]:
    """Each file's text once the diff in `files` is applied; None for one that it removes."""
    from hookpack.shell.results import diffs

    from .printers import read_all

    diff, reverse, disk = read_all(shell, files), options.has("-R", "--reverse"), shell.disk
    strip = next((int(level) for level in options.values("-p") if level.isdecimal() and len(level) < 4), strip)
    sure = UNKNOWN not in diff and not shell.call.misled and len(diff) < 2**18
    results: dict[str, str | None] = {}
    for section in diffs.sections(diff):
        old, new = (section.new, section.old) if reverse else (section.old, section.new)
        name = "/".join((new if old == diffs.NO_FILE else old).split("/")[strip:])
        for path in shell.paths(target or [name]):
            text = "" if old == diffs.NO_FILE else results.get(path) or disk.read(path)
            if new == diffs.NO_FILE:
                results[path] = None
            elif old == diffs.NO_FILE or disk.exists(path):
                results[path] = section.apply(text, reverse=reverse) if sure and UNKNOWN not in text else UNKNOWN
    return results


def _store(shell: Shell, results: dict[str, str | None]) -> None:
    for path, text in results.items():
        if text is None:
            shell.disk.remove(path)
        else:
            shell.disk.write(path, text)


def git_apply(shell: Shell, args: list[str]) -> None:
    """What cannot be worked out is left to the audit, as git's other ways to change files are."""
    options = Options(args, "-p -C")
    if not options.has(*ONLY_LOOKS, "--directory", "--include", "--exclude"):
        results = _results(shell, options, options.operands, 1, [])
        _store(shell, {path: text for path, text in results.items() if UNKNOWN not in (text or "")})


def run(shell: Shell, name: str, command: Command) -> None:
    if name != "patch":
        from hookpack.code.edits import patches

        text = command.argv[1] if len(command.argv) > 1 else shell.stdin()
        if shell.cwd:
            shell.call.run.changes += patches.changes(text, shell.cwd, shell.disk.workspace)
        return
    options, here = Options(command.argv[1:], "-p -i -d -o -F -r --input --directory"), shell.fork()
    for folder in options.values("-d", "--directory"):
        here.enter(folder)
    if not options.has(*ONLY_LOOKS):
        target, files = options.operands[:1], options.values("-i", "--input") or options.operands[1:2]
        unread = dict.fromkeys(filter(shell.disk.exists, here.paths(target)), UNKNOWN)
        _store(here, {**unread, **_results(here, options, files, 0, target)})
