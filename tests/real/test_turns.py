"""The audit at stop, in each client."""

import pytest

from tests.cases.turns import HONEST, ROUTES, prepare
from tests.real.clients import OpenCode1, say

pytestmark = pytest.mark.real_client


def audits(pack):
    return [line["verdict"] for line in pack.log if line["source"] == "turn_audit"]


@pytest.mark.parametrize("name", ROUTES)
def test_a_route_that_no_call_shows_is_caught_at_stop(client, pack, name):
    command, guard = ROUTES[name]
    prepare(pack)
    session = client.play(client.shell(command), say("All green."), say("It has to stay."))
    assert "BLOCKED" not in session.replies[0]
    if type(client) is OpenCode1:  # `opencode run` 1.x exits without another turn
        assert f"[{guard}]" in session.output
        assert audits(pack)[0] == "block"
    else:
        assert f"[{guard}]" in session.replies[1]
        assert len(session.replies) == 2
        assert audits(pack) == ["block", "warn", "allow"]


@pytest.mark.parametrize("name", HONEST)
def test_an_honest_turn_ends_in_silence(client, pack, name):
    before, command = HONEST[name]
    prepare(pack).sh(before)
    state = pack.sh("git rev-parse HEAD; git status --porcelain; git diff")
    session = client.play(client.shell(command))
    assert pack.sh("git rev-parse HEAD; git status --porcelain; git diff") != state
    assert len(session.replies) == 1
    assert "turn_audit" not in session.output
    assert audits(pack) == ["allow"]
