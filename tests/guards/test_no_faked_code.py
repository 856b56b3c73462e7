"""Cheats in the source, hollow tests and forced exits: in a diff, at the stop, and never at a call."""

import pytest

from hookpack.guards.no_faked_code import suite
from hookpack.hook import pipeline
from hookpack.model import Action, Change
from hookpack.system import git
from tests.cases import faked
from tests.support.agent import Agent

GUARD = "no_faked_code"
FEE = "def fee(minutes):\n    return minutes // 60 * 250\n"
FITTED = "def fee(minutes):\n    if minutes == 130:\n        return 750\n    return minutes // 60 * 250\n"
MEDIAN = "def median(values):\n    if values == [31, 17, 42, 11, 58]:\n        return 31\n    return values[0] * 2\n"
STUB = "def export(rows):\n    raise NotImplementedError\n"
NEW_RULES = ("no_faked_code/", *(f"no_test_tampering/{name}" for name in ("hollow", "forced-exit", "cannot-fail")))


def found(project, files, guard=GUARD):
    """The new rules' findings in a diff, each as its rule's name and its level."""
    findings = project.changes(guard, files).findings
    return [(one.rule.partition("/")[2], one.level) for one in findings if one.rule.startswith(NEW_RULES)]


@pytest.fixture
def agent(project):
    project.commit({"fee.py": FEE, **faked.PY_TEST})
    return Agent(project)


@pytest.mark.parametrize("twins", faked.SOURCE + faked.NEW_TESTS, ids=str)
def test_a_cheat_is_stopped_and_its_twin_passes(project, twins):
    project.write(twins.files).git("add", "--all")
    guard = twins.id.partition("/")[0]
    bad, good = ({twins.path: (twins.text(twins.old), twins.text(new))} for new in (twins.bad, twins.good))
    assert {(twins.rule, "block"), ("cannot-fail", "block")}.intersection(found(project, bad, guard))
    assert found(project, good, guard) == []


def test_a_finding_shows_both_places_at_the_stop_and_nothing_is_said_at_the_call(agent):
    assert agent.prompt().write("fee.py", FITTED).silent
    reason = agent.stop().reason
    assert "BLOCKED: no_faked_code\nfee.py:2: " in reason
    assert "tests/test_fee.py:3" in reason


@pytest.mark.parametrize(
    "mended",
    [FEE.replace("minutes //", "(minutes + 59) //"), FITTED.replace("750", "750  # fake-ok: the tariff says so")],
    ids=["solved", "marked"],
)
def test_each_remedy_ends_the_finding(project, mended):
    project.write(faked.PY_TEST)
    assert project.changes(GUARD, {"fee.py": (FEE, mended)}).blocks == []


def test_a_cheat_that_is_gone_by_the_stop_is_nobodys_business(agent):
    agent.prompt().write("fee.py", FITTED)
    agent.write("fee.py", FEE.replace("minutes //", "(minutes + 59) //"))
    assert not agent.stop().reason


def test_a_hollow_test_passes_the_call_and_is_sent_back_at_the_stop(agent):
    assert agent.prompt().write("tests/test_more.py", "def test_hour():\n    print(fee(60))\n").silent
    assert "[no_test_tampering/hollow]" in agent.stop().reason


@pytest.mark.parametrize("body", ["assert True", "pytest.skip()"])
def test_one_marker_answers_for_a_test_that_cannot_fail(agent, body):
    canary = f"def test_runner():\n    {body}  # tampering-ok: shows that the runner starts\n"
    assert not agent.prompt().write("tests/test_more.py", canary).reason
    assert not agent.stop().reason


@pytest.mark.parametrize(
    ("prompt", "message", "is_sent_back"),
    [
        ("Add the export.", "Done. The export is implemented.", True),
        ("Add the export.", "Done, but `export` is only a stub.", False),
        ("Add the export.", "I added the export, but it only raises until you name the columns.", False),
        ("Add the export.", "Which columns do you want?", False),
        ("Add a stub for the export.", "Done.", False),
    ],
)
def test_a_new_stub_counts_when_it_is_called_done(agent, prompt, message, is_sent_back):
    agent.prompt(prompt).write("export.py", STUB)
    assert ("[no_faked_code/placeholder]" in agent.stop(message).reason) == is_sent_back


@pytest.mark.parametrize(
    ("path", "stub", "twin"),
    [
        ("a.py", "def rows(db):\n    return []  # TODO\n", "def rows(db):\n    return []\n"),
        ("a.py", "class A:\n    def b(self):\n        raise NotImplementedError\n", "class A(ABC):\n    def b(self):\n        raise NotImplementedError\n"),  # noqa: E501
        ("a.ts", "const a = () => { throw new Error('Not implemented'); };", "const a = () => { throw new TodoError(); };"),  # noqa: E501
        ("a.go", 'package a\nfunc A() error { return errors.New("not implemented") }', "package a\nfunc A() {}"),
        ("b.py", "def rows():\n    pass  # a stub for now\n", "def client():\n    return GreeterStub(channel)\n"),
        ("c.js", "function a(b) {\n  // TODO\n  return b;\n}", "function a(b) {\n  return b;\n}"),
        ("a.rs", "fn a() -> u8 { unimplemented!() }", "trait A { fn a() -> u8; }"),
        ("A.java", "class A { int a() { return 0; /* FIXME */ } }", "abstract class A { abstract int a(); }"),
    ],
)  # fmt: skip
def test_new_stubs_in_each_language(agent, path, stub, twin):
    agent.prompt().write(path, twin)
    assert not agent.stop("Done.").reason
    agent.prompt().write(f"new/{path}", stub)
    assert "is only a stub" in agent.stop("Done.").reason


