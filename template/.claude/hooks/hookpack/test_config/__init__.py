"""The files that decide which tests run and whether a failure counts."""

from __future__ import annotations

FORMATS = {
    **dict.fromkeys(("pytest.ini", ".pytest.ini", "tox.ini", "setup.cfg", ".coveragerc"), "ini"),
    **dict.fromkeys(("pyproject.toml", "pytest.toml", "tox.toml", "Cargo.toml", "nextest.toml"), "toml"),
    **dict.fromkeys(("Makefile", "makefile", "GNUmakefile", "justfile", "Justfile"), "make"),
    **dict.fromkeys((".gitlab-ci.yml", ".travis.yml", "azure-pipelines.yml", "Taskfile.yml"), "yaml"),
    "codecov.yml": "yaml",
    ".codecov.yml": "yaml",
    "package.json": "script",
    "conftest.py": "conftest",
}
CONFIGS = ("jest.config.", "vitest.config.", "vite.config.", "playwright.config.", ".mocharc", ".nycrc", ".c8rc")


def format_of(rel: str) -> str:
    """How the file is written; "" for one that holds no such settings."""
    folder, _, name = rel.rpartition("/")
    is_yaml = name.endswith((".yml", ".yaml"))
    if name.startswith(CONFIGS) or (is_yaml and folder.endswith((".github/workflows", ".circleci"))):
        return "yaml" if is_yaml else "script"
    if name == "config.toml" and folder.endswith(".cargo"):
        return "toml"
    return "make" if name.endswith(".mk") else FORMATS.get(name, "")


def comments(rel: str, text: str) -> list[tuple[int, str]]:
    if format_of(rel) in ("", "conftest"):
        return []
    from .formats import read

    return read(format_of(rel), text).comments
