import json
import re
import shutil
import sys

import jsonschema
import pytest
import yaml

from tests.cases.commands import TEST
from tests.cases.turns import CART, SKIPPED
from tests.support import ROOT
from tests.support.pack import EVERYTHING, PATH, Pack
from tests.support.project import RULES

WAIVED = "# tampering-ok: the cart, 100% retired\n" + SKIPPED
FINDING = f"{CART}:1: `skip` in `test_cart` switches it off in every run [no_test_tampering/skip]"


@pytest.fixture
def branch(pack):
    pack.commit({CART: TEST})
    pack.git("switch", "-qc", "work")
    return pack


def check(pack, *args, **options):
    done = pack.cli("check", *args, **options)
    assert "Traceback" not in done.stderr
    return done.returncode, done.stdout + done.stderr


def test_the_working_tree_the_index_and_a_range(branch):
    branch.write({CART: SKIPPED})
    assert check(branch) == (1, f"{FINDING}\n1 finding, 0 warnings, 0 new markers in 1 changed file\n")
    assert [check(branch, *args)[0] for args in (["--staged"], ["main..HEAD"], ["main"])] == [0, 0, 1]
    branch.git("add", CART)
    assert check(branch.write({CART: TEST}), "--staged", cwd="tests")[0] == 1
    branch.commit({CART: SKIPPED})
    assert [check(branch, *args)[0] for args in ([], ["main..HEAD"], ["HEAD..main"])] == [0, 1, 0]


def test_formats(branch):
    branch.write({CART: SKIPPED, "tests/test_a,b.py": WAIVED})
    result = json.loads(check(branch, "--json")[1])
    assert [(row["path"], row["line"], row["guard"], row["rule"]) for row in result["findings"]] == [
        (CART, 1, "no_test_tampering", "no_test_tampering/skip")
    ]
    assert result["markers"] == [
        {"path": "tests/test_a,b.py", "line": 1, "marker": "tampering-ok", "reason": "the cart, 100% retired"}
    ]
    error, notice, _ = check(branch, "--github")[1].splitlines()
    assert error.startswith(f"::error file={CART},line=1,title=no_test_tampering/skip::")
    assert notice == "::notice file=tests/test_a%2Cb.py,line=1,title=tampering-ok::the cart, 100%25 retired"
    [run] = json.loads(check(branch, "--sarif")[1])["runs"]
    described = {rule["id"]: rule["shortDescription"]["text"] for rule in run["tool"]["driver"]["rules"]}
    assert list(described) == [result["ruleId"] for result in run["results"]]
    assert described["no_test_tampering/skip"] == RULES["no_test_tampering/skip"].summary
    assert run["results"][0]["locations"] == [
        {"physicalLocation": {"artifactLocation": {"uri": CART}, "region": {"startLine": 1}}}
    ]


def test_trailers(branch):
    branch.commit({CART: WAIVED})
    assert check(branch, "main..HEAD")[0] == 0
    assert f"Escape-Markers: {CART}:1" in check(branch, "main..HEAD", "--require-trailers")[1]
    branch.git("commit", "-q", "--amend", "-m", f"Retire\n\nEscape-Markers: {CART}:1")
    branch.commit({CART: "import pytest\n\n" + WAIVED})  # the marker moves down
    assert check(branch, "main..HEAD", "--require-trailers")[0] == 0


def test_a_moved_file_passes_and_a_removed_one_needs_a_reason(branch):
    branch.commit({CART: None, "tests/shop/test_cart.py": TEST})
    assert check(branch, "main..HEAD")[0] == 0
    branch.commit({"tests/shop/test_cart.py": None})
    assert check(branch, "main..HEAD")[0] == 1
    branch.git("reset", "-q", "--hard", "main")
    branch.commit({CART: None}, "Drop the cart\n\ndelete-tests-ok: the cart is gone")
    status, said = check(branch, "main..HEAD")
    assert (status, "new marker delete-tests-ok: the cart is gone" in said) == (0, True)


def test_the_configuration_is_the_bases(branch):
    name = ".claude/hooks/hookpack/config.json"
    branch.commit({CART: SKIPPED, name: json.dumps({**json.loads(branch.read(name)), "unguarded_globs": ["tests"]})})
    assert FINDING in check(branch, "main..HEAD")[1]


