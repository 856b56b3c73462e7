"""Runs the test command in a copy of the project, each time with some files replaced."""

from __future__ import annotations

import errno
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from hookpack.system import text
from hookpack.system.errors import PackError

from . import cleanup
from .environment import Environment
from .mirror import Content, Mirror
from .outcome import Outcome

ECHO_SECONDS = 0.02
LEAST_FREE_BYTES = 2**20
NO_SPACE = os.strerror(errno.ENOSPC)
NO_CODE = b")]} hookpack verify broke this file, to see whether the tests load it {[(\n"


class Scratch:
    """`command` is a list of words to run in the current folder, or a line for the shell to run at the root."""

    def __init__(self, root: str, command: list[str] | str, folder: str, running: IO[bytes]) -> None:
        self.folder, self._running = folder, running
        self.mirror = Mirror(root, os.path.join(folder, "copy", os.path.basename(root)))
        environment = Environment(self.mirror, folder)
        self._variables, self._command, self._cwd = (
            environment.variables,
            environment.command(command),
            self.mirror.copy,
        )
        if not isinstance(command, str) and Path.cwd().is_relative_to(root):
            self._cwd = str(self._cwd / Path.cwd().relative_to(root))

    def run(self, files: Mapping[str, Content], title: str = "", limit: float = float("inf")) -> Outcome:
        """A run with a title shows its output. Any other matters only up to its first failure."""
        self.mirror.arrange(files)
        if title:
            print(f"== {title}", file=sys.stderr, flush=True)
        options = "--continue-on-collection-errors" if title else "--exitfirst"
        variables = {**self._variables, "PYTEST_ADDOPTS": f"{options} {self._variables.get('PYTEST_ADDOPTS', '')}"}
        log, start = Path(self.folder, "output"), time.monotonic()
        with log.open("wb") as output, log.open("rb") as echo, self._started(variables, output) as process:
            while process.returncode is None and time.monotonic() - start < limit:
                try:
                    process.wait(ECHO_SECONDS)
                except subprocess.TimeoutExpired:
                    continue
                finally:
                    sys.stderr.buffer.write(echo.read() if title else b"")
                    sys.stderr.flush()
            status, seconds = process.returncode, time.monotonic() - start
        printed = text.decode(log.read_bytes())
        if status and (NO_SPACE in printed or shutil.disk_usage(log).free < LEAST_FREE_BYTES):
            raise OSError(NO_SPACE)
        return Outcome(status, seconds, printed, self._cwd, self.mirror.copy)

    def loads(self, paths: list[str]) -> bool:
        """Whether the tests load any of these from the copy: they then fail once it is no code at all."""
        return bool(paths) and not self.run(dict.fromkeys(paths, NO_CODE)).green

    @contextmanager
    def _started(self, variables: dict[str, str], output: IO[bytes]) -> Iterator[subprocess.Popen[bytes]]:
        try:
            process = subprocess.Popen(
                self._command,
                shell=isinstance(self._command, str),
                cwd=self._cwd,
                env=variables,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        except OSError as error:
            raise PackError(f"cannot run {self._command[0]}: {error.strerror}") from None
        try:
            self._running.write(b"%d\n" % process.pid)
            yield process
        finally:
            cleanup.kill_group(process.pid)
            process.wait()
            self._running.write(b"0\n")


@contextmanager
def opened(root: str, command: list[str] | str) -> Iterator[Scratch]:
    pipe, script = subprocess.PIPE, [sys.executable, "-IS", cleanup.__file__]
    apart = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)  # from Ctrl-C, as a session is elsewhere
    with subprocess.Popen(script, 0, stdin=pipe, stdout=pipe, start_new_session=True, creationflags=apart) as owner:
        assert owner.stdin
        assert owner.stdout
        folder = os.fsdecode(owner.stdout.readline()).rstrip("\n")
        if not folder:
            raise PackError("cannot make a temporary folder. Set TMPDIR to one with room.")
        try:
            yield Scratch(root, command, folder, owner.stdin)
        except (OSError, PackError) as error:
            if NO_SPACE not in str(error):  # git and `copytree` give it only in words
                raise
            raise PackError(f"the disk of {os.path.dirname(folder)} is full. Make room, or set TMPDIR.") from None
        finally:
            owner.communicate()
