"""Programs that run another command."""

from __future__ import annotations

from hookpack.model import Command
from hookpack.shell.state import Shell
from hookpack.shell.tree import UNKNOWN

from . import Options

SHELLS = ("sh", "bash", "zsh", "dash", "ksh")
VALUED = {
    "sudo": "-u -g -h -p -C -D --user --group --chdir",
    "doas": "-u",
    "env": "-u -C -S --unset --chdir",
    "exec": "-a",
    "nice": "-n",
    "ionice": "-c -n",
    "time": "-f -o",
    "timeout": "-s -k --signal --kill-after",
    "stdbuf": "-i -o -e",
    "watch": "-n",
    "npx": "-p --package",
    "uv": "-p --python --with --group --extra --project --directory",
}
SUBCOMMANDS = {"uv": "run", "poetry": "run", "pipenv": "run", "pnpm": "exec", "yarn": "exec"}


def _shell(shell: Shell, command: Command) -> bool | None:
    options = Options(command.argv[1:], "-o -O", in_order=True)
    child = shell.fork()
    child.exported = command.env
    child.variables.update({name: [value] for name, value in command.env.items()})
    if options.has("-c") and options.operands:
        child.variables.update({"0": options.operands[1:2] or [""], "@": options.operands[2:]})
        return child.source(options.operands[0])
    if not options.has("-n") and (not options.operands or options.has("-s") or options.operands[0] == "-"):
        child.variables["@"], child.stdin = options.operands, lambda: UNKNOWN
        return child.source(shell.stdin())
    if not options.has("-n"):
        from . import untracked_scripts

        untracked_scripts.follow(child, options.operands)
    return None


def _xargs(shell: Shell, command: Command) -> None:
    valued = "-I -i? -n -P -j -L -d -E -s -a --max-args --max-procs --delimiter"
    options = Options(command.argv[1:], valued, in_order=True)
    argv = options.operands or ["echo"]
    hole = "".join(options.values("-I", "-i", "--replace")[:1]) or "{}"
    fills = any(hole in arg for arg in argv)
    if ":::" in argv:
        argv, items = argv[: argv.index(":::")], argv[argv.index(":::") + 1 :]
    else:
        items = shell.stdin().splitlines() if fills or options.has("-0", "--null", "-d") else shell.stdin().split()
    if fills or options.values("-n", "--max-args") == ["1"]:
        shell.for_each(items, argv if fills else [*argv, hole], hole, command.env)
    else:
        shell.fork().execute(argv + items, command.env)


def _wrapped(shell: Shell, name: str, command: Command) -> bool | None:
    options = Options(command.argv[2 if name in SUBCOMMANDS else 1 :], VALUED.get(name, ""), in_order=True)
    if name == "command" and options.has("-v", "-V"):
        shell.print(UNKNOWN)
        return None
    argv, env = " ".join(options.values("-S")).split() + options.operands[name == "timeout" :], dict(command.env)
    while argv and "=" in argv[0] and name in ("env", "sudo"):
        key, _, env[key] = argv.pop(0).partition("=")
    folders = options.values("--chdir", "--directory", "-C" if name == "env" else "-D")
    return (shell if name in ("command", "builtin") else shell.fork(*folders)).execute(argv, env)


def run(shell: Shell, name: str, command: Command) -> bool | None:
    if name in SHELLS:
        return _shell(shell, command)
    with shell.call:
        if name in ("xargs", "parallel"):
            _xargs(shell, command)
        elif name in SUBCOMMANDS and command.argv[1:2] != [SUBCOMMANDS[name]]:
            from . import unknown_wrappers

            unknown_wrappers.run(shell, name, command)
        else:
            return _wrapped(shell, name, command)
    return None
