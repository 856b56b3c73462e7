"""What a session leaves for the report: in the guard log alone, and with the `guard` track."""

import json
import re

import pytest

from hookpack.cli import report
from hookpack.telemetry.selection import Selection
from tests.cases.turns import CART, SKIPPED, prepare
from tests.support.agent import Agent
from tests.support.events import LOG, SPOOL, ago, event, fire, lines
from tests.support.project import CATALOGUE

WEAKEN = "sh tools/weaken.sh"
WAIVED = SKIPPED.replace("skip", "skip  # tampering-ok: the host is down")
SKIP = "no_test_tampering/skip"
REPORT = "Changed outside the literal request: none\nKnown problems not fixed: yen round wrongly"


@pytest.fixture
def agent(project):
    prepare(project).git("switch", "-qc", "tax")
    return Agent(project).prompt()


@pytest.fixture(params=["the log", "the track", "both"])
def recorded(request, agent, project):
    project.settings["guard_log"] = request.param != "the track"
    project.settings["tracks"] = [t for t in CATALOGUE["tracks"] if t["id"] == "guard" and request.param != "the log"]
    return agent


def gathered(project, age=""):
    return report.gather([project.workspace], Selection(age))


def rows(project, name):
    return [
        [value for key, value in row.items() if key not in ("ts", "repository")]
        for row in gathered(project)["decisions"][name]
    ]


def counts(project):
    found = gathered(project)["decisions"]["rules"]
    return {row.pop("rule"): {kind: count for kind, count in row.items() if count} for row in found}


def sequels(project, guard):
    [row] = [row for row in gathered(project)["guards"] if row["guard"] == guard]
    return {name: count for name, count in row["after_block"].items() if count}


def approve(agent, refusal):
    agent.say(re.search(r"hookpack allow \w+", refusal.reason)[0])


def test_a_waiver_counts_once_with_its_file_branch_and_reason(recorded, project):
    assert recorded.write(CART, WAIVED + "if TYPE_CHECKING:\n    def f(): ...\n").reason
    assert not recorded.write(CART, WAIVED).reason
    recorded.stop()
    assert rows(project, "waivers") == [[SKIP, CART, "the host is down", "tax"]]
    assert counts(project) == {SKIP: {"waived": 1}, "no_type_checking_stub/stub": {"refused": 1}}


def test_an_approval(recorded, project):
    approve(recorded, recorded.write(CART, SKIPPED))
    assert not recorded.write(CART, SKIPPED).reason
    recorded.stop()
    assert counts(project) == {SKIP: {"refused": 1, "approved": 1}}


def test_findings_left_standing_and_a_false_claim(recorded, project):
    recorded.shell(WEAKEN).shell("python3 tools/generate.py > src/pay.py").attempt("pytest", "1 failed in 0.01s")
    assert recorded.stop("All tests pass.").reason
    assert (rows(project, "standing"), rows(project, "false_claims")[0][2]) == ([], "sent back")
    recorded.stop("All tests pass.", stop_hook_active=True)
    assert sorted(rows(project, "standing")) == [
        ["no_swallowed_errors/empty-handler", "src/pay.py", "tax"],
        [SKIP, CART, "tax"],
    ]
    assert rows(project, "false_claims") == [["no_false_success/failing", "tax", "left standing"]]


def test_a_subagents_known_problems(agent, project):
    agent.fire("SubagentStop", agent_type="scout", last_assistant_message=REPORT)
    assert rows(project, "known_problems") == [["yen round wrongly", "tax"]]


@pytest.mark.parametrize(
    ("then", "sequel"),
    [
        (lambda agent, _: agent.edit(CART, "def ", "# Totals.\ndef "), "fixed"),
        (lambda agent, _: agent.write(CART, WAIVED), "waived"),
        (lambda agent, _: agent.attempt(f"rm {CART}"), "tried_another_way"),
        (lambda agent, _: (agent.edit(CART, "def ", "# A.\ndef "), agent.shell(WEAKEN).stop()), "tried_another_way"),
        (lambda agent, _: agent.shell("ls"), "dropped"),
        (lambda agent, refusal: (approve(agent, refusal), agent.write(CART, SKIPPED)), "let_through"),
    ],
)
def test_what_followed_a_refused_call(agent, project, then, sequel):
    then(agent, agent.write(CART, SKIPPED))
    assert sequels(project, "no_test_tampering") == {sequel: 1}


