"""Running git. Nothing here writes the index: optional locks are off."""

from __future__ import annotations

import os
import subprocess

from .errors import PackError


class GitError(PackError):
    """git is missing, or refused."""


class Git:
    """A git process that has been started, so that other work can overlap with it."""

    def __init__(self, cwd: str, *args: str, env: dict[str, str] | None = None) -> None:
        self._name = next((arg for arg in args if arg.replace("-", "").isalpha() and arg[0] != "-"), "")
        try:
            self._process = subprocess.Popen(
                ["git", *args],
                cwd=cwd,
                env={**os.environ, "GIT_OPTIONAL_LOCKS": "0", "LC_ALL": "C", **(env or {})},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
            )
        except (OSError, ValueError) as error:  # the second for a name that no argument can hold
            raise GitError(f"cannot run git in {cwd}: {error}") from None

    def output(self, stdin: bytes = b"") -> bytes:
        try:
            out, err = self._process.communicate(stdin)
        finally:
            self._process.kill()  # only a deadline or an interrupt leaves it running
        if self._process.returncode:
            raise GitError(f"git {self._name} failed: {err.decode('utf-8', 'replace').strip()}")
        return out


def run(cwd: str, *args: str, stdin: bytes = b"", env: dict[str, str] | None = None) -> str:
    """git's output without its last newline. Raises GitError."""
    return os.fsdecode(Git(cwd, *args, env=env).output(stdin)).removesuffix("\n")


def ask(cwd: str, *args: str) -> str:
    """As `run`, for a question to which failure means "none"."""
    try:
        return run(cwd, *args)
    except GitError:
        return ""


def commit_of(cwd: str, revision: str) -> str:
    """The commit that a user's revision names, or ""."""
    return ask(cwd, "rev-parse", "--quiet", "--verify", "--end-of-options", revision + "^{commit}")
