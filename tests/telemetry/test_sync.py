from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.events import ago, event, names, store
from tests.support.pack import Pack


@pytest.fixture
def clones(pack):
    pack.sh("git clone -q --bare . ../remote; git clone -q ../remote ../one; git clone -q ../remote ../two")
    return Pack(pack / "../one"), Pack(pack / "../two")


def sync(clone):
    done = clone.cli("sync")
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.slow
def test_two_clones_that_sync_at_once_end_with_the_union(clones):
    wanted = []
    for turn in range(4):
        for clone in clones:
            wanted.append(f"{clone.path.name}-{turn}")
            clone.cli("emit", "--type=t", f"--name={wanted[-1]}")
        with ThreadPoolExecutor() as pool:
            list(pool.map(sync, clones))
        assert wanted in [names(clone) for clone in clones]  # the one that pushed last
        for clone in clones:
            sync(clone)
            assert names(clone) == wanted


def test_it_touches_no_work_tree_index_or_branch(clones):
    one = store(clones[0], event(name="$(touch owned)", ref="--upload-pack=x")).write({"a.txt": "a"})
    one.git("add", "a.txt")
    state = "git --no-optional-locks status --porcelain; git for-each-ref refs/heads refs/remotes; cksum .git/index"
    before = one.sh(state)
    assert "sent 1" in sync(one)
    assert "received 1" in sync(clones[1])
    assert one.sh(state) == before
    assert clones[1].events() == one.events()
    assert one.git("ls-remote", "--refs", "origin").split()[1::2] == ["refs/heads/main", "refs/hookpack/events"]


def test_what_was_purged_does_not_come_back(clones):
    one, two = clones
    store(one, event(name="old", ts=ago(days=300)))
    store(one, event(name="mixed", ts=ago(days=200)), event(name="new"))
    for step in (one, two):
        sync(step)
    one.cli("purge")
    for step in (one, two, one):
        sync(step)
    assert (names(one), names(two)) == (["new"], ["old", "mixed", "new"])


@pytest.mark.parametrize("remote", ["nowhere", "--upload-pack=touch owned"])
def test_a_bad_remote_loses_nothing(pack, remote):
    done = store(pack, event()).cli("sync", "--", remote)
    assert (done.returncode, remote in done.stderr, names(pack)) == (2, True, ["a"])
    assert not (pack / "owned").exists()


def test_a_batch_that_is_cut_short_comes_back(clones):
    one = store(clones[0], event())
    sync(one)
    one.sh("truncate -s 40 .git/hookpack/events/*")
    assert ("received 1" in sync(one), names(one)) == (True, ["a"])
