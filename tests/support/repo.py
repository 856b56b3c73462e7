"""Scratch git repositories."""

import os
import subprocess
from pathlib import Path

GIT_ENV = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_AUTHOR_NAME": "test",
    "GIT_AUTHOR_EMAIL": "test@example.invalid",
    "GIT_COMMITTER_NAME": "test",
    "GIT_COMMITTER_EMAIL": "test@example.invalid",
}


class Repo:
    def __init__(self, path):
        self.path = Path(path).resolve()

    def __truediv__(self, name):
        return self.path / name

    def init(self):
        self.path.mkdir(parents=True, exist_ok=True)
        self.git("init", "-q", "-b", "main", "--template=")
        return self

    def run(self, *argv, cwd=".", env=None, **options):
        return subprocess.run(
            [str(word) for word in argv],
            cwd=self.path / cwd,
            env={**os.environ, **GIT_ENV, **(env or {})},
            capture_output=True,
            encoding="utf-8",
            **options,
        )

    def git(self, *args):
        done = self.run("git", *args)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def sh(self, script):
        done = self.run("bash", "-ec", script)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def read(self, name):
        return (self.path / name).read_text(encoding="utf-8")

    def write(self, files):
        """Write {name: text or bytes}; None removes the file."""
        for name, content in files.items():
            path = self.path / name
            if content is None:
                path.unlink()
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return self

    def commit(self, files=None, message="Change"):
        self.write(files or {})
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", message)
        return self.git("rev-parse", "HEAD")
