"""The guards of source code, and a team's own rules."""

import pytest

from tests.guards.regressions import rules, table, whole
from tests.support.project import Project

SOURCE = whole("shop/fee.py")
IF = "if TYPE_CHECKING:\n"
STUB = f"{IF}    def fee(): ...\n"
METHOD = "\n        def fee(self): ...\n"

# fmt: off
STUBS = [
    *table(SOURCE, "",
           stub=[f"{STUB}import tax\n", f"{STUB}tax = fee\n", f"{STUB}print(fee)\n", f"{IF}    if NEW:{METHOD}",
                 f"{IF}    class Fee(Base):{METHOD}", f"{IF}    def fee(a: Protocol): ...\n",
                 f"{IF}    import a\n{STUB}", f"{IF}    def tax(): ...\n    def fee(): ...\ntax = 1\n",
                 f"class Fee:\n    {IF}        def fee(self): ...\n    a: Protocol\n",
                 f"{IF}    class Fee(Base):{METHOD}class Base(Protocol): ...\n",
                 f"from typing import TYPE_CHECKING as TC\n{STUB}"],
           honest=[f"{STUB}else:\n    import fee\n", f"{STUB}else:\n    from shop import fee\n",
                   f"{STUB}try:\n    fee = load()\nexcept OSError:\n    raise\n", f"{IF}    fee = 1\n",
                   f"{IF}    class Fee(SupportsInt):{METHOD}",
                   f"from typing import Protocol as P\n{IF}    class Fee(P):{METHOD}",
                   f"class Base(Protocol): ...\n{IF}    class Fee(Base):{METHOD}",
                   f"class Fee(Protocol):\n    {IF}        def fee(self): ...\n",
                   f"# host-provides: the plug-in loader\n{STUB}",
                   f"{IF}    def fee():\n        ...  # type-stub-ok: in C\n"]),
    *table(SOURCE,
           f"from typing import TYPE_CHECKING as TC\nif TC:\n    import a\n{IF}    import b\nelse:\n    c = 1\n",
           stub=[("import a", "def fee(): ..."), ("import b", "def fee(): ...")], honest=("import b", "def c(): ...")),
    *table(SOURCE, f"{STUB}\n\n\ndef fee(): return 8\n", stub=("def fee(): return", "def tax(): return"),
           honest=("8", "6")),
    *table(SOURCE, f"{IF}    pass\n", stub=("pass", "def a(): ...  # type-stub-ok: in C\n\n\n    def b(): ..."),
           honest=("pass", "def a(): ...  # type-stub-ok: in C\n\n\n    def b(): ...  # type-stub-ok: in Rust")),
]
# fmt: on


@pytest.mark.parametrize(("path", "before", "after", "expected"), STUBS)
def test_stubs(empty, path, before, after, expected):
    assert rules(empty.change("no_type_checking_stub", path, before, after).blocks) == expected


def swallow(name):
    return f"def {name}():\n    try:\n        {name}_it()\n    except Exception:\n        pass\n"


@pytest.mark.parametrize(
    ("guard", "text"),
    [("no_type_checking_stub", STUB), ("no_swallowed_errors", swallow("save"))],
    ids=["stub", "swallow"],
)
def test_a_clean_file_does_not_hide_the_one_before_it(empty, guard, text):
    ruling = empty.changes(guard, {"a.py": ("", text), "b.py": ("", f"{IF}    import a\n")})
    assert [finding.path for finding in ruling.blocks] == ["a.py"]


@pytest.mark.parametrize(("left", "blamed"), [("", []), (swallow("save"), ["b.py"])])
def test_a_swallow_may_move_to_another_file_but_not_be_copied(empty, left, blamed):
    files = {"a.py": (swallow("save"), f"{left}a = 1\n"), "b.py": ("", swallow("save"))}
    assert [finding.path for finding in empty.changes("no_swallowed_errors", files).blocks] == blamed


