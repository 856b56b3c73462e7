"""What `verify` adds to the time of the tests, in a repository of 5,000 files whose tests take five seconds.

python -m tests.bench.verify [--rounds N]
"""

import argparse
import compileall
import resource
import statistics
import sys
import tempfile
import time
from pathlib import Path

from tests.support.pack import Pack, make_template

FILES, TEST_SECONDS = 5000, 5
TEST = (
    f"import time\nfrom fee import fee\n\ntime.sleep({TEST_SECONDS})\nprint('ran', flush=True)\nassert fee(20) == 5\n"
)


def cpu_seconds():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def shares(pack):
    """Of the time in tests: all the other time, and all the CPU time. The tests only sleep."""
    command = [sys.executable, "-S", "-m", "tests.test_fee"]
    wall, cpu = time.perf_counter(), cpu_seconds()
    done = pack.cli("verify", "--base", "HEAD", "--strict", "--", *command)
    wall, cpu = time.perf_counter() - wall, cpu_seconds() - cpu
    assert done.returncode == 0, done.stdout + done.stderr
    in_tests = done.stderr.split("\n").count("ran") * TEST_SECONDS
    return wall / in_tests - 1, cpu / in_tests


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    rounds = parser.parse_args().rounds
    with tempfile.TemporaryDirectory() as folder:
        pack = Pack(Path(folder, "repo")).init().render(make_template(Path(folder, "template")))
        compileall.compile_dir(pack / ".claude/hooks/hookpack", quiet=2)
        count = FILES - len(pack.git("ls-files", "--others").split("\n")) - 2
        files = {f"src/part{n // 20}/module{n}.py": f"VALUE = {n}\n" * 300 for n in range(count)}
        pack.commit({**files, "fee.py": "def fee(n):\n    return 5 if n > 10 else 0\n", "tests/test_fee.py": TEST})
        pack.write({"fee.py": pack.read("fee.py").replace(">", ">="), "tests/test_fee.py": TEST + "assert fee(10)\n"})
        for name, found in zip(("wall", "CPU"), zip(*(shares(pack) for _ in range(rounds)))):
            print(f"{name}: {statistics.median(found):.3f} of the time in tests ({min(found):.3f} to {max(found):.3f})")


if __name__ == "__main__":
    main()