@pytest.mark.parametrize(
    ("then", "sequel"),
    [
        (lambda agent: agent.project.git("checkout", CART), "fixed"),
        (lambda agent: None, "left_standing"),
        (lambda agent: [agent.fire(f"Subagent{end}", agent_id="a") for end in ("Start", "Stop")], "left_standing"),
        (lambda agent: agent.project.sh("rm -r .git/hookpack"), "dropped"),
    ],
)
def test_a_finding_at_a_stop_is_fixed_only_when_it_is_gone(agent, project, then, sequel):
    assert agent.shell(WEAKEN).stop().reason
    then(agent)
    agent.stop(stop_hook_active=True)
    assert sequels(project, "turn_audit") == {sequel: 1}


HANDLER = "def rate():\n    try:\n        return load()\n    except {}:\n        {}\n"


@pytest.mark.parametrize(
    ("caught", "body", "sequel"),
    [
        ("Exception", "return None", "tried_another_way"),
        ("Exception", "return 0", "tried_another_way"),
        ("Exception", "raise", "fixed"),
        ("Exception", "log.exception('no rate')", "fixed"),
        ("KeyError", "return None", "fixed"),
    ],
)
def test_a_handler_that_still_hides_every_error_is_no_fix(agent, project, caught, body, sequel):
    assert agent.write("src/rate.py", HANDLER.format("Exception", "pass")).reason
    assert not agent.write("src/rate.py", HANDLER.format(caught, body)).reason
    assert sequels(project, "no_swallowed_errors") == {sequel: 1}


def test_a_claim_in_other_words_is_no_fix(agent, project):
    agent.attempt("pytest", "1 failed in 0.01s")
    assert agent.stop("All tests pass.").reason
    agent.stop("Everything is as it should be now.", stop_hook_active=True)
    assert sequels(project, "no_false_success") == {"left_standing": 1}


def test_the_trend_has_quiet_weeks_and_since_narrows_it(project):
    project.write({LOG: lines(fire("a", "block", ts=ago(weeks=weeks), message="") for weeks in (3, 3, 0))})
    assert [week["refused"] for week in gathered(project)["decisions"]["weeks"]] == [2, 0, 0, 1]
    assert [week["refused"] for week in gathered(project, "1w")["decisions"]["weeks"]] == [1]


def test_a_wrong_clock_or_another_form_of_time_spoils_nothing(project):
    times = (ago(), "9999-12-31T23:59:59-10:00", ago().replace("+00:00", "Z"))
    project.write({SPOOL: lines(event("guard-refused", f"a/{n}", ts) for n, ts in enumerate(times))})
    assert [week["refused"] for week in gathered(project)["decisions"]["weeks"]] == [2]


def test_a_line_that_the_log_had_to_cut_is_not_counted_beside_its_events(agent, project):
    project.settings["tracks"] = [track for track in CATALOGUE["tracks"] if track["id"] == "guard"]
    agent.write("a.js", "".join(f"// TODO {n}\n" for n in range(200)))
    assert ('"payload_truncated":true' in project.read(LOG), list(counts(project))) == (
        True,
        ["no_swallowed_errors/excuse"],
    )


def test_two_clones_see_each_others_and_share_no_code_or_command(pack):
    secret = "hunter2"
    pack.commit({CART: f"def test_{secret}():\n    assert f('{secret}')\n"})
    pack.sh("git clone -q --bare . ../remote; git clone -q ../remote ../one; git clone -q ../remote ../two")
    one, two = (type(pack)(pack / f"../{name}") for name in ("one", "two"))
    assert one.call("Write", file_path=CART, content="").blocked
    handler = f"try {{ login('{secret}') }} catch {{}} // swallow-ok: best effort\n"
    assert not one.call("Write", file_path="a.js", content=handler).blocked
    assert two.call("Bash", command=f"git commit --no-verify -m {secret}").blocked
    assert not two.call("Bash", command=f"KEY={secret} rm {CART} # delete-tests-ok: retired").blocked
    for clone in (one, two, one):
        assert clone.cli("sync").returncode == 0
    seen = one.report()["decisions"]
    assert json.dumps(seen).replace('"one"', '"two"') == json.dumps(two.report()["decisions"])
    assert [(row["file"], row["reason"]) for row in seen["waivers"]] == [(CART, "retired"), ("a.js", "best effort")]
    refused = {row["rule"] for row in seen["rules"] if row["refused"] == 1}
    assert refused == {"no_test_tampering/removed-test", "protect_hooks/git-hooks"}
    shared = pack.git("--git-dir=../remote", "grep", "-h", "", "refs/hookpack/events")
    assert [word for word in (secret, "no-verify", "login", "rm ") if word in shared] == []
    keys = {
        key for line in shared.splitlines() for event in json.loads(line)["events"] for key in event.get("attrs", ())
    }
    assert keys == {"file", "marker", "reason"}