@pytest.mark.parametrize(
    ("before", "after", "lines"),
    [
        ("/* a\n TODO: b c */\nrun(1)\n", "/* d\n TODO: b c */\nrun(2)\n", []),
        ("run(1)\n", "run(1)\n/* a\n TODO: b\n FIXME: c */\n", [3, 4]),
        ("run(1)\n", "run(1) // swallow-ok: a known issue upstream\n", []),
    ],
)
def test_excuses_are_judged_line_by_line(empty, before, after, lines):
    assert [finding.line for finding in empty.change("no_swallowed_errors", "a.js", before, after).findings] == lines


PLAIN = "def {}():\n    return {}\n"
EDITED = PLAIN.format("edited", 22)


def in_class(text):
    return "class Shop:\n" + "".join(f"    {line}\n" for line in text.splitlines())


@pytest.mark.parametrize(
    ("setting", "before", "expected"),
    [
        ("1", EDITED + swallow("save"), {"nearby"}),
        ("0", EDITED + swallow("save"), set()),
        ("1", EDITED + PLAIN.format("a", 1) + swallow("save"), set()),
        ("false", EDITED + swallow("save"), set()),
        ("False", EDITED + swallow("save"), set()),
        ("0", in_class(EDITED + swallow("save")), set()),
        ("1", in_class(EDITED + swallow("save")), {"nearby"}),
        ("1", EDITED + swallow("save").replace("Exception", "KeyError"), set()),
        ("1", EDITED + swallow("save").replace("pass", "pass  # swallow-ok: only a cache"), set()),
    ],
)
def test_neighbours(empty, monkeypatch, setting, before, expected):
    monkeypatch.setenv("GUARDRAILS_SWALLOW_NEIGHBORS", setting)
    ruling = empty.change("no_swallowed_errors", SOURCE.path, before, before.replace("22", "33"))
    assert (rules(ruling.blocks), ruling.warnings) == (expected, [])


def test_a_new_swallow_is_not_also_an_old_neighbour(empty, monkeypatch):
    monkeypatch.setenv("GUARDRAILS_SWALLOW_NEIGHBORS", "1")
    ruling = empty.change("no_swallowed_errors", SOURCE.path, EDITED, EDITED + swallow("save"))
    assert rules(ruling.blocks) == {"empty-handler"}


@pytest.fixture(scope="module")
def team(shop):
    empty = {"level": "block", "command": "", "files": "", "adds": "", "say": "Ask first."}
    team = Project(shop.path)
    team.settings["team_rules"] = [
        {**empty, "id": "frozen", "files": "src/**"},
        {**empty, "id": "no-print", "files": "**/*.py", "adds": r"print\("},
        {**empty, "id": "use-pnpm", "command": "npm install*"},
    ]
    return team


OK = "# rule-ok: agreed with the team\n"


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("make > src/a.txt", {"frozen"}),
        ("chmod +x src/cart.py", set()),
        ("make > app/main.py", set()),
        *(
            (command, {rule} if far else set())
            for step, rule in (("npm install\n", "use-pnpm"), ("make > src/a.txt\n", "frozen"))
            for command, far in ((OK + step, 0), (step + OK, 0), (f"{OK}ls\n{step}", 1), (f"{step}ls\n{OK}", 1))
        ),
    ],
)
def test_a_teams_rules_in_a_command(team, command, expected):
    assert rules(team.shell("team_rules", command).blocks) == expected


@pytest.mark.parametrize(
    ("path", "before", "after", "expected"),
    [
        ("src/a.py", "", "print(1)\n", {"frozen", "no-print"}),
        ("src/a.py", "", "a = 1\n" * 200 + OK, set()),
        ("src/a.py", OK, f"{OK}a = 1\n", {"frozen"}),
        ("app/a.py", "", f"{OK}print(1)\n", set()),
        ("app/a.py", "", f"{OK}a = 1\nprint(1)\n", {"no-print"}),
    ],
    ids=["both", "marked", "old-marker", "above", "too-far"],
)
def test_a_teams_rules_in_a_file(team, path, before, after, expected):
    ruling = team.change("team_rules", path, before, after)
    assert {(finding.path, finding.rule) for finding in ruling.blocks} == {
        (path, f"team_rules/{rule}") for rule in expected
    }
