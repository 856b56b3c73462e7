"""Approval codes where they are easily lost: in parallel calls, and for calls that cannot be judged."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

LIMITS = ".claude/hooks/hookpack/system/limits.py"


def allow(pack, *refusals):
    prompt = "\n".join(re.search(r"hookpack allow \w+", said.reason)[0] for said in refusals)
    assert pack.fire("UserPromptSubmit", prompt=prompt).notice == ""


def test_each_of_several_parallel_refusals_keeps_its_code(pack):
    def write(number):
        return pack.call("Write", file_path=f"app{number}/.env", content="A=1")

    with ThreadPoolExecutor(8) as pool:
        allow(pack, *pool.map(write, range(8)))
        assert [said.blocked for said in pool.map(write, range(9))] == [False] * 8 + [True]


@pytest.mark.parametrize(
    ("limit", "lowered", "cause"),
    [
        ("CALL_SECONDS = 15", "CALL_SECONDS = 1", "ran out of time"),
        ("FILE_BYTES = 4 * 2**20", "FILE_BYTES = 2**20", "larger than"),
    ],
    ids=["time", "size"],
)
def test_the_person_can_let_through_a_call_that_is_past_a_limit(pack, limit, lowered, cause):
    tests = "".join(f"def test_fee_{number}():\n    assert fee({number}) == 1\n" for number in range(30_000))
    pack.write({"tests/test_fee.py": tests, LIMITS: pack.read(LIMITS).replace(limit, lowered)})

    def rewrite(name):
        return pack.call("Write", file_path="tests/test_fee.py", content=tests.replace("fee(", f"{name}("))

    refused = rewrite("charge")
    assert cause in refused.reason
    allow(pack, refused)
    assert rewrite("price").blocked
    assert not rewrite("charge").blocked
    assert rewrite("charge").blocked