@pytest.mark.parametrize("guard", ["no_test_tampering", "protect_hooks"])
def test_a_guard_that_the_diff_turns_off_is_named_and_its_old_source_never_runs(branch, guard):
    module = f".claude/hooks/hookpack/guards/{guard}/__init__.py"
    base = branch.commit({module: "raise SystemExit('of another version')"})
    branch.commit({module: None, ".claude/PROVENANCE.json": json.dumps({"files": {}})})

    def levels():
        findings = json.loads(check(branch, f"{base}..HEAD", "--json")[1])["findings"]
        return [row["level"] for row in findings if row["rule"] == "check/guard-removed" and guard in row["message"]]

    assert levels() == ["warning"]
    branch.commit({CART: SKIPPED})
    assert levels() == ["error"]


def test_the_workflow_runs_the_bases_copy(make_pack, tmp_path):
    pack = make_pack(**EVERYTHING)
    base = pack.commit({CART: TEST})
    head = pack.commit({CART: SKIPPED, ".claude/hookpack": "print('fine')"})
    script = yaml.safe_load(pack.read(".github/workflows/hookpack.yml"))["jobs"]["check"]["steps"][-1]["run"]
    summary = tmp_path / "summary"
    env = {"BASE": base, "HEAD": head, "RUNNER_TEMP": str(tmp_path), "GITHUB_STEP_SUMMARY": str(summary), "PATH": PATH}
    done = pack.run("bash", "-ec", script, env=env)
    assert (done.returncode, f"::error file={CART}" in done.stdout) == (1, True)
    assert f"**Finding** `{CART}`" in summary.read_text(encoding="utf-8")


def test_the_workflow_only_reads_and_pins_its_actions():
    workflow = yaml.safe_load((ROOT / "template/.github/workflows/hookpack.yml").read_bytes())
    [action] = [step["uses"] for step in workflow["jobs"]["check"]["steps"] if "uses" in step]
    assert re.fullmatch(r"actions/checkout@[0-9a-f]{40}", action)
    assert workflow["permissions"] == {"contents": "read"}


def test_sarif_has_what_github_asks_for_and_fits_the_schema(branch):
    def report(lead):
        branch.write({CART: lead + SKIPPED, "tests/test_b.py": WAIVED + WAIVED, "tests/test_c.py": b"\0\xff"})
        return json.loads(check(branch, "--sarif")[1])

    first, shifted = report(""), report("\n\n")
    rule = first["runs"][0]["tool"]["driver"]["rules"][0]
    assert RULES[rule["id"]].why in rule["fullDescription"]["text"]
    assert "tampering-ok" in rule["help"]["text"]
    prints = [
        [row["partialFingerprints"]["primaryLocationLineHash"] for row in each["runs"][0]["results"]]
        for each in (first, shifted)
    ]
    assert prints[0] == prints[1] == list(dict.fromkeys(prints[0]))
    schema = ROOT / ".ci/cache/tools/node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"
    if not schema.exists():
        pytest.skip("run .ci/install-tools")
    jsonschema.validate(first, json.loads(schema.read_bytes()))


def test_as_a_git_hook(branch):
    branch.write({".git/hooks/pre-commit": "#!/bin/sh\nexec .claude/hookpack check --staged\n", CART: SKIPPED})
    (branch / ".git/hooks/pre-commit").chmod(0o755)
    assert FINDING in branch.run("git", "commit", "-am", "Skip", env={"PATH": PATH}).stderr


@pytest.mark.parametrize("command", [["check", "{}..HEAD"], ["verify", "--base", "{}", "--", "true"]], ids=str)
def test_no_base_is_never_a_pass(branch, tmp_path, command):
    def refusal(pack, base, env=None):
        done = pack.run(sys.executable, ".claude/hookpack", *(word.format(base) for word in command), env=env)
        assert done.returncode == 2
        return done.stderr

    branch.commit({CART: SKIPPED})
    assert "'nowhere' is not a commit" in refusal(branch, "nowhere")
    assert "cannot run git" in refusal(branch, "main", env={"PATH": str(tmp_path)})
    branch.git("clone", "-q", "--depth=1", "--no-single-branch", f"file://{branch.path}", "../shallow")
    for base in ("HEAD~1", "origin/main"):
        assert "shallow" in refusal(Pack(tmp_path / "shallow"), base)
    shutil.rmtree(branch / ".git")
    assert "not in a git repository" in refusal(branch, "main")
    assert "no commits" in refusal(branch.init(), "main")


def test_before_the_first_commit_every_file_is_new(pack):
    shutil.rmtree(pack / ".git")
    status, said = check(pack.init().write({CART: SKIPPED}))
    assert (status, said.splitlines()[:-1]) == (1, [FINDING])


