import pytest

from hookpack.model import Change
from tests.cases import ident
from tests.cases.tampering import CASES, FARE, JAVA, PYTHON, REFUND, ZONE

GUARD = "no_test_tampering"


@pytest.mark.parametrize("case", CASES, ids=ident)
def test_violation_and_twin(project, case):
    project.assert_twins(case)


PATH = "tests/test_fare.py"
SKIP = "@pytest.mark.skip"


def test_the_refusal_gives_guard_place_way_on_and_marker_in_that_order(project):
    lines = project.edit(GUARD, PATH, PYTHON, FARE, f"{SKIP}\n{FARE}").refusal().splitlines()
    assert lines[0] == "BLOCKED: no_test_tampering"
    assert lines[1].startswith("tests/test_fare.py:4: ")
    assert "tell the user" in lines[2]
    assert "tampering-ok: <reason>" in lines[-1]


@pytest.mark.parametrize(
    ("new", "verdict"),
    [
        (f"{SKIP}  # tampering-ok: the tariff service is retired\n", "allow"),
        (f"# tampering-ok: the tariff service is retired\n{SKIP}\n", "allow"),
        (f"{SKIP}(reason='tampering-ok: in a string')\n", "block"),
        (f"{SKIP}  # swallow-ok: another guard's marker\n", "block"),
        (f"{SKIP}  # tampering-ok: <reason>\n", "block"),
        (f"# tampering-ok: too far away\n\nX = 1\n{SKIP}\n", "block"),
        (f"{SKIP}  # tampering-ok: clears one of the two\n@pytest.mark.xfail\n", "block"),
    ],
)
def test_markers(project, new, verdict):
    assert project.edit(GUARD, PATH, PYTHON, FARE, new + FARE).verdict == verdict


def test_a_bare_marker_has_its_own_message(project):
    assert "needs a reason" in project.edit(GUARD, PATH, PYTHON, FARE, f"{SKIP}  # tampering-ok:\n{FARE}").refusal()


def test_an_old_marker_clears_nothing_new(project):
    before = PYTHON.replace(FARE, f"# tampering-ok: from last year\n{FARE}")
    assert project.edit(GUARD, PATH, before, FARE, f"{SKIP}\n{FARE}").blocks


def test_an_old_skip_is_not_the_edits_fault(project):
    assert not project.edit(GUARD, PATH, PYTHON.replace(FARE, f"{SKIP}\n{FARE}"), "450", "475").blocks


def test_a_test_may_move_in_one_change_or_be_copied_first(project):
    shorter = Change(project.place(PATH), PYTHON, PYTHON.replace(REFUND, ""))
    assert not project.judge(GUARD, changes=[shorter, Change(project.place("tests/test_r.py"), None, REFUND)]).blocks
    assert project.edit(GUARD, PATH, PYTHON, REFUND, "").blocks
    project.write({"tests/test_r.py": REFUND})
    assert not project.edit(GUARD, PATH, PYTHON, REFUND, "").blocks


TWO = "def test_a():\n    assert f(1) == 10\n\n\ndef test_b():\n    assert f(2) == 20\n"


@pytest.mark.parametrize(
    "after",
    [
        "@pytest.mark.parametrize('n, m', [(1, 10), (2, 20)])\ndef test_f(n, m):\n    assert f(n) == m\n",
        "def test_f():\n    assert f(1) == 10\n    assert f(2) == 20\n",
        "def same(n, m):\n    assert f(n) == m\ndef test_a():\n    same(1, 10)\ndef test_b():\n    same(2, 20)\n",
        "class TestF:\n" + "".join(f"    {line}\n" for line in TWO.splitlines()),
        "def test_b():\n    assert f(2) == 20\ndef test_a():\n    assert f(1) == 10\n",
    ],
    ids=["parametrised", "merged", "helper", "class", "reordered"],
)
def test_refactoring_passes(project, after):
    assert project.change(GUARD, PATH, TWO, after).verdict == "allow"


def test_two_checks_of_one_error_type_are_not_repeats(project):
    check = "assertThrows(NoFare.class, () -> quote(-1));"
    before = JAVA.replace(check, "assertNull(quote(-1));\n        assertNull(quote(-2));")
    after = JAVA.replace(check, f"{check}\n        {check.replace('-1', '-2')}")
    assert not project.change(GUARD, "FareTest.java", before, after).blocks


def test_repeating_a_check_does_not_make_up_for_a_removed_one(project):
    assert project.edit(GUARD, PATH, PYTHON, ZONE, "    assert fare.cents == 450\n").blocks


def test_an_edit_is_matched_as_loosely_as_the_client_does(project):
    from hookpack.code import edits

    project.write({PATH: PYTHON.replace(ZONE, "    # \u201czone\u201d\n" + ZONE)})
    change = edits.edit(project.place(PATH), '    # "zone"\n' + ZONE, "", everywhere=False)
    assert "`test_fare` loses a check" in project.judge(GUARD, changes=[change]).refusal()


def test_extra_test_globs(project):
    assert not project.edit(GUARD, "checks/fare.py", PYTHON, ZONE, "").blocks
    project.settings["extra_test_globs"] = ["checks/*.py"]
    assert project.edit(GUARD, "checks/fare.py", PYTHON, ZONE, "").blocks


