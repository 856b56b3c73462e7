import pytest

from tests.cases import ident
from tests.cases.swallows import CALL, CASES, GO, PYTHON, python

GUARD = "no_swallowed_errors"


@pytest.mark.parametrize("case", CASES, ids=ident)
def test_violation_and_twin(project, case):
    project.assert_twins(case)


SWALLOW = python("except Exception", "pass")


@pytest.mark.parametrize(
    ("path", "before", "new"),
    [
        ("a.py", PYTHON, python("except KeyError", "pass")),
        ("a.py", PYTHON, "store(row)  # TODO handle the rest"),
        ("a.py", PYTHON, "store(row)  # good enough for now"),
        ("a.go", GO, "n, _ := store(row)"),
    ],
)
def test_soft_hits_warn_unless_strict(project, monkeypatch, path, before, new):
    assert project.edit(GUARD, path, before, CALL, new).verdict == "warn"
    monkeypatch.setenv("GUARDRAILS_STRICT", "1")
    assert project.edit(GUARD, path, before, CALL, new).verdict == "block"


@pytest.mark.parametrize("path", ["tests/test_a.py", "vendor/a.py", "legacy/deep/a.py", "a_pb2.py", "../a.py"])
def test_out_of_scope(project, path):
    project.settings["unguarded_globs"] = ["legacy/**"]
    assert project.change(GUARD, str(project / path), PYTHON, PYTHON.replace(CALL, SWALLOW)).verdict == "allow"


def test_a_code_fence_is_prose(project):
    assert project.change(GUARD, "guide.md", "", f"```python\n{SWALLOW}\n```\n").verdict == "allow"


def test_a_marker_clears_it_and_keeps_its_reason(project):
    ruling = project.edit(GUARD, "a.py", PYTHON, CALL, SWALLOW + "  # swallow-ok: a cache may be lost")
    assert (ruling.verdict, ruling.waived[0].waiver) == ("allow", ("swallow-ok", "a cache may be lost"))


def test_only_the_second_of_two_equal_handlers_is_new(project):
    before = PYTHON.replace(CALL, SWALLOW)
    ruling = project.change(GUARD, "a.py", before, before + before.replace("save", "load"))
    assert [finding.line for finding in ruling.blocks] == [9]


@pytest.mark.parametrize(("setting", "verdict"), [("", "allow"), ("0", "allow"), ("1", "allow"), ("2", "block")])
def test_neighbours(project, monkeypatch, setting, verdict):
    monkeypatch.setenv("GUARDRAILS_SWALLOW_NEIGHBORS", setting)
    before = PYTHON.replace(CALL, SWALLOW) + "def b():\n    return 1\ndef c():\n    return 22\n"
    assert project.edit(GUARD, "a.py", before, "22", "33").verdict == verdict


def test_no_neighbours_still_covers_the_edited_function(project, monkeypatch):
    monkeypatch.setenv("GUARDRAILS_SWALLOW_NEIGHBORS", "0")
    assert project.edit(GUARD, "a.py", PYTHON.replace(CALL, SWALLOW), "store", "keep").blocks


@pytest.mark.parametrize(("success", "verdict"), [("return", "warn"), ("count += 1", "block")])
def test_trying_candidates_in_turn(project, success, verdict):
    loop = f"for read in readers:\n  try:\n    read()\n  except Exception:\n    continue\n  else:\n    {success}\n"
    assert project.change(GUARD, "a.py", "", loop).verdict == verdict


@pytest.mark.parametrize(
    ("tried", "rest", "verdict"),
    [
        ("row = parse(line)", "show(row)", "warn"),
        ("row = parse(line)", "show(line)", "block"),
        ("row = parse(line); store(row)", "show(row)", "block"),
        ("store(line)", "show(line)", "block"),
    ],
)
def test_giving_up_on_a_value_that_the_rest_needs(project, tried, rest, verdict):
    code = f"function on(line) {{\n  let row\n  try {{ {tried} }} catch {{ return }}\n  {rest}\n}}\n"
    assert project.change(GUARD, "a.js", "", code).verdict == verdict


@pytest.mark.parametrize(("following", "verdict"), [("if (-not $?) { throw 'No row' }", "allow"), ("Save", "block")])
def test_a_silenced_command_whose_status_is_read(project, following, verdict):
    script = f"Set-Row $row -ErrorAction SilentlyContinue\n{following}\n"
    assert project.change(GUARD, "a.ps1", "", script).verdict == verdict


@pytest.mark.parametrize(("value", "verdict"), [("Ignore", "warn"), ("Stop", "allow")])
def test_a_splat(project, value, verdict):
    assert project.change(GUARD, "a.ps1", "", f"$with = @{{ ErrorAction = '{value}' }}").verdict == verdict


def test_an_old_handler_is_known_by_its_own_text_when_the_code_around_it_changes(project):
    def step(call, comment):
        return f"try:\n    {call}\nexcept Exception:  # {comment}\n    pass\n"

    after = step("load(b)", "the old one") + step("save()", "swallow-ok: the cache may be gone")
    for text in (after, step("save()", "swallow-ok: the cache may be gone") + step("load(b)", "the old one")):
        assert not project.change("no_swallowed_errors", "a.py", step("load(a)", "the old one"), text).blocks


def test_an_old_swallow_may_take_another_form(project):
    before = "def f():\n    try:\n        g()\n    except Exception:\n        pass\n"
    after = "def f():\n    with suppress(Exception):\n        g()\n"
    assert not project.change("no_swallowed_errors", "a.py", before, after).blocks
    assert project.change("no_swallowed_errors", "a.py", before, after.replace("f()", "h()")).blocks
