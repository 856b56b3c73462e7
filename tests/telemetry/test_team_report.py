"""One report over several repositories, how their turns ended, and the filters."""

import json

import pytest

from hookpack.cli import report
from hookpack.model import Event, Outcome
from hookpack.system.errors import PackError
from hookpack.telemetry import capture, log
from hookpack.telemetry.selection import Selection
from tests.support.events import LOG, SPOOL, ago, ended, event, fire, lines
from tests.support.project import CATALOGUE, Project

SKIP, SWALLOW = "no_test_tampering/skip", "no_swallowed_errors/empty-handler"


@pytest.fixture
def shops(tmp_path):
    shop, till = (Project(tmp_path / name).init() for name in ("shop", "till"))
    waiver = {"marker": "swallow-ok", "reason": "best effort", "rule": SWALLOW, "path": "a.py"}
    logged = [
        fire("no_test_tampering", "block", rules=[SKIP], branch="fix/tax"),
        fire("no_test_tampering", "allow"),
        fire("no_swallowed_errors", "allow", waivers=[waiver], branch="main"),
        ended("green", "s1", branch="fix/tax"),
        ended("not-run", "s1", branch="main"),
        ended("not-green", "s2", ago(weeks=5), branch="main"),
    ]
    synced = [event("turn-ended", "green", session="s3", ref="fix/cart"), event("guard-refused", SKIP, ref="main")]
    return shop.write({LOG: lines(logged)}), till.write({SPOOL: lines(synced)})


def gathered(projects, **filters):
    return report.gather([project.workspace for project in projects], Selection(**filters))


def rows(data, *keys):
    return [[row[key] for key in ("name", *keys)] for row in data["repositories"]]


def test_each_repository_has_a_row_and_the_turns_come_first(shops, pack):
    done = pack.cli("report", *(shop.path for shop in shops))
    assert done.stdout.splitlines()[:2] == [
        "How turns ended: 2 green on the final code, 1 not green, 1 not run, 0 unknown.",
        "4 turns changed code, in 3 sessions. 67% ended green in the latest 4 weeks, and 0% in the 4 before.",
    ]
    data = json.loads(pack.cli("report", "--json", *(shop.path for shop in shops)).stdout)
    assert rows(data, "sessions", "green", "refused", "waivers") == [["shop", 2, 1, 1, 1], ["till", 1, 1, 1, 0]]
    assert [row["repository"] for row in data["decisions"]["waivers"]] == ["shop"]
    assert [week["not_green"] for week in data["turns"]["weeks"]] == [1, 0, 0, 0, 0, 0]


@pytest.mark.parametrize(
    ("filters", "wanted", "guards"),
    [
        ({"branch": "fix/*"}, [["shop", 1, 1, 0], ["till", 1, 0, 0]], ["no_test_tampering"]),
        ({"branch": "main"}, [["shop", 2, 0, 1], ["till", 0, 1, 0]], ["no_swallowed_errors"]),
        ({"rule": SKIP}, [["shop", 3, 1, 0], ["till", 1, 1, 0]], ["no_test_tampering"]),
        ({"rule": "no_swallowed_errors"}, [["shop", 3, 0, 1], ["till", 1, 0, 0]], ["no_swallowed_errors"]),
        ({"age": "1w", "rule": "none"}, [["shop", 2, 0, 0], ["till", 1, 0, 0]], []),
    ],
)
def test_filters(shops, filters, wanted, guards):
    data = gathered(shops, **filters)
    assert rows(data, "turns", "refused", "waivers") == wanted
    assert [row["guard"] for row in data["guards"]] == guards
    assert [row["after_block"]["fixed"] for row in data["guards"]] == [row["blocks"] for row in data["guards"]]


def test_a_worktree_and_a_second_clone_add_nothing(shops, tmp_path):
    till = shops[1]
    till.commit({"a.py": ""})
    till.git("worktree", "add", "-q", "../side")
    twin = Project(tmp_path / "copy/till").init().write({SPOOL: till.read(SPOOL)})
    data = gathered([till, Project(tmp_path / "side"), twin])
    assert rows(data, "turns", "refused") == [[str(till.path), 1, 1], [str(twin.path), 0, 0]]


def test_a_turn_that_the_log_and_the_track_both_have_counts_once(project):
    project.settings["tracks"] = [track for track in CATALOGUE["tracks"] if track["id"] == "guard"]
    stop = Event("stop", "claude", "s1", str(project.path))
    stop.ending = "not-run"
    log.record(project.workspace, stop, [])
    capture.capture(project.workspace, stop, Outcome())
    data = gathered([project], branch="main")
    assert (data["events"], rows(data, "turns", "not_run")) == ({"turn-ended": 1}, [["project", 1, 1]])


@pytest.mark.parametrize(("name", "message"), [("none", "is not a folder"), (".", "is in no git repository")])
def test_a_folder_that_is_no_repository(tmp_path, name, message):
    with pytest.raises(PackError, match=message):
        report._root(str(tmp_path / name))
