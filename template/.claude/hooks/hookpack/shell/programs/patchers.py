"""Programs that apply a patch."""

from __future__ import annotations

from hookpack.model import Command
from hookpack.shell.results import diffs
from hookpack.shell.state import Shell
from hookpack.shell.tree import UNKNOWN

from . import Options
from .printers import read_all

ONLY_LOOKS = ("--dry-run", "--check", "--stat", "--numstat", "--summary", "--cached", "-o", "--help", "--version")


def _results(shell: Shell, options: Options, files: list[str], strip: int, target: list[str]) -> dict[str, str | None]:
    """Each file's text once the diff in `files` is applied; None for one that it removes."""
    diff, disk = read_all(shell, files), shell.disk
    strip = next((int(level) for level in options.values("-p") if level.isdecimal() and len(level) < 4), strip)
    results: dict[str, str | None] = {}
    exact = not any((UNKNOWN in diff, shell.call.misled, len(diff) > 2**18))
    for section in diffs.sections(diff, reverse=options.has("-R", "--reverse"), exact=exact):
        for path in shell.paths(target or [section.name(strip)]):
            if diffs.NO_FILE in (section.old, section.new) or disk.exists(path):
                results[path] = section.apply(results.get(path) or disk.read(path))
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
    options = Options(command.argv[1:], "-p -i -d -o -F -r --input --directory")
    here = shell.fork(*options.values("-d", "--directory"))
    if not options.has(*ONLY_LOOKS):
        target, files = options.operands[:1], options.values("-i", "--input") or options.operands[1:2]
        unread = dict.fromkeys(filter(shell.disk.exists, here.paths(target)), UNKNOWN)
        _store(here, {**unread, **_results(here, options, files, 0, target)})
