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
    holes = [hole or "{}" for hole in options.values("-I", "-i", "--replace")]
    if "{}" in argv and command.argv[0] == "parallel":
        holes.append("{}")
    if ":::" in argv:
        argv, items = argv[: argv.index(":::")], argv[argv.index(":::") + 1 :]
    else:
        files = shell.paths(options.values("-a"))
        feed = shell.disk.read(files[0]) if files else shell.stdin()
        items = feed.splitlines() if holes or options.has("-0", "--null", "-d") else feed.split()
    if not holes and options.values("-n", "--max-args") != ["1"]:
        shell.fork().execute(argv + items, command.env)
        return
    for item in items:
        if shell.repeat():
            shell.fork().execute([arg.replace(holes[0], item) for arg in argv] if holes else [*argv, item], command.env)


def run(shell: Shell, name: str, command: Command) -> bool | None:
    args = command.argv[1:]
    if name in SHELLS:
        return _shell(shell, command)
    if name in SUBCOMMANDS and args[:1] != [SUBCOMMANDS[name]]:
        from . import unknown_wrappers

        unknown_wrappers.run(shell, name, command)
        return None
    with shell.call:
        if name in ("xargs", "parallel"):
            _xargs(shell, command)
            return None
        options = Options(args[1:] if name in SUBCOMMANDS else args, VALUED.get(name, ""), in_order=True)
        if name == "command" and options.has("-v", "-V"):
            shell.print(UNKNOWN)
            return None
        argv, env = options.operands[1:] if name == "timeout" else options.operands, dict(command.env)
        argv = [word for text in options.values("-S") if name == "env" for word in text.split()] + argv
        while argv and "=" in argv[0] and name in ("env", "sudo"):
            key, _, env[key] = argv[0].partition("=")
            argv = argv[1:]
        child = shell if name in ("command", "builtin") else shell.fork()
        for folder in options.values("--chdir", "--directory", "-C" if name == "env" else "-D"):
            child.enter(folder)
        return child.execute(argv, env)
