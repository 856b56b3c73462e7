"""`preview DIR`: as the pack's own, for a repository that has no pack yet, or under other answers."""

from __future__ import annotations

import argparse
import tempfile
from pathlib import Path

import copier
import copier.errors
import jinja2
import yaml

from hookpack.cli import preview
from hookpack.system import config, gitdir
from hookpack.system.errors import PackError

from . import install


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", metavar="DIR", help="the repository (default: this one)")
    parser.add_argument("-d", "--data", action="append", default=[], metavar="NAME=VALUE", help="try an answer")
    preview.configure(parser)


def _settings(root: Path, pairs: list[str]) -> config.Config:
    """The configuration that an install would render there. It is rendered elsewhere."""
    stored = {name: value for name, value in install.stored_answers(root)[1].items() if not name.startswith("_")}
    data = {**stored, **install.given_answers(pairs)}
    with tempfile.TemporaryDirectory(prefix="hookpack-preview-") as scratch:
        try:
            copier.run_copy(str(install.BUNDLE), scratch, data=data, defaults=True, quiet=True)
        except (copier.errors.CopierError, jinja2.TemplateError, yaml.YAMLError, ValueError) as error:
            raise install.failure(error) from None
        return config.load(scratch)


def run(args: argparse.Namespace, installed: Path | None) -> int:
    folder = Path(args.folder or installed or ".").resolve()
    if not folder.is_dir():
        raise PackError(f"{args.folder} is not a folder.")
    checkout = gitdir.find(str(folder))
    if not checkout:
        raise PackError(f"{folder} is not in a git repository, so it has no commits to judge.")
    root = folder if args.folder or installed else Path(checkout.top)
    return preview.preview(str(root), _settings(root, args.data), args)
