"""The audit under load, in CPU seconds with git's included: `python -m tests.bench.load`."""

import compileall
import os
import shutil
import statistics
import tempfile
from pathlib import Path

from tests.support.pack import Pack, make_template

ROUNDS = 5


def timed(step):
    before = os.times()
    result = step()
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system, result


def sources(folder, count, lines):
    body = "".join(f"def step_{n}(value):\n    return value + {n}\n" for n in range(lines // 2))
    return {f"{folder}/p{n // 100}/m{n}.py": f"NUMBER = {n}\n{body}" for n in range(count)}


def removed_tests(pack):
    test = "def test_{0}_{1}():\n    assert step_{1}({0}) == {0} + {1}\n\n\n"
    tests = {f"tests/test_{n}.py": "".join(test.format(n, k) for k in range(30)) for n in range(50)}
    pack.commit({**sources("src", 4950, 40), **tests})
    stops, checks = [], []
    for session in map(str, range(ROUNDS)):
        pack.write(tests).git("status")
        pack.fire("UserPromptSubmit", session_id=session, prompt="Go.")
        pack.write(dict.fromkeys(tests))
        stop, answer = timed(lambda: pack.fire("Stop", session_id=session))  # noqa: B023
        check, done = timed(lambda: pack.cli("check"))
        assert (answer.blocked, answer.notice, done.returncode) == (True, "", 1)
        stops.append(stop)
        checks.append(check)
    stop, check = statistics.median(stops), statistics.median(checks)
    print(f"5,000 files, 1,500 tests removed: the stop {stop:.2f} s, check {check:.2f} s, ratio {stop / check:.2f}")


def untracked_files(pack):
    pack.write(sources("app", 50_000, 200))
    for name, event in (("first prompt", "UserPromptSubmit"), ("stop", "Stop"), ("next prompt", "UserPromptSubmit")):
        seconds, answer = timed(lambda: pack.fire(event, prompt="Go."))  # noqa: B023
        assert answer.silent, answer
        kept = sum(path.stat().st_size for path in (pack / ".git/hookpack").rglob("*") if path.is_file())
        print(f"50,000 untracked files, {name}: {seconds:.2f} s, {kept / 1e6:.0f} MB kept")


def main():
    with tempfile.TemporaryDirectory() as scratch:
        pack = Pack(Path(scratch, "pack")).init().render(make_template(Path(scratch, "template")))
        pack.commit()
        compileall.compile_dir(pack / ".claude/hooks/hookpack", quiet=2)
        for measure in (removed_tests, untracked_files):
            measure(Pack(shutil.copytree(pack.path, Path(scratch, measure.__name__))))


if __name__ == "__main__":
    main()
