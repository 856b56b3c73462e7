"""The project's own tools, which are strict and unlike ours, find nothing in the pack and change no byte of it."""

import json
import os
import sys

import pytest

from tests.cases.commands import FILES
from tests.support import ROOT
from tests.support.pack import EVERYTHING, PATH

PACK = ".claude/hooks/hookpack"
NODE_TOOLS = ROOT / ".ci/cache/tools/node_modules"
SETTINGS = {
    "pyproject.toml": """\
[tool.ruff]
line-length = 60
format.quote-style = "single"
lint.select = ["ALL"]

[tool.mypy]
strict = true

[tool.pytest.ini_options]
addopts = "--doctest-modules"
norecursedirs = ["node_modules"]
""",
    ".prettierrc": "{ 'semi': false, 'singleQuote': true, 'useTabs': true, 'proseWrap': 'always' }\n",
    "eslint.config.mjs": "import js from '@eslint/js'\nexport default [js.configs.all]\n",
}


@pytest.fixture
def host(make_pack):
    pack = make_pack(**EVERYTHING)
    pack.rendered = pack.git("ls-files").split()
    pack.commit(SETTINGS)
    return pack


def named(host, *endings):
    """As pre-commit hands them over."""
    return [name for name in host.rendered if name.endswith(endings)]


def assert_quiet(host, *argv, status=0):
    done = host.run(*argv, env={"PATH": os.pathsep.join([str(NODE_TOOLS / ".bin"), PATH])})
    assert done.returncode == status, done.stdout[-2000:] + done.stderr[-2000:]
    assert host.git("diff", "--name-only", "--", *host.rendered) == ""


@pytest.mark.parametrize("command", ["check", "check --fix --unsafe-fixes", "format"])
def test_ruff(host, command):
    for targets in (["."], [".claude"], named(host, ".py"), ["--force-exclude", *named(host, ".py")]):
        assert_quiet(host, "ruff", *command.split(), *targets)
    assert_quiet(host, "ruff", *command.split(), "--config=pyproject.toml", ".")
    assert not (host / PACK / ".ruff_cache").exists()


def test_codespell(host):
    assert_quiet(host, "codespell", "--write-changes", *host.rendered)


def test_pytest(host):
    assert_quiet(host, sys.executable, "-m", "pytest", status=pytest.ExitCode.NO_TESTS_COLLECTED)


@pytest.mark.slow
def test_mypy(host):
    assert_quiet(host, "mypy", "--scripts-are-modules", *named(host, ".py"))


def test_the_fixers_of_white_space_have_nothing_to_do(host):
    texts = {name: host.read(name) for name in host.rendered}
    assert [name for name, text in texts.items() if " \n" in text or text != text.rstrip() + "\n"] == []


@pytest.mark.skipif(not NODE_TOOLS.is_dir(), reason="run .ci/install-tools")
@pytest.mark.parametrize("tool", ["prettier", "eslint", "markdownlint"])
def test_tools_of_node(host, tool):
    (host / "node_modules").symlink_to(NODE_TOOLS)
    words = {
        "prettier": ["--write", "--ignore-unknown", *host.rendered],
        "eslint": ["--fix", "--max-warnings=0", *named(host, ".js")],
        "markdownlint": ["--fix", *named(host, ".md")],
    }
    assert_quiet(host, tool, *words[tool])


def test_github_folds_the_code(host):
    code = [*named(host, ".py", ".js"), ".claude/hookpack"]
    said = host.git("check-attr", "linguist-vendored", "linguist-generated", "--", *code).splitlines()
    assert [line for line in said if not line.endswith(": set")] == []


def advice(pack):
    from hookpack.cli.doctor import neighbours

    return [check.fix for check in neighbours.tools(str(pack.path))]


@pytest.mark.parametrize(
    ("tool", "name", "section"),
    [
        ("black --check", "pyproject.toml", "[tool.black]\nline-length = 60\n"),
        ("isort --check", "pyproject.toml", "[tool.isort]\nforce_single_line = true\n"),
        ("isort --check", "setup.cfg", "[isort]\nforce_single_line = true\n"),
        ("flake8", ".flake8", "[flake8]\nmax-line-length = 60\n"),
    ],
)
def test_doctors_line_leaves_the_pack_out(pack, tool, name, section):
    assert pack.write({name: section}).run(*tool.split(), f"{PACK}/system", env={"PATH": PATH}).returncode == 1
    (fix,) = advice(pack)
    pack.write({name: section + "\n".join(fix.split("`")[1::2]) + "\n"})
    done = pack.run(*tool.split(), ".", env={"PATH": PATH})
    assert (done.returncode, advice(pack)) == (0, []), done.stdout + done.stderr


@pytest.mark.parametrize(
    ("files", "lines"),
    [
        ({".pre-commit-config.yaml": "repos:\n- hooks:\n  - id: black\n"}, [f"exclude: ^{PACK}/"]),
        ({".pre-commit-config.yaml": "exclude: ^.claude/\nrepos:\n- hooks:\n  - id: black\n"}, []),
        ({".pre-commit-config.yaml": "repos:\n- hooks:\n  - id: ruff-check\n  - id: codespell\n"}, []),
        ({"biome.json": "{}"}, ['"!.claude"']),
    ],
)
def test_doctor_knows_which_tools_need_a_line(pack, files, lines):
    assert [fix.split("`")[1] for fix in advice(pack.write(files))] == lines


@pytest.mark.slow
def test_the_pack_works_after_black_and_isort(pack):
    pack.commit(FILES)
    pack.sh(f"export PATH='{PATH}'; isort -q --sl .claude; black -q -l 60 .claude")
    checks = json.loads(pack.cli("doctor", "--json").stdout)["checks"]
    assert [check["name"] for check in checks if check["status"] != "ok"] == ["files"]


def test_an_ignored_pack_is_staged_by_doctors_remedy_with_no_log_or_bytecode(pack):
    rendered = pack.git("ls-files")
    pack.write({".git/info/exclude": ".claude/\n", ".claude/settings.local.json": "{}"})
    pack.git("rm", "-rq", "--cached", ".claude")
    assert pack.call("Write", file_path=".env", content="").blocked
    checks = json.loads(pack.cli("doctor", "--json").stdout)["checks"]
    (check,) = (check for check in checks if check["status"] == "fail")
    assert ".git/info/exclude:1:.claude/" in check["detail"]
    pack.sh(check["fix"].split("`")[1])
    assert pack.git("ls-files") == rendered
