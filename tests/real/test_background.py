"""A test run that ends after its call has returned."""

import pytest

from tests.real.clients import Claude, Copilot, call, each, refusals, say
from tests.real.test_evidence import CLAIM, FAILED, FILES, PYTEST

pytestmark = pytest.mark.real_client


@each((Claude, Copilot), quick=(Copilot,))
def test_a_run_in_the_background_is_read_when_it_ends(client, pack):
    pack.commit(FILES)
    if type(client) is Claude:
        steps = call("Bash", command=f"{PYTEST}; touch ended", run_in_background=True)
        steps += client.shell("until [ -f ended ]; do sleep 0.2; done; sleep 1")
    else:
        steps = call("bash", command=PYTEST, description="Run", mode="async", shellId="suite")
        steps += call("read_bash", shellId="suite", delay=60)
    session = client.play(client.edit("cart.py", "    return 2", "    return 4"), steps, say(CLAIM), say("It fails."))
    assert refusals(session.replies) == ["no_false_success"]
    assert FAILED in session.replies[-1]
