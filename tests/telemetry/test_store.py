import json
import subprocess
import sys

import pytest

from tests.support.events import LOG, SPOOL, ago, event, fire, lines, names, store
from tests.support.pack import Pack

# Both run the command line's own `main`, without a process for each call.
PRELUDE = "import os, sys; sys.path.append('.claude/hooks'); from hookpack.cli.main import main\n"
EMITTER = PRELUDE + "for n in range(500): assert not main(['emit', '--type=t', f'--name={sys.argv[1]}-{n}'], '.')"
DYING_FLUSH = (
    PRELUDE
    + """
import hookpack.cli.emit, hookpack.telemetry.store
left = int(sys.argv[1])
def before(event, args):
    global left
    if event in ('open', 'os.rename', 'os.remove', 'os.mkdir', 'fcntl.flock') and (left := left - 1) < 0:
        os.kill(os.getpid(), 9)
sys.addaudithook(before)
main(['emit', '--flush'], '.')
"""
)


def stored(pack):
    """Straight from the files, where a double would not be collapsed."""
    batches = [json.loads(path.read_text()) for path in pack.path.glob(".git/hookpack/events/*")]
    return sorted(event["name"] for batch in batches for event in batch["events"])


@pytest.mark.slow
def test_sixteen_writers_during_repeated_flushes(pack):
    command = [sys.executable, "-c", EMITTER]
    writers = [subprocess.Popen([*command, str(n)], cwd=pack.path, stdout=subprocess.DEVNULL) for n in range(16)]
    while any(writer.poll() is None for writer in writers):
        assert pack.cli("emit", "--flush").returncode == 0
    pack.cli("emit", "--flush")
    assert [writer.returncode for writer in writers] == [0] * 16
    assert stored(pack) == sorted(f"{writer}-{n}" for writer in range(16) for n in range(500))
    assert len(list(pack.path.glob(".git/hookpack/events/*"))) > 1


@pytest.mark.slow
def test_a_flush_killed_before_each_step(pack):
    for step in range(100):
        pack.sh("rm -rf .git/hookpack")
        pack.write({SPOOL: lines([event(name="a"), event(name="b")])})
        status = pack.run(sys.executable, "-c", DYING_FLUSH, step).returncode
        assert names(pack) == ["a", "b"]
        pack.cli("emit", "--type=t", "--name=c", "--flush")
        assert stored(pack) == ["a", "b", "c"]
        if status == 0:
            break
        assert status == -9
    assert 8 < step < 99


def test_torn_lines_and_a_damaged_batch_are_counted(pack):
    store(pack, event(name="whole")).write({SPOOL: '[]\n{"id": "torn', ".git/hookpack/events/bad.json": b"\xff{"})
    pack.write({LOG: '{"schema_v":1,"ts\n' + lines([fire("protect_files", "allow")])})
    for flush in ([], ["--flush"]):
        pack.cli("emit", "--type=t", "--name=later", *flush)
        assert names(pack) == ["whole", "later"]
        assert "torn lines 2, damaged batches 1" in pack.cli("events").stderr
    assert pack.report()["skipped"] == {"torn_lines": 3, "damaged_batches": 1}


def test_twins_collapse_within_ten_seconds_of_the_last_one_kept(pack):
    twins = [event(ts=ago(seconds=age)) for age in (100, 94, 88, 80)]
    store(store(pack, *twins[::2]), *twins[1::2])
    assert [kept["id"] for kept in pack.events()] == [twins[0]["id"], twins[2]["id"]]


def test_the_store_outlives_a_worktree_and_a_clean(pack):
    pack.git("worktree", "add", "-q", "../side")
    Pack(pack / "../side").cli("emit", "--type=t", "--name=there")
    pack.cli("emit", "--type=t", "--name=here")
    pack.fire("SessionEnd")
    pack.sh("git worktree remove --force ../side; git clean -qfdx")
    assert [(event["name"], event["ref"]) for event in pack.events("--type=t")] == [("there", "side"), ("here", "main")]


def test_filters(pack):
    store(pack, event("a", "old", ago(days=40), ref="x"), event("a", "new", ago(days=1)), event("b", "newest"))
    assert names(pack, "--type=a") == ["old", "new"]
    assert names(pack, "--name=new*") == names(pack, "--since=30d") == names(pack, "--limit=2") == ["new", "newest"]
    assert names(pack, "--ref=x") == ["old"]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("emit --type t --attrs {", "not valid JSON"),
        ('emit --type t --attrs {"a":NaN}', "not valid JSON"),
        ("emit --type t --attrs [1]", "must be a JSON object"),
        ("emit --name a", "give --type"),
        ("events --since month", "'month' is not a duration"),
        ("purge --events 1.5d", "'1.5d' is not a duration"),
    ],
)
def test_bad_input(pack, command, message):
    done = pack.cli(*command.split())
    assert (done.returncode, message in done.stderr, pack.events()) == (2, True, [])


def test_purge(pack):
    store(pack, event(name="old", ts=ago(days=200)), event(name="mid", ts=ago(days=50)), event(name="new"))
    pack.write({LOG: lines([fire("a", "allow", ts=ago(days=40)), fire("b", "allow")])})
    assert "events 1" in pack.cli("purge", "--dry-run").stdout
    assert stored(pack) == ["mid", "new", "old"]
    pack.cli("purge")
    assert (stored(pack), len(pack.log)) == (["mid", "new"], 2)
    pack.cli("purge", "--log=30d")
    assert (stored(pack), [line["source"] for line in pack.log]) == (["mid", "new"], ["b"])
