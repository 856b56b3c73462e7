import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.cases.commands import TEST
from tests.cases.turns import CART, SKIPPED
from tests.support.events import LOG, ago, fire, lines, names
from tests.support.pack import Pack
from tests.windows.wine import windows_path

pytestmark = pytest.mark.slow
CAT = "größe_猫"  # no Windows code page has both
WRITER = """
import sys
sys.path.append('.claude/hooks')
from hookpack.cli.main import main
from hookpack.telemetry import state
for n in range(1000):
    name = f'{sys.argv[1]}-{n}'
    assert not main(['emit', '--type=t', f'--name={name}'], '.')
    state.append(state.path('.', state.LOG), b'{"name":"%s"}\\n' % name.encode())
"""


def printed(wine, pack, *args, status=0):
    done = wine.cli(pack, *args)
    assert (done.returncode, "hookpack\\cli" in done.stderr) == (status, False), done.stdout + done.stderr
    return done.stdout


def test_eight_writers_lose_nothing_while_others_flush_read_and_purge(wine, pack):
    pack.write({"writer.py": WRITER})
    with ThreadPoolExecutor(8) as pool:
        writers = [pool.submit(wine.run, pack.path, "python", "writer.py", n, seconds=1500) for n in range(8)]
        while not all(writer.done() for writer in writers):
            for command in ("emit --flush", "events --limit=1", "purge --log=1d"):
                printed(wine, pack, *command.split())
    assert [(writer.result().returncode, writer.result().stderr) for writer in writers] == [(0, "")] * 8
    printed(wine, pack, "emit", "--flush")
    batches = [json.loads(path.read_bytes()) for path in pack.path.glob(".git/hookpack/events/*")]
    wanted = sorted(f"{writer}-{n}" for writer in range(8) for n in range(1000))
    assert sorted(event["name"] for batch in batches for event in batch["events"]) == wanted
    assert sorted(line["name"] for line in pack.log) == wanted
    assert len(batches) > 1


def test_sync_with_a_clone_on_linux(wine, pack):
    pack.sh("git clone -q --bare . ../remote; git clone -q ../remote ../linux")
    linux = Pack(pack / "../linux")
    linux.cli("emit", "--type=t", "--name=there")
    linux.cli("sync")
    printed(wine, pack, "emit", "--type=t", f"--name={CAT}")
    pack.git("config", "protocol.ext.allow", "always")  # a plain path would take a shell
    printed(wine, pack, "sync", "ext::git %s ../remote")
    linux.cli("sync")
    assert names(linux) == ["there", CAT]
    assert [line.split()[2] for line in printed(wine, pack, "events").splitlines()] == ["there", CAT]


def test_check_preview_explain_and_verify(wine, pack):
    name = f"tests/test_{CAT}.py"
    base = pack.commit({name: TEST, "run.py": f"assert 'skip' in open({name!r}, encoding='utf-8').read()"})
    pack.write({name: SKIPPED, "../message": "Café".encode("latin-1")})
    assert printed(wine, pack, "check", status=1).startswith(f"{name}:1: ")
    pack.commit()
    pack.sh("git cat-file commit HEAD | cat - ../message > ../raw; git reset -q $(git hash-object -wt commit ../raw)")
    assert f"{name}:1" in printed(wine, pack, "preview", status=1)
    assert f"would remove {name}" in printed(wine, pack, "explain", f"rm {name}", status=1)
    assert "Masked" in printed(wine, pack, "verify", f"--base={base}", "--", "python", "run.py", status=1)


def test_tracks_and_the_report(wine, pack):
    pack.write({LOG: lines([fire("a", "allow", ts=ago(days=40))])}).commit({CART: TEST})
    pack.git("worktree", "add", "-q", "../side")
    assert "emit --type skill-outcome" in wine.fire(pack, "SessionStart", source="startup").context
    wine.call(pack, "Bash", command=f"rm {CART} # delete-tests-ok: {CAT}")
    spawn = {"prompt": f"Work in {windows_path(pack.path.parent)}\\side.", "subagent_type": "scout"}
    wine.fire(pack, "PostToolUse", tool_name="Agent", tool_input=spawn)
    assert wine.fire(pack, "SessionEnd").silent
    assert [(event["type"], event["ref"]) for event in pack.events()] == [
        ("session-start", "main"),
        ("guard-waived", "main"),
        ("agent-ran", "side"),
        ("session-end", "main"),
    ]
    assert CAT in printed(wine, pack, "report", "--html", windows_path(pack / "page.html"))
    assert CAT in pack.read("page.html")
    assert "log lines 1" in printed(wine, pack, "purge", "--log=30d")
    assert "Nothing was sent" in printed(wine, pack, "share")
