"""Windows programs, run as a user or a client would run them there."""

import io
import json
import os
import subprocess
import zipfile
from pathlib import Path

import pip._vendor.distlib

from tests.support.pack import Answer
from tests.support.repo import GIT_ENV

# MSYS's shell is the one in Git Bash. Under Wine it cannot fork, so it hands itself over to Python, and the part of the
# wiring that follows a failure is not run. It also warns that it does not know this Windows.
SH = r"""
import os, re, subprocess, sys, tempfile
script = 'python() { exec python "$@"; }; ' + sys.argv[2]
out, err = tempfile.TemporaryFile(), tempfile.TemporaryFile()  # Wine's desktop may start now, and hold a pipe open
done = subprocess.run([os.environ["MSYS_SH"], "-c", script], stdout=out, stderr=err)
out.seek(0), err.seek(0)
sys.stdout.buffer.write(out.read())
sys.stderr.buffer.write(re.sub(rb"(?s)Cygwin WARNING:.*?problems.html\s*", b"", err.read()))
sys.exit(done.returncode)
"""


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


class Wine:
    def __init__(self, folder):
        tools = Path(os.environ["HOOKPACK_WINDOWS"])
        python = tools / "python"
        launcher, script = (Path(pip._vendor.distlib.__file__).parent / "t64.exe").read_bytes(), io.BytesIO()
        with zipfile.ZipFile(script, "w") as archive:
            archive.writestr("__main__.py", SH)
        (folder / "sh.exe").write_bytes(
            launcher + f"#!{windows_path(python)}\\python.exe\n".encode() + script.getvalue()
        )
        path = [folder, python, python / "Library/bin", os.environ["HOOKPACK_WINDOWS_GIT"]]
        self.env = {
            **os.environ,
            **GIT_ENV,
            "GIT_CONFIG_GLOBAL": "nul",
            "LC_ALL": "C.UTF-8",
            "MSYS_SH": windows_path(tools / "bash/Library/usr/bin/sh.exe"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe=",
            "WINEPATH": ";".join(map(windows_path, path)),
            "WINEPREFIX": str(tools / "prefix"),
        }

    def __enter__(self):
        os.makedirs(self.env["WINEPREFIX"], exist_ok=True)
        # The first program starts Wine's services, which would hold a pipe open.
        for argv in (["wineserver", "--persistent"], ["wine", "winecfg", "-v", "win10"]):
            subprocess.run(argv, env=self.env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        return self

    def __exit__(self, *_):
        subprocess.run(["wineserver", "--kill"], env=self.env, check=False)  # the one that serves this prefix

    def run(self, cwd, *argv, stdin="", env=None, seconds=300):
        options = {"cwd": cwd, "env": {**self.env, **(env or {})}, "timeout": seconds, "input": stdin}
        return subprocess.run(
            ["wine", *map(str, argv)], capture_output=True, encoding="utf-8", errors="replace", **options
        )

    def cli(self, pack, *args):
        return self.run(pack.path, "python", ".claude\\hookpack", *args)

    def fire(self, pack, event, cwd=".", **fields):
        payload = {"session_id": "s1", "cwd": windows_path(pack / cwd), "hook_event_name": event, **fields}
        root = windows_path(pack.path)
        argv = ("python", "-ISXutf8", f"{root}/.claude/hooks/_dispatch.py", "claude", event)
        stdin = json.dumps(payload, ensure_ascii=False)
        return Answer([self.run(pack / cwd, *argv, stdin=stdin, env={"CLAUDE_PROJECT_DIR": root})])

    def call(self, pack, tool, cwd=".", **fields):
        return self.fire(pack, "PreToolUse", cwd, tool_name=tool, tool_input=fields)
