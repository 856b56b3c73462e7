"""doctor's checks of how the pack sits among the project's own tools and folders."""

from __future__ import annotations

import os
import re
from pathlib import Path

from hookpack.hook import clients
from hookpack.hook.clients import wiring
from hookpack.hook.clients.diagnosis import Check
from hookpack.system import git, text
from hookpack.system.config import PACK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.system.workspace import Workspace

PLUGIN = ".opencode/plugins/hookpack.js"
OR_PLUGIN = "Or use the Claude Code plugin, which guards any folder."
INI_FILES = ("setup.cfg", "tox.ini")
# Tools that take no setting from the pack's folder: (tool, files, section, the lines that leave the pack out).
SECTIONS = (
    ("black", ("pyproject.toml",), "tool.black", [f"force-exclude = '/{PACK}/'"]),
    ("isort", ("pyproject.toml",), "tool.isort", [f'extend_skip_glob = ["{PACK}/*"]', "filter_files = true"]),
    ("isort", (".isort.cfg",), "settings", [f"extend_skip_glob = {PACK}/*", "filter_files = true"]),
    ("isort", (".isort.cfg", *INI_FILES), "isort", [f"extend_skip_glob = {PACK}/*", "filter_files = true"]),
    ("flake8", (".flake8", *INI_FILES), "flake8", [f"extend-exclude = {PACK}"]),
    ("pycodestyle", INI_FILES, "pycodestyle", [f"exclude = {PACK}"]),
    ("pylint", ("pyproject.toml",), "tool.pylint.main", [f"ignore-paths = ['{PACK}/']"]),
    ("pylint", (".pylintrc", "pylintrc"), "MAIN", [f"ignore-paths = {PACK}/"]),
    ("yapf", ("pyproject.toml",), "tool.yapf", [f'[tool.yapfignore] ignore_patterns = ["{PACK}/*"]']),
)
# (tool, the names of its settings, what in them brings the pack into view, a file of the pack, the entry to add)
LISTS = (
    ("Biome", "biome.json*", "", PACK, 'add `"!.claude"` to files.includes'),
    ("ESLint", "eslint.config.*", r"\bproject(Service)?:", PLUGIN, f"ignore `{PLUGIN}`, which is in no tsconfig.json"),
)
PRE_COMMIT = ".pre-commit-config.yaml"
# pre-commit names each file, which gets past most tools' own exclusions. `--config` overrides the pack's ruff.toml.
HOOK_IDS = re.compile(
    r"id: *(black|isort|flake8|pylint|yapf|autopep8|autoflake|pyupgrade|docformatter|pydocstyle|bandit|typos"
    r"|reorder-python-imports|add-trailing-comma|double-quote-string-fixer|ruff[\w-]*(?=(?:(?!id:)[\s\S])*--config))"
)


def tools(root: str) -> list[Check]:
    found = (*_python_tools(root), *_javascript_tools(root), *_pre_commit(root))
    return [Check("host tools", "warn", detail, fix) for detail, fix in found]


def _python_tools(root: str) -> Iterator[tuple[str, str]]:
    for tool, names, section, lines in SECTIONS:
        for name in names:
            source = text.read(os.path.join(root, name)) or ""
            found = re.search(rf"(?ms)^\[{re.escape(section)}\](.*?)(?=^\[(?!tool\.{tool})|\Z)", source)
            if found and ".claude" not in found[1]:
                fix = f"In {name}, under [{section}], add `{'` and `'.join(lines)}`."
                yield f"{tool} would report on the pack or rewrite it", fix


def _javascript_tools(root: str) -> Iterator[tuple[str, str]]:
    for tool, glob, sign, rel, entry in LISTS:
        for path in Path(root).glob(glob) if Path(root, rel).exists() else ():
            source = text.read(str(path)) or ""
            if re.search(sign, source) and rel.partition("/")[0] not in source:
                yield f"{tool} would report on the pack", f"In {path.name}, {entry}."


def _pre_commit(root: str) -> Iterator[tuple[str, str]]:
    source = text.read(os.path.join(root, PRE_COMMIT)) or ""
    hooks = list(dict.fromkeys(HOOK_IDS.findall(source)))
    if hooks and not re.search(r"(?m)^exclude:.*(?:\n[ \t].*)*?\.claude", source):
        detail = f"pre-commit would hand the pack to {', '.join(hooks)}"
        yield detail, f"At the top of {PRE_COMMIT}, add `exclude: ^{PACK}/`."


def line_ends(workspace: Workspace) -> Iterator[Check]:
    """The project may have had a .claude/.gitattributes of its own, which the template leaves alone."""
    if git.ask(workspace.root, "check-attr", "eol", ".claude/hookpack").endswith((": unspecified", ": crlf")):
        detail = "a clone with core.autocrlf could not run .claude/hookpack"
        yield Check("line ends", "warn", detail, "In .claude/.gitattributes, add `/hookpack text eol=lf`.")


def _is_wired(path: Path) -> bool:
    return wiring.ENTRY in (text.read(str(path)) or "")


def start_folders(workspace: Workspace) -> Iterator[Check]:
    """The client reads its settings in the folder where it starts: this one, or one that has some."""
    root, name = Path(workspace.root).resolve(), clients.get(clients.DEFAULT).wiring
    tracked = git.ask(workspace.root, "ls-files", "-z", "--", f"*/{name}").split("\0")
    folders = {root / rel.removesuffix(name) for rel in tracked if rel} | {Path.cwd()}
    for folder in sorted(folder for folder in folders if root in folder.parents):
        rel = folder.relative_to(root).as_posix()
        if _is_wired(folder / name):
            yield Check("start folder", "ok", f"a session that starts in {rel} is guarded")
            continue
        target = os.path.relpath(root / name, (folder / name).parent)
        fix = f"In that folder, run `mkdir -p .claude && ln -s {target} {name}`."
        if (folder / name).exists():
            fix = f'Copy "hooks" from the root\'s {name} into {rel}/{name}.'
        yield Check(
            "start folder", "warn", f"a session that starts in {rel} runs none of the hooks", f"{fix} {OR_PLUGIN}"
        )