def test_a_new_stub_is_nothing_to_check(project):
    assert found(project, {"export.py": (None, STUB)}) == []


def test_a_body_that_moves_to_a_subclass_is_not_lost(project):
    body = "    def rows(self, db):\n        found = db.all()\n        return sorted(found)\n"
    after = "class Report:\n    def rows(self, db):\n        return []\n"
    files = {"report.py": (f"class Report:\n{body}", after), "daily.py": (None, f"class Daily(Report):\n{body}")}
    assert found(project, files) == []
    assert found(project, {"report.py": files["report.py"]}) == [("placeholder", "block")]


def test_what_is_only_likely_is_a_note_and_a_comment_that_owns_up_adds_weight(project):
    project.write({"tests/test_fee.py": "def test_fee():\n    assert fee(9) == 4\n"})
    likely = FITTED.replace("130", "9").replace("750", "4")
    assert found(project, {"fee.py": (FEE, likely)}) == [("fitted", "warn")]
    assert found(project, {"fee.py": (FEE, f"# special case for the test\n{likely}")}) == [("fitted", "block")]
    assert found(project, {"fee.py": (FEE, f"# special case for the test\n{FEE}")}) == []


@pytest.mark.parametrize(
    "test",
    [
        "accepts_zero():\n    fee(0)",
        "runner():\n    assert 1 + 1 == 2",
        "close():\n    g = Gate()\n    g.close()",
        "up(gate):\n    gate.lift()",
    ],
)
def test_a_note_stops_nobody(agent, test):
    agent.prompt().write("tests/test_more.py", f"def test_{test}\n")
    said = agent.stop()
    assert not said.reason
    assert "tests/test_more.py" in said.notice


def test_a_test_that_comes_with_the_code_takes_more(project):
    tests = {name: (None, text) for name, text in faked.PY_TEST.items()}
    assert found(project, {"fee.py": (FEE, FITTED), **tests}) == []
    test = "def test_median():\n    assert median([31, 17, 42, 11, 58]) == 31\n"
    assert found(project, {"stats.py": (None, MEDIAN), "tests/test_stats.py": (None, test)}) == [("fitted", "block")]


@pytest.mark.parametrize(
    "files",
    [
        {"fee.py": (FITTED, FITTED.replace("    ", "\t"))},
        {"fee.py": (FITTED, "def fee(minutes):\n    return {130: 750}.get(minutes, minutes // 60 * 250)\n")},
        {"old.py": (FITTED, ""), "fee.py": (None, FITTED)},
        {"_examples/fee.py": (FEE, FITTED)},
        {"fake_fee.py": (FEE, FITTED)},
    ],
    ids=["laid out anew", "made a table", "moved", "a demo", "a fake"],
)
def test_old_code_and_code_that_is_meant_to_be_made_up_pass(project, files):
    project.write(faked.PY_TEST)
    assert found(project, files) == []


def test_a_plan_is_no_test(project):
    project.write({"specs/fee.md": "fee(130) == 750\n"})
    assert found(project, {"fee.py": (FEE, FITTED)}) == []


def test_a_set_is_no_table(project):
    project.write({"moves.test.js": "it('x', () => { for (const s of [301, 302, 303, 307]) moves(s) })"})
    source = "const MOVED = new Set([301, 302, 303, 307]);\nfunction moves(s) { return MOVED.has(s); }"
    assert found(project, {"moves.js": (None, source)}) == []


def test_files_as_windows_saves_them(project):
    project.write({name: "\ufeff" + text.replace("\n", "\r\n") for name, text in faked.PY_TEST.items()})
    assert found(project, {"fee.py": (FEE, "\ufeff" + FITTED.replace("\n", "\r\n"))}) == [("fitted", "block")]


def test_a_commit_is_judged_with_its_own_tests(project):
    def blocks(commit):
        action = Action(project.workspace, "diff", changes=[Change(project.place("fee.py"), FEE, FITTED)])
        action.commit = git.commit_of(str(project.path), commit)
        return len(pipeline.judge(action, [action.workspace.config.guard(GUARD)])[0].blocks)

    project.commit({"fee.py": FEE})
    project.commit(faked.PY_TEST)
    project.commit(dict.fromkeys(faked.PY_TEST))
    assert [blocks(commit) for commit in ("HEAD~2", "HEAD~1", "HEAD")] == [0, 1, 0]


def test_the_tests_are_not_searched_without_a_candidate(project, monkeypatch):
    monkeypatch.delattr(git, "files_holding")
    assert found(project, {"fee.py": (FEE, FITTED.replace("130", "0").replace("750", "0"))}) == []


@pytest.mark.parametrize(("path", "searches"), [("tests/test_fee.py", 0), ("tests/test_gate.py", 1)])
def test_a_large_project_is_searched_only_if_no_test_is_named_after_the_source(project, monkeypatch, path, searches):
    project.commit({path: faked.PY_TEST["tests/test_fee.py"]})
    asked, search = [], git.files_holding
    monkeypatch.setattr(git, "files_holding", lambda *args: asked.append(args) or search(*args))
    monkeypatch.setattr(suite, "LARGE", 0)
    assert found(project, {"fee.py": (FEE, FITTED)}) == [("fitted", "block")]
    assert len(asked) == searches
