"""The variables and words of a test command, turned from the project to its copy."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
from pathlib import Path

from . import redirect_imports
from .mirror import Mirror, is_environment, overlay

ACTIVE = ("VIRTUAL_ENV", "UV_PROJECT_ENVIRONMENT")
SWITCHES = {
    "PYTHONDONTWRITEBYTECODE": "1",  # it would land in the user's environment
    "POETRY_VIRTUALENVS_IN_PROJECT": "true",  # or each copy leaves an environment in Poetry's cache
    "npm_config_verify_deps_before_run": "false",  # pnpm would take the links for a broken install
    "pnpm_config_verify_deps_before_run": "false",
}
# Build caches, which get folders of their own beside the copy.
CACHES = ("GOCACHE", "CARGO_TARGET_DIR", "CARGO_BUILD_BUILD_DIR", "npm_config_logs_dir")
TEMPORARY = ("TMPDIR", "TEMP", "TMP")


class Environment:
    def __init__(self, mirror: Mirror, scratch: str) -> None:
        inherited = _inherited(mirror)
        self._twins = {mirror.root: mirror.copy}
        for name in ACTIVE:
            folder = inherited.get(name, "")
            if os.path.isabs(folder) and is_environment(folder) and self.redirect(folder) == folder:
                self._twins[folder] = os.path.join(scratch, name)
                overlay(folder, self._twins[folder])
        self.variables = {name: value if name == "HOME" else self.redirect(value) for name, value in inherited.items()}
        self.variables.update(SWITCHES, **{name: os.path.join(scratch, name) for name in CACHES})
        if ".venv" in mirror.environments or "UV_PROJECT_ENVIRONMENT" in inherited:
            self.variables.setdefault("UV_NO_SYNC", "1")  # it would install every package again
        os.mkdir(temporary := os.path.join(scratch, "t"))  # short, as a socket's path has to be
        self.variables.update(dict.fromkeys(TEMPORARY, temporary))
        paths = _write_sitecustomize(mirror, scratch), self.variables.get("PYTHONPATH")
        self.variables["PYTHONPATH"] = os.pathsep.join(filter(None, paths))

    def command(self, command: list[str] | str) -> list[str] | str:
        if isinstance(command, str):
            return self.redirect(command)
        program, *words = map(self.redirect, command)
        found = None if os.path.dirname(program) else shutil.which(program, path=self.variables.get("PATH"))
        return [found or program, *words]  # Windows would not find npm.cmd

    def redirect(self, words: str) -> str:
        """With the copy's path for each of the project's, but for what the copy leaves out."""

        def twin(match: re.Match[str]) -> str:
            path = self._twins[match[1]] + match[2]
            return match[0] if os.path.exists(match[0]) and not os.path.exists(path) else path

        originals = "|".join(map(re.escape, sorted(self._twins, key=len, reverse=True)))
        return re.sub(rf"(?<![\w./-])({originals})((?:[/\\][^\s:;'\"]*)?)(?![\w.-])", twin, words)


def _write_sitecustomize(mirror: Mirror, scratch: str) -> str:
    folder, source = Path(scratch, "python"), Path(redirect_imports.__file__).read_bytes()
    folder.mkdir()
    (folder / "sitecustomize.py").write_bytes(source + f"\nredirect({mirror.root!a}, {mirror.copy!a})\n".encode())
    return str(folder)


def _inherited(mirror: Mirror) -> dict[str, str]:
    # Under a git hook, GIT_* would point the tests at the real repository.
    variables = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    # Poetry finds its environment by the project's path, so it would find none for the copy.
    if os.path.exists("poetry.lock") and not mirror.environments and (poetry := shutil.which("poetry")):
        found = subprocess.run([poetry, "env", "info", "--path"], capture_output=True).stdout.strip()
        variables.update({"VIRTUAL_ENV": os.fsdecode(found)} if found else {})
    return variables
