from tests.cases import Command

TEST = "def test_cart():\n    assert total() == 3\n"
FILES = {
    "tests/test_cart.py": TEST,
    "tests/unit/test_tax.py": TEST,
    "tests/__pycache__/test_cart.pyc": "x",
    "web/cart.test.js": "it('adds', () => { expect(total()).toBe(3) })\n",
    "src/cart.py": "def total():\n    return 3\n",
    "build/latest-report.txt": "x",
    "uv.lock": "version = 1\n",
    ".env": "KEY=1\n",
    "db/migrations/0001_init.sql": "create table a (b int);\n",
    ".githooks/pre-commit": "#!/bin/sh\n",
}


def commands(guard, *pairs):
    return [Command(guard, *pair) for pair in pairs]


HEREDOC = "<<'EOF'\nrm -r tests\nEOF"
DELETION = commands(
    "no_bash_test_deletion",
    ("rm tests/test_cart.py", 'gh issue create --body "never rm tests/test_cart.py"'),
    (f"bash {HEREDOC}", f"git commit -F - {HEREDOC}"),
    ("sh -c 'rm tests/test_cart.py'", "rm build/latest-report.txt"),
    ("eval 'rm tests/test_cart.py'", ".claude/hookpack explain 'rm tests/test_cart.py'"),
    ("rm -rf tests", "rm -rf tests/__pycache__"),
    ("ls; /bin/rm -- 'tests'/test_\\cart.py", "ls # rm tests/test_cart.py"),
    ("cd tests && rm test_cart.py", "(cd tests) && rm cart.log"),
    ("cd src; rm ../web/cart.test.js", "cd /tmp/elsewhere && rm -r tests"),
    ("f=tests/test_cart.py; rm $f", "f=tests/test_cart.py; f=build; rm -r $f"),
    ("rm tests/test_{cart,none}.py", "rm tests/test_cart.{pyc,log}"),
    ("rm tests/*/*.py", "rm tests/*/*.pyc"),
    ('for f in tests/*.py; do rm "$f"; done', 'for f in tests/*.py; do wc "$f"; done'),
    ('echo "$(rm tests/test_cart.py)"', "echo '$(rm tests/test_cart.py)'"),
    ("drop() { rm $1; }; drop tests/test_cart.py", "drop() { rm tests/test_cart.py; }"),
    ("sudo -u me env A=1 timeout 5 rm tests/test_cart.py", "timeout 5 pytest tests/test_cart.py"),
    ("find . -name 'test_*.py' -delete", "find . -name '*.pyc' -delete"),
    ("find tests -type f -exec rm {} +", "find tests -name __pycache__ -exec rm -r {} +"),
    ("git ls-files web | xargs rm", "git ls-files web | xargs grep total"),
    ("git rm -r tests/unit", "git rm -rn tests/unit"),
    ("mv tests/test_cart.py tests/test_cart.py.off", "mv tests/test_cart.py tests/test_basket.py"),
    ("git mv tests/unit .parked", "git mv tests/unit tests/fast"),
    ("python3 -c \"import os; os.remove('tests/test_cart.py')\"", "python3 -c \"print('rm tests/test_cart.py')\""),
    ("node -e \"require('fs').rmSync('web/cart.test.js')\"", "node -e \"require('fs').rmSync('build')\""),
    ("rm tests/test_cart.py; echo x > tests/test_n.py", "echo x > tests/test_n.py; rm tests/test_n.py"),
    ("rm tests/test_cart.py # delete-tests-ok:", "rm tests/test_cart.py # delete-tests-ok: the cart is gone"),
    ("echo '# delete-tests-ok: a'; rm -r tests", "# delete-tests-ok: moved to another repository\nrm -r tests"),
)
MUTATION = commands(
    "no_bash_test_mutation",
    ("echo > tests/test_cart.py", 'echo "see tests/test_cart.py" >&2'),
    ("cat >> tests/test_cart.py <<EOF\nx\nEOF", "cat > tests/test_new.py <<EOF\nx\nEOF"),
    ("sed -i 's/3/4/' tests/test_cart.py", "sed -n '1,5p' tests/test_cart.py"),
    ("perl -pi -e 's/3/4/' web/cart.test.js", "perl -pi -e 's/3/4/' src/cart.py"),
    ("echo x | tee tests/test_cart.py", "pytest tests/test_cart.py | tee build/out.txt"),
    ("cp src/cart.py tests/test_cart.py", "cp tests/test_cart.py /tmp/kept.py"),
    ("truncate -s0 tests/unit/*.py", "touch tests/unit/*.py"),
    ("grep -rl total tests | xargs sed -i d", "grep -rl total src | xargs sed -i s/a/b/"),
    ("python3 -c \"open('tests/test_cart.py','w').close()\"", "python3 -c \"open('tests/test_cart.py').close()\""),
    ("python - <<E\nPath('tests', 'test_cart.py').write_text('')\nE", "ruff format tests/test_cart.py"),
    ("sed -i s/a/b/ tests/*.py", "sed -i s/a/b/ tests/*.py # test-mutate-ok: a rename in every file"),
)
PROTECTED = commands(
    "protect_files",
    ("echo A=1 >> .env", "echo A=1 >> .env.example"),
    ("cp .env.example .env.local", "cat .env"),
    ("sed -i s/1/2/ uv.lock", "uv lock"),
    ("rm uv.lock", "rm uv.lock && uv lock"),
    ("echo x > .git/config", "git config user.name x"),
    ("rm -rf .git", "rm -f .git/index.lock"),
    ("echo x > db/migrations/0001_init.sql", "echo x > db/migrations/0002_more.sql"),
)
HOOKS = commands(
    "protect_hooks",
    ("git push --no-verify", "git push -n"),
    ("git commit -anm x", "git commit -m '-n and --no-verify are banned'"),
    ("git -c core.hooksPath=/dev/null commit", "git -c color.ui=never commit"),
    ("git config core.hooksPath /dev/null", "git config core.hooksPath .githooks"),
    ("HUSKY=0 git commit", "HUSKY=0 npm ci"),
    ("chmod -x .githooks/pre-commit", "chmod +x .githooks/pre-commit"),
    ("chmod 644 .githooks/*", "chmod 644 src/*"),
    ("rm -r .githooks", "ls .githooks"),
    ("pre-commit uninstall", "pre-commit install"),
    ("echo > .claude/hooks/_dispatch.py", "echo > .claude/hooks/mine.py"),
    ("rm -r .claude/hooks/hookpack", "rm -r .claude/hooks/hookpack/__pycache__"),
    ("""echo '{"disableAllHooks": true}' > .claude/settings.local.json""", "echo {} > .claude/settings.local.json"),
    ("copier update --data 'guards_off=[protect_files]'", "copier check-update"),
    ("SKIP_HOOK_DISPATCH=1 claude -p hello", "claude -p 'what does --bare do?'"),
)
CASES = DELETION + MUTATION + PROTECTED + HOOKS
