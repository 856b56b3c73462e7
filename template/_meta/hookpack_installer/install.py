"""`install`: Copier's copy or update, after the checks that plain Copier cannot make."""

from __future__ import annotations

import argparse
import json
import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Any

import copier
import copier.errors
import jinja2
import yaml

from hookpack.cli.doctor import files, rescue
from hookpack.hook.clients import wiring
from hookpack.system import config
from hookpack.system.errors import PackError

SUMMARY = "render or update the pack, then run doctor"
BUNDLE = Path(__file__).resolve().parent / "bundle"
SETTINGS = ".claude/settings.json"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="the repository")
    parser.add_argument("--defaults", action="store_true", help="ask nothing: keep stored answers, or take defaults")
    parser.add_argument("-d", "--data", action="append", default=[], metavar="NAME=VALUE", help="answer a question")
    parser.add_argument("--force", action="store_true", help="overwrite files of the pack that were edited")


def stored_answers(root: Path) -> tuple[str | None, dict[str, Any]]:
    """The pack's answers file, if there is one, and what it holds."""
    for name in rescue.ANSWERS:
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


def _user_files(root: Path, names: list[str]) -> dict[str, Any]:
    """Copier would read these as YAML, which stops at a tab and lets some broken JSON through."""
    found = {}
    for name in (name for name in names if (root / name).is_file()):
        try:
            found[name] = wiring.parse(json.dumps(json.loads((root / name).read_bytes().strip() or b"{}")))
        except json.JSONDecodeError as error:
            cause = "it holds a comment, which would be lost" if error.doc[error.pos :][:1] == "/" else error.msg
            raise PackError(f"{name} is not valid JSON: line {error.lineno}: {cause}. Nothing was written.") from None
        except ValueError as error:
            raise PackError(f"{name} is not valid: {error}. Nothing was written.") from None
    return found


def given_answers(pairs: list[str]) -> dict[str, str]:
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


def _render(root: Path, stored: dict[str, Any], options: dict[str, Any], *, force: bool) -> None:
    """With no history to merge with, an update renders again and removes what is left over."""
    try:
        old = rescue.recorded(str(root))
    except (OSError, ValueError):
        old = {}
    edited = rescue.altered(str(root), old)
    if edited and not force:
        raise PackError(f"these files were edited: {rescue.some(edited)}. Restore them, or pass --force.")
    if "_commit" in stored:
        copier.run_recopy(root, quiet=True, **options)
    else:
        options["data"]["package_version"] = version("hookpack")
        copier.run_copy(str(BUNDLE), root, quiet=True, **options)
        _forget_source(root)
    stale = [rel for rel in old.keys() - rescue.recorded(str(root)) if root in (root / rel).resolve().parents]
    for rel in stale:
        (root / rel).unlink(missing_ok=True)
    files.prune(str(root), stale)


def _forget_source(root: Path) -> None:
    stored = root / (stored_answers(root)[0] or rescue.ANSWERS[1])  # its source is a path on this machine
    lines = stored.read_text(encoding="utf-8").splitlines(keepends=True)
    kept = [line for line in lines if not line.startswith("_src_path:") and "`copier update`" not in line]
    stored.write_text("".join(["# Change answers with `hookpack install .`.\n", *kept]), encoding="utf-8")


def failure(error: Exception) -> PackError:
    """The template words a refusal as an undefined name: see `refuse` in destination.jinja."""
    return PackError(re.sub(r"(?s)^'None' has no attribute .(.*).$", r"\1", str(error)))


def run(args: argparse.Namespace) -> int:
    root = Path(args.folder).resolve()
    if not root.is_dir():
        raise PackError(f"{args.folder} is not a folder.")
    if not args.defaults and not sys.stdin.isatty():
        raise PackError("there is no terminal to ask in. Pass --defaults.")
    answers_file, stored = stored_answers(root)
    _refuse_ignored(root)
    data = {**given_answers(args.data), "user_files": _user_files(root, _merged(stored, args))}
    options: dict[str, Any] = {"data": data, "answers_file": answers_file, "defaults": args.defaults, "overwrite": True}
    try:
        if "_commit" in stored and not args.force:  # it came from a git template, and goes on following that
            copier.run_update(root, **options)
        else:
            _render(root, stored, options, force=args.force)
    except (copier.errors.CopierError, jinja2.TemplateError, yaml.YAMLError, ValueError) as error:
        raise failure(error) from None
    sys.stdout.flush()
    return subprocess.run([sys.executable, root / ".claude/hookpack", "doctor"], cwd=root).returncode