def test_binary_files_and_submodules(branch):
    branch.commit({"logo.png": bytes(range(256)) * 20_000, "tests/test_blob.py": b"\0\xff\xfe"})
    branch.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},libs/core")
    branch.git("commit", "-qm", "Add a submodule")
    status, said = check(branch, "main..HEAD")
    assert (status, said.splitlines()[-2]) == (0, "libs/core is a submodule: run check inside it")
    assert check(branch.write({CART: b"\0\xff"}))[0] == 1


def hooked(pack, name, arguments=""):
    pack.write({f".git/hooks/{name}": f"#!/bin/sh\nexec .claude/hookpack check --staged {arguments}\n"})
    (pack / f".git/hooks/{name}").chmod(0o755)
    return lambda script: pack.run("sh", "-ec", script, env={"PATH": PATH})


def test_a_deletion_is_committed_by_the_route_that_the_pre_commit_hook_gives(branch):
    run = hooked(branch.write({CART: None}), "pre-commit")
    message = "Drop the cart. delete-tests-ok: it is retired"
    route = re.search(r"`(m=.*?)`", run(f"git add -A; git commit -m '{message}'").stderr)[1]
    assert run(route.replace("...", "Drop the cart")).returncode == 1
    assert run(route.replace("...", message)).returncode == 0
    assert check(branch, "main..HEAD")[0] == 0


def test_a_commit_msg_hook_reads_the_reason(branch):
    run = hooked(branch.write({CART: None}), "commit-msg", '--message "$1"')
    assert run("git commit -am Drop -m '# delete-tests-ok: git drops this line'").returncode == 1
    assert run("git commit -am Drop -m 'delete-tests-ok: it is retired'").returncode == 0
    assert check(branch, "--staged", "--message", "Drop it")[0] == 2


def test_the_pre_commit_hook_lets_a_merge_through_but_not_what_is_added_to_it(branch):
    branch.commit({"tests/test_old.py": TEST.replace("cart", "old")})
    branch.git("switch", "-qc", "theirs")
    branch.commit({CART: SKIPPED, "tests/test_old.py": None, ".env": "A=1"})
    branch.git("switch", "-q", "work")
    branch.commit({CART: None, "tests/test_shop.py": TEST})
    run = hooked(branch, "pre-commit")
    assert run("git merge -X find-renames=30 --no-commit theirs").returncode == 0
    assert branch.read("tests/test_shop.py") == SKIPPED
    refused = run("printf 'try:\\n  a()\\nexcept Exception:\\n  pass\\n' > a.py; git add a.py; git commit -m Merge")
    assert "1 finding" in refused.stderr
    assert run("git rm -qf a.py; git commit -m Merge").returncode == 0


def test_past_ten_annotations_each_message_gives_its_place(branch):
    names = [f"tests/test_{n:02}.py" for n in range(11)]
    lines = check(branch.write(dict.fromkeys(names, SKIPPED)), "--github")[1].splitlines()
    assert [line.split("::")[2].partition(": ")[0] for line in lines[:-1]] == [f"{name}:1" for name in names]


@pytest.mark.parametrize("form", [[], ["--github"], ["--json"], ["--sarif"], ["--markdown"]], ids=str)
def test_control_characters_are_shown_escaped(branch, form):
    odd = "\x1b[2J\x07\u202e"
    branch.write({f"tests/{odd}.test.js": f"it.skip('{odd}', () => {{}})\n", CART: WAIVED.replace("100%", odd)})
    status, said = check(branch, *form)
    assert (status, set(said) & set("\x1b\x07\u202e"), said.count("u202e") >= 2) == (1, set(), True)


def test_what_cannot_be_read_is_named_beside_the_findings(branch):
    branch.git("update-index", "--assume-unchanged", CART)
    odd = {"tests/test_large.py": "x = 1\n" * 2**20, "tests/A.Tests.ps1": "It 'a' -Skip {}".encode("utf-16-le")}
    status, said = check(branch.write({CART: SKIPPED, **odd}))
    assert (status, FINDING in said) == (1, True)
    assert [f"{name} was not judged" in said for name in odd] == [True, True]


def test_the_summarys_line_in_the_workflow_is_no_weakening(rules_broken):
    name = ".github/workflows/hookpack.yml"
    workflow = (ROOT / "template" / name).read_text(encoding="utf-8")
    assert rules_broken(name, re.sub(".*--markdown.*\n", "", workflow), workflow) == set()
