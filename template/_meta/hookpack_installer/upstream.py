"""`doctor --upstream` from the package: against the bundled template, with none of the repository's code."""

from __future__ import annotations

import tempfile
from importlib.metadata import version
from pathlib import Path

import copier
import copier.errors
import jinja2

from hookpack.cli.doctor import upstream
from hookpack.system import config, text
from hookpack.system.errors import PackError

from .install import BUNDLE, stored_answers


def _files(folder: Path) -> dict[str, str]:
    paths = [
        path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.relative_to(folder).parts
    ]
    return {path.relative_to(folder).as_posix(): text.decode(path.read_bytes()) for path in paths}


def _rendered(root: Path) -> dict[str, str]:
    """What the stored answers give, less the files that depend on the project."""
    name, stored = stored_answers(root)
    answers = {key: value for key, value in stored.items() if not key.startswith("_")}
    with tempfile.TemporaryDirectory() as folder:
        try:
            copier.run_copy(str(BUNDLE), folder, data=answers, answers_file=name, defaults=True, quiet=True)
        except (copier.errors.CopierError, jinja2.TemplateError, ValueError) as error:
            raise PackError(f"the answers in {name} cannot be rendered: {error}") from None
        files = _files(Path(folder))
    return {rel: files[rel] for rel in upstream.parsed(files[config.PROVENANCE])["files"]}


def run(root: Path, *, as_json: bool) -> int:
    rendered = _rendered(root)
    others = {
        rel: body for rel, body in _files(BUNDLE / "template").items() if rel.removesuffix(".jinja") not in rendered
    }
    name = f"the template of hookpack {version('hookpack')}"
    return upstream.run(str(root), as_json=as_json, bundled=(name, {**others, **rendered}))
