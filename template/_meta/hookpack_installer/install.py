"""`install`: Copier's copy or update, after the checks that plain Copier cannot make."""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Any

import copier
import copier.errors
import jinja2
import yaml

from hookpack.cli.doctor import files
from hookpack.clients import wiring
from hookpack.core import config
from hookpack.core.errors import PackError

SUMMARY = "render or update the pack, then run doctor"
BUNDLE = Path(__file__).resolve().parent / "bundle"
ANSWERS = (".copier-answers.hookpack.yml", ".copier-answers.yml")
SETTINGS = ".claude/settings.json"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="the repository")
    parser.add_argument("--defaults", action="store_true", help="ask nothing: keep stored answers, or take defaults")
    parser.add_argument("-d", "--data", action="append", default=[], metavar="NAME=VALUE", help="answer a question")
    parser.add_argument("--force", action="store_true", help="overwrite files of the pack that were edited")


def _answers(root: Path) -> tuple[str | None, dict[str, Any]]:
    """The pack's answers file, if there is one, and what it holds."""
    for name in ANSWERS:
        try:
            stored = yaml.safe_load((root / name).read_bytes()) if (root / name).exists() else None
        except yaml.YAMLError as error:
            raise PackError(f"{name} is not valid YAML, which allows no tabs as indentation:\n{error}") from None
        if (root / name).exists() and not isinstance(stored, dict):
            raise PackError(f"{name} holds no answers. Restore it from git, or remove it to start from the defaults.")
        if stored and stored.get("_pack") == "hookpack":
            return name, stored
    return None, {}


def _merged(stored: dict[str, Any], args: argparse.Namespace) -> list[str]:
    """The user's files that this install may merge into. At the prompts, any client may yet be chosen."""
    clients = yaml.safe_load((BUNDLE / "template/_meta/catalogue.yml").read_bytes())["clients"]
    named = f"{stored.get('extra_clients')} {args.data}"
    chosen = [client for client in clients if client["id"] in named or not args.defaults]
    return [SETTINGS, *(client["merges"] for client in chosen if "merges" in client)]


def _mended(root: Path, names: list[str]) -> dict[Path, str]:
    """Copier reads these as YAML, which stops at a tab and lets some broken JSON through."""
    mended = {}
    for path in (root / name for name in names if (root / name).is_file()):
        data = path.read_bytes()
        try:
            plain = json.dumps(json.loads(data.strip() or b"{}"), indent=2, ensure_ascii=False) + "\n"
            wiring.parse(plain)
        except ValueError as error:
            raise PackError(f"{path} is not valid: {error}. Nothing was written.") from None
        if b"\t" in data or b"\0" in data:
            mended[path] = plain
    return mended


def _data(pairs: list[str]) -> dict[str, str]:
    questions = yaml.safe_load((BUNDLE / "copier.yml").read_bytes())
    asked = [name for name, question in questions.items() if isinstance(question, dict) and "help" in question]
    data = dict(pair.partition("=")[::2] for pair in pairs)
    if unknown := sorted(set(data) - set(asked)):
        raise PackError(f"there is no question {unknown[0]!r}. Choose from {', '.join(asked)}.")
    return data


def _refuse_ignored(root: Path) -> None:
    if hidden := files.ignored(str(root), [SETTINGS, ".claude/hooks/_dispatch.py", config.CONFIG]):
        rule = files.ignore_rule(str(root), hidden[0])
        raise PackError(
            f"git ignores {hidden[0]} ({rule}), so the pack would never be shared. Nothing was written. "
            "Narrow that rule, to .claude/settings.local.json for example."
        )


def _render(root: Path, answers_file: str | None, args: argparse.Namespace) -> None:
    """The bundle has no history to merge with, so an update renders again and removes what is left over."""
    old = files.recorded(str(root)) if (root / config.PROVENANCE).is_file() else {}
    edited = files.altered(str(root), old)
    if edited and not args.force:
        raise PackError(f"these files were edited: {files.some(edited)}. Restore them, or pass --force.")
    data = {**_data(args.data), "package_version": version("hookpack")}
    copier.run_copy(
        str(BUNDLE), root, data=data, answers_file=answers_file, defaults=args.defaults, overwrite=True, quiet=True
    )
    for rel in set(old) - set(files.recorded(str(root))):
        if root in (root / rel).resolve().parents:
            (root / rel).unlink(missing_ok=True)
    stored = root / (_answers(root)[0] or ANSWERS[1])  # its source is a path on this machine
    lines = stored.read_text(encoding="utf-8").splitlines(keepends=True)
    kept = [line for line in lines if not line.startswith("_src_path:") and "`copier update`" not in line]
    stored.write_text("".join(["# Change answers with `hookpack install .`.\n", *kept]), encoding="utf-8")


def run(args: argparse.Namespace) -> int:
    root = Path(args.folder).resolve()
    if not root.is_dir():
        raise PackError(f"{args.folder} is not a folder.")
    if not args.defaults and not sys.stdin.isatty():
        raise PackError("there is no terminal to ask in. Pass --defaults.")
    answers_file, stored = _answers(root)
    _refuse_ignored(root)
    for path, plain in _mended(root, _merged(stored, args)).items():
        path.write_text(plain, encoding="utf-8")
        print(f"Reindented {path.relative_to(root)} with spaces.")
    try:
        if "_commit" in stored:  # it came from a git template, and goes on following that
            copier.run_update(
                root, data=_data(args.data), answers_file=answers_file, defaults=args.defaults, overwrite=True
            )
        else:
            _render(root, answers_file, args)
    except (copier.errors.CopierError, jinja2.TemplateError, yaml.YAMLError, ValueError) as error:
        raise PackError(str(error)) from None
    sys.stdout.flush()
    return subprocess.run([sys.executable, root / ".claude/hookpack", "doctor"], cwd=root).returncode