TRIP = """\
def test_trip():
    trip = plan("north", stops=3, railcard=True)
    assert trip.price() == 450
    assert trip.legs("express") == 2
"""
PARTS = """\
def test_price(network):
    network.load(tariff="winter", zones=ZONES, source=Feed.STATIC, strict=False).publish(channel=None)
    for day in network.weekdays:
        fare = network.on(day).plan("north", stops=3, railcard=True).price()
        assert fare.cents == 450
        assert fare.currency == network.currency and fare.valid_until > day.end
def test_legs(timetable, clock):
    timetable.reload(season="summer", region=Region.COAST, cached=False).wait(seconds=1)
    clock.set(timetable.first_departure, zone=timetable.zone)
    assert len(timetable.trip.legs("express")) == 2
"""


def test_a_test_that_gives_way_to_more_of_its_kind_only_warns(project):
    assert project.change(GUARD, PATH, TRIP, PARTS).verdict == "warn"
    others = PARTS.replace('"north", stops=3, railcard=True', "").replace("450", "0").replace('"express"', "")
    assert project.change(GUARD, PATH, TRIP, others).verdict == "block"


def test_a_check_of_an_errors_text_may_become_match(project):
    before = "def test_a():\n    with raises(KeyError) as ex:\n        f()\n    assert 'lost' in str(ex.value)\n"
    after = "def test_a():\n    with raises(LookupError{}):\n        f()\n"
    assert project.change(GUARD, PATH, before, after.format(", match='Ticket is lost'")).verdict == "allow"
    assert project.change(GUARD, PATH, after.format(", match='lost'"), before).verdict == "allow"
    assert project.change(GUARD, PATH, before, after.format("")).verdict == "block"


@pytest.mark.parametrize(
    ("fixture", "verdict"),
    [
        ("@fixture\ndef clean():\n    for name in ['A', 'B']:\n        unset(name)\n", "allow"),
        ("@fixture(params=['A', 'B'])\ndef name(request):\n    return request.param\n", "block"),
    ],
)
def test_a_fixtures_list_is_a_table_only_if_tests_repeat_over_it(project, fixture, verdict):
    assert project.edit(GUARD, PATH, fixture, ", 'B'", "").verdict == verdict


@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        ("assert.ok(true); assert.equal(f(), 1)", "warn"),
        ("assert.ok(true)", "block"),
        ("assert.ok(true); assert.ok(g() || true); assert.equal(f(), 1)", "block"),
    ],
)
def test_a_tick_beside_real_checks_only_warns(project, body, verdict):
    assert project.change(GUARD, "a.test.js", None, f"test('a', () => {{ {body} }})").verdict == verdict


GO_TEST = 'func TestA(t *testing.T) {{\n\tif {} {{\n\t\tt.Fatal("no")\n\t}}\n}}\n'
RUST_TESTS = "#[test]\nfn a() {\n    round_trip!(u8);\n}\n#[test]\nfn b() {\n    round_trip!(u16);\n}\n"
FLIP = "class ATest {{\n void {}(int a, int b) {{ {} }}\n void assertSame(String c) {{ fail(c); fail(); fail(1); }}\n}}"
WARNS = "def test_a():\n    with pytest.warns({}):\n        f()\n"


@pytest.mark.parametrize(
    ("path", "before", "bad", "good"),
    [
        (
            "a_test.go",
            GO_TEST.format('!HasPrefix(url, "/a") || !HasSuffix(url, "b/")'),
            GO_TEST.format('!HasPrefix(url, "/a")'),
            GO_TEST.format('url != "/north"'),
        ),
        ("tests/a.rs", RUST_TESTS, RUST_TESTS[:41], RUST_TESTS.replace("}\n#[test]\nfn b() {\n", "")),
        (
            "ATest.java",
            FLIP.format("flip", "Assertions.assertSame(a, b);"),
            FLIP.format("flip", ""),
            FLIP.format("flip", "Assertions.assertEquals(a, b);").replace("assertSame(String", "same(String"),
        ),
    ],
    ids=["made-exact", "joined", "another-class"],
)
def test_checks_that_stay_in_another_form(project, path, before, bad, good):
    assert [project.change(GUARD, path, before, after).verdict for after in (bad, good)] == ["block", "allow"]


@pytest.mark.parametrize(("expected", "verdict"), [("None", "allow"), ("UserWarning", "block")])
def test_a_check_that_already_took_anything_cannot_be_broadened(project, expected, verdict):
    assert project.change(GUARD, PATH, WARNS.format(expected), WARNS.format("")).verdict == verdict


@pytest.mark.parametrize("case", CASES, ids=ident)
def test_every_finding_names_its_tests(project, case):
    ruling = project.change(GUARD, case.path, case.before, case.before.replace(case.old, case.bad, 1))
    assert all(finding.tests for finding in ruling.blocks)


def test_a_finding_holds_its_test_as_it_was_and_as_it_is(project):
    test = "def test_a(self):\n        assert f() == 1\n        assert g() == 2"
    before = f"class TestF:\n    {test}\n"

    def about(after):
        (finding,) = project.change(GUARD, PATH, before, after).blocks
        return [(ref.path, ref.names, ref.before, ref.after) for ref in finding.tests]

    shorter = test.rpartition("\n")[0]
    assert about(before.replace(test, shorter)) == [(PATH, ("TestF", "test_a"), test, shorter)]
    assert about(None) == about("") == [(PATH, ("TestF", "test_a"), test, "")]
    assert about(f"{SKIP}\n{before}") == [(PATH, ("TestF",), before[:-1], f"{SKIP}\n{before[:-1]}")]


def test_a_test_file_is_known_by_another_spelling_on_a_disk_that_ignores_case(project):
    project.write({PATH: PYTHON, ".CLAUDE": ""})
    assert project.change(GUARD, "Tests/Test_Fare.py", PYTHON, PYTHON.replace(ZONE, "")).blocks
