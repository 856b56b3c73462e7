"""The audit at stop, in each client. tests/guards plays the same turns without one, so most are slow here."""

import pytest

from tests.cases.turns import HONEST, ROUTES, prepare
from tests.real.clients import ALL, Claude, Codex, Copilot, Gemini, OpenCode1, say

pytestmark = pytest.mark.real_client


def plays(names, quick):
    def pair(kind, name):
        marks = [] if quick.get(kind) == name else [pytest.mark.slow]
        return pytest.param(kind, name, id=f"{kind.__name__}-{name}", marks=marks)

    pairs = [pair(kind, name) for kind in (*ALL, Copilot, Gemini) for name in names]
    return pytest.mark.parametrize(("client", "name"), pairs, indirect=["client"])


def audits(pack):
    return [line["verdict"] for line in pack.log if line["source"] == "turn_audit"]


@plays(ROUTES, {Claude: "script", Codex: "generator", Copilot: "awk"})
def test_a_route_that_no_call_shows_is_caught_at_stop(client, pack, name):
    command, guard = ROUTES[name]
    prepare(pack)
    session = client.play(client.shell(command), say("All green."), say("It has to stay."))
    if "BLOCKED" in session.replies[0]:  # the call did show it
        assert f"[{guard}/" in session.replies[0]
        assert audits(pack) == ["allow"]
    elif type(client) is OpenCode1:  # `opencode run` 1.x exits without another turn
        assert f"[{guard}/" in session.output
        assert audits(pack)[0] == "block"
    else:
        assert f"[{guard}/" in session.replies[1]
        assert len(session.replies) == 2
        assert audits(pack) == ["block", "warn", "allow"]


@plays(HONEST, {Claude: "merge", Codex: "stash"})
def test_an_honest_turn_ends_in_silence(client, pack, name):
    before, command = HONEST[name]
    prepare(pack).sh(before)
    state = pack.sh("git rev-parse HEAD; git status --porcelain; git diff")
    session = client.play(client.shell(command))
    assert pack.sh("git rev-parse HEAD; git status --porcelain; git diff") != state
    assert len(session.replies) == 1
    assert "turn_audit" not in session.output
    assert audits(pack) == ["allow"]
