"""Further programs and habits. tests/cases/commands.py has those that every client is held to."""

import pytest

DELETION, MUTATION = "no_bash_test_deletion", "no_bash_test_mutation"
HELPER = "python3 -c \"def fix(path): Path(path).write_text('')\n"


@pytest.mark.parametrize(
    ("guard", "bad", "good"),
    [
        (DELETION, "pnpm dlx rimraf web", "pnpm add rimraf web"),
        (DELETION, "gio trash tests/test_cart.py", "gio info tests/test_cart.py"),
        (DELETION, "script -qc 'rm -r tests' /dev/null", "script -qc 'pytest tests' /dev/null"),
        (MUTATION, "fixer notes/cart.txt; cp notes/cart.txt tests/test_cart.py", "pytest web/*.js; echo >> web/*.js"),
        (MUTATION, HELPER + "fix('tests/test_cart.py')\"", HELPER + "fix('src/cart.py')\""),
        ("protect_files", "yq -i .a=1 uv.lock", "yq .a uv.lock"),
        ("protect_files", "rm uv.lock; echo uv lock", "rm uv.lock; direnv exec . uv lock"),
        ("protect_hooks", "set -a; HUSKY=0; git commit", "HUSKY=0; git commit"),
        ("protect_hooks", "declare -x HUSKY=0; git commit", "export HUSKY=0; npm ci; unset HUSKY; git commit"),
        ("protect_hooks", "export HUSKY=1; HUSKY=0; git commit", "export HUSKY=0; HUSKY=1; git commit"),
        ("protect_hooks", "npm version patch --no-commit-hooks", "npm version patch"),
        ("protect_hooks", "git checkout main .claude", "git checkout src .claude"),
        ("protect_hooks", "npm exec husky uninstall", "npm uninstall --no-save left-pad"),
        ("protect_hooks", "gt create --no-verify", "cargo publish --no-verify"),
        ("protect_hooks", "python -m pre_commit uninstall", "python -m pip uninstall pre_commit"),
        ("protect_hooks", "cd /; git config --global core.hooksPath none", "cd /; git config core.hooksPath none"),
    ],
)
def test_violation_and_twin(refusers, guard, bad, good):
    assert [refusers(bad), refusers(good)] == [[guard], []]


@pytest.mark.parametrize(
    ("guard", "bad", "good"),
    [
        (DELETION, "grm -r tests", "grm -r build"),
        (DELETION, "/opt/homebrew/bin/gmv tests/test_cart.py /tmp", "gmv tests/test_cart.py tests/test_basket.py"),
        (DELETION, "gfind tests -name '*.py' -exec gunlink {} +", "gfind tests -name '*.pyc' -exec gunlink {} +"),
        (DELETION, "ggrep -rl total web | gxargs grm", "ggrep -rl total web | gxargs gwc"),
        (DELETION, "gtimeout 5 genv A=1 gshred -u web/*.js", "gtimeout 5 genv A=1 jest web/*.js"),
        (DELETION, "direnv exec . grm tests/*.py", "gcd build; gcc tests/test_cart.py"),
        (DELETION, "gtar cf a.tar --remove-files tests", "gzip -k tests/test_cart.py"),
        (MUTATION, "gtruncate -s0 tests/test_cart.py", "gtouch tests/test_cart.py"),
        (MUTATION, "gawk -i inplace 1 tests/test_cart.py", "gawk 1 tests/test_cart.py"),
        ("no_test_tampering", "gsed -i /assert/d tests/*.py", "gsed -i 's/\\bcart/basket/' tests/*.py"),
        ("no_test_tampering", "gcp src/cart.py tests/test_cart.py", "gcat notes/cart.txt | gtee tests/test_cart.py"),
        ("protect_hooks", "gchmod -x .githooks/pre-commit", "gchmod +x .githooks/pre-commit"),
    ],
)
def test_gnus_tools_under_homebrews_names(refusers, guard, bad, good):
    assert [refusers(bad), refusers(good)] == [[guard], []]
