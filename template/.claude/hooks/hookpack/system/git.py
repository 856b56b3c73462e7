"""Running git. Nothing here writes the index: optional locks are off."""

from __future__ import annotations

import os

from .errors import PackError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Iterable

_PATHSPECS = {f"GIT_{kind}_PATHSPECS": "0" for kind in ("LITERAL", "GLOB", "NOGLOB", "ICASE")}
ENV = {"GIT_OPTIONAL_LOCKS": "0", "LC_ALL": "C", **_PATHSPECS}
# A user's settings must not change what git prints, or which files and commits it looks at.
SETTINGS = (
    *("color.ui=never", "color.grep=never", "color.diff=never", "core.quotePath=false", "submodule.recurse=false"),
    *("grep.fullName=false", "diff.relative=false", "diff.renames=false", "diff.ignoreSubmodules=none"),
    *("log.showSignature=false", "log.follow=false", "log.showRoot=true", "i18n.logOutputEncoding=UTF-8"),
)
GIT = ["git", *(word for setting in SETTINGS for word in ("-c", setting))]


class GitError(PackError):
    """git is missing, or refused."""


class Git:
    """A git process that has been started, so that other work can overlap with it."""

    def __init__(self, cwd: str, *args: str, env: dict[str, str] | None = None) -> None:
        import subprocess

        self._name = next((arg for arg in args if arg.replace("-", "").isalpha() and arg[0] != "-"), "")
        try:
            self.process = subprocess.Popen(
                [*GIT, *args],
                cwd=cwd,
                env={**os.environ, **ENV, **(env or {})},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
            )
        except (OSError, ValueError) as error:  # the second for a name that no argument can hold
            raise GitError(f"cannot run git in {cwd}: {error}") from None

    def output(self, stdin: bytes = b"") -> bytes:
        try:
            out, err = self.process.communicate(stdin)
        finally:
            self.process.kill()  # only a deadline or an interrupt leaves it running
        if self.process.returncode:
            raise GitError(f"git {self._name} failed: {err.decode('utf-8', 'replace').strip()}")
        return out


class Listing:
    """As `Git`, with no input. Importing `subprocess` adds a sixth to the audit of a 2,000-file repository."""

    def __init__(self, cwd: str, *args: str) -> None:
        self._again, self._pid = (cwd, *args), 0
        self._pipe, theirs = os.pipe()
        try:
            wiring = [(os.POSIX_SPAWN_DUP2, theirs, 1), (os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0)]
            self._pid = os.posix_spawnp("git", [*GIT, "-C", cwd, *args], {**os.environ, **ENV}, file_actions=wiring)
        except (OSError, AttributeError):
            return
        finally:
            os.close(theirs)

    def output(self) -> bytes:
        with open(self._pipe, "rb") as pipe:
            out = pipe.read()
        # After a failure, the ordinary way finds the words for it.
        return out if self._pid and not os.waitpid(self._pid, 0)[1] else Git(*self._again).output()


def run(cwd: str, *args: str, stdin: bytes = b"", env: dict[str, str] | None = None) -> str:
    """git's output without its last newline. Raises GitError."""
    output = Git(cwd, *args, env=env).output(stdin)
    return output.decode("utf-8", "surrogateescape").removesuffix("\n")  # on Windows `fsdecode` raises at a stray byte


def ask(cwd: str, *args: str, stdin: bytes = b"") -> str:
    """As `run`, for a question to which failure means "none"."""
    try:
        return run(cwd, *args, stdin=stdin)
    except GitError:
        return ""


def blobs_of(cwd: str, commit: str, wanted: Container[str]) -> dict[str, str]:
    """The blob of each of these files that the commit has."""
    rows = (row.partition("\t") for row in run(cwd, "ls-tree", "-rz", commit).split("\0")) if commit else ()
    return {rel: header.split()[2] for header, _, rel in rows if rel in wanted and header.startswith("100")}


def commit_of(cwd: str, revision: str) -> str:
    """The commit that a user's revision names, or ""."""
    return ask(cwd, "rev-parse", "--quiet", "--verify", "--end-of-options", revision + "^{commit}")


def files_holding(cwd: str, words: Iterable[str], commit: str = "") -> list[str]:
    """The files that hold any of the words: those of a commit, or else those on disk, untracked ones too."""
    lines = {word.partition("\n")[0] for word in words} - {""}
    escaped = ("".join(f"\\{char}" if char in "\\.[()*+?{|^$" else char for char in line) for line in sorted(lines))
    pattern = "|".join(escaped).encode("utf-8", "replace")  # git would search once for each fixed string
    found = ask(cwd, "grep", "-lzEI", "-f", "-", commit or "--untracked", stdin=pattern) if pattern else ""
    return [name.removeprefix(f"{commit}:") if commit else name for name in found.split("\0")[:-1]]
