"""The files that decide which checks run and whether a failure counts: how each is written, and whose it is.

A format is a module of `formats`, and a tool one of `tools`. Neither is loaded until a file needs it.
"""

from __future__ import annotations

from hookpack.system import globs

_PYTHON = "pytest coverage tox python_linters python_types"
_RC = "by-suffix"  # one tool's settings may be JSON, YAML or JavaScript
FILES = {
    "pytest.ini .pytest.ini": "ini pytest",
    "pytest.toml .pytest.toml": "toml pytest",
    "conftest.py": "conftest",
    "tox.ini setup.cfg": f"ini {_PYTHON}",
    "pyproject.toml": f"toml {_PYTHON} tasks",
    "tox.toml": "toml tox",
    "noxfile.py": "calls:python tox",
    ".coveragerc": "ini coverage",
    ".coveragerc.toml": "toml coverage",
    ".flake8 .pylintrc pylintrc": "ini python_linters",
    "ruff.toml .ruff.toml": "toml python_linters",
    "mypy.ini .mypy.ini": "ini python_types",
    "pyrightconfig.json": "json python_types",
    "Pipfile hatch.toml mise.toml .mise.toml pixi.toml": "toml tasks",
    "package.json": "json tasks jest js_runners eslint git_hooks",
    "deno.json deno.jsonc composer.json": "json tasks",
    "jest.config.* jest.*.config.*": f"{_RC} jest",
    "vitest.config.* vitest.*.config.* vitest.workspace.* vite.config.*": f"{_RC} vitest",
    "playwright.config.* cypress.config.* .mocharc* .nycrc* .c8rc*": f"{_RC} js_runners",
    "eslint.config.* .eslintrc* .oxlintrc.json biome.json biome.jsonc": f"{_RC} eslint",
    ".eslintignore": "lines eslint",
    "tsconfig*.json jsconfig.json": "json typescript",
    "next.config.*": "objects typescript",
    "Cargo.toml nextest.toml .cargo/config.toml": "toml cargo",
    ".golangci.*": f"{_RC} go",
    "pom.xml": "xml maven",
    ".mvn/maven.config": "lines maven",
    "*.gradle *.gradle.kts": "calls:javascript gradle",
    "*.csproj *.fsproj *.runsettings Directory.Build.props Directory.Build.targets": "xml dotnet",
    ".editorconfig .globalconfig": "ini dotnet",
    ".rspec": "lines ruby",
    "Rakefile *.rake .simplecov spec_helper.rb rails_helper.rb test_helper.rb test/helper.rb": "calls:ruby ruby",
    ".rubocop.yml .rubocop_todo.yml": "yaml ruby",
    "phpunit.xml phpunit.xml.dist phpunit.dist.xml psalm.xml": "xml php",
    "phpstan.neon phpstan.neon.dist phpstan.dist.neon": "yaml php",
    "Package.swift Package@swift-*.swift": "calls:javascript swift",
    "*.xctestplan": "json swift",
    ".swiftlint.yml": "yaml swift",
    "CMakeLists.txt CTestCustom.cmake": "cmake cmake",
    "CMakePresets.json": "json cmake",
    "Makefile makefile GNUmakefile *.mk *.mak Makefile.include Makefile.common": "make make",
    "justfile Justfile .justfile": "make make",
    "eslint-suppressions.json .basedpyright/baseline.json mypy-baseline.txt phpstan-baseline.*": "lines baselines",
    "psalm-baseline.xml *lint-baseline.xml detekt-baseline.xml detekt/baseline.xml": "lines baselines",
    "codecov.yml .codecov.yml codecov.yaml": "yaml codecov",
    "workflows/*.yml workflows/*.yaml action.yml action.yaml": "yaml github",
    ".gitlab-ci.yml": "yaml gitlab",
    ".travis.yml azure-pipelines.yml bitbucket-pipelines.yml .circleci/*.yml Taskfile.yml": "yaml pipelines",
    "Jenkinsfile": "calls:javascript pipelines",
    ".pre-commit-config.yaml lefthook.yml .lefthook.yml lefthook.yaml lefthook-local.yml": "yaml git_hooks",
    "*.sh *.bash bin/test bin/check bin/ci bin/lint": "lines scripts",
}
MANIFESTS = (
    *("package.json", "composer.json", "Cargo.toml", "pom.xml", "Package.swift", "CMakeLists.txt"),
    *("proj", ".gradle", ".gradle.kts"),
)
SCRIPT_FOLDERS = ("script", "scripts", "ci", ".ci", ".husky", ".githooks")  # of scripts with no suffix
SUFFIXES = {"yml": "yaml", "yaml": "yaml", "toml": "toml", "json": "json", "jsonc": "json"}
_ROWS = {pattern: row for patterns, row in FILES.items() for pattern in patterns.split()}
_GLOBS = [pattern.rpartition("/") for pattern in _ROWS if "*" in pattern or "/" in pattern]


def _row(rel: str) -> list[str]:
    folder, name = ("/" + rel).split("/")[-2:]
    if name in _ROWS:
        return _ROWS[name].split()
    for above, slash, pattern in _GLOBS:
        if above in ("", folder) and globs.name_matches(pattern, name):
            return _ROWS[above + slash + pattern].split()
    return ["lines", "scripts"] if folder in SCRIPT_FOLDERS and "." not in name else [""]


def format_of(rel: str) -> str:
    """How the file is written; "" for one that holds no such settings."""
    form = _row(rel)[0]
    if form != _RC:
        return form
    suffix = rel.rpartition(".")[2]
    return "objects" if suffix.endswith(("js", "ts")) else SUFFIXES.get(suffix, "json")


def tools_of(rel: str) -> list[str]:
    return _row(rel)[1:]


def is_manifest(rel: str) -> bool:
    """Whether a project comes and goes with the file."""
    return rel.endswith(MANIFESTS)


def chooses_tests(rel: str) -> bool:
    """Whether it holds a test runner's settings, and is no script, linter's file or description of the build."""
    runners = ("pytest", "coverage", "tox", "jest", "vitest", "js_runners", "cargo", "make")
    name = rel.rpartition("/")[2]
    own = (
        name in ("conftest.py", ".rspec") or name.startswith("phpunit.") or name.endswith((".runsettings", "testplan"))
    )
    return own or any(tool in runners for tool in tools_of(rel))


def comments(rel: str, text: str) -> list[tuple[int, str]]:
    if not tools_of(rel):
        return []
    from .formats import read

    return read(format_of(rel), text).comments
