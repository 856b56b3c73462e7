"""The bundle of bytecode gives what Python's own import would."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support import TEMPLATE

PROGRAM = """
import sys
sys.path.append(".")
import hookpack
bundle = hookpack.Bundle()
bundle.install()
try:
    {}
except Exception as error:
    print(type(error).__name__, [name for name in sys.modules if name.endswith("fee")])
bundle.save()
"""
FEE = "from hookpack.shop.fee import CENTS; print(CENTS)"


class Package:
    def __init__(self, folder):
        self.home = folder / "hookpack"
        self.fee = self.home / "shop/fee.py"
        self.fee.parent.mkdir(parents=True)
        shutil.copy(TEMPLATE / ".claude/hooks/hookpack/__init__.py", self.home)
        (self.home / "shop/__init__.py").write_text("BASE = 5\n")
        (self.home / "shop/tax.py").write_text("from . import fee\nCENTS = fee.CENTS // 4\n")
        self.fee.write_text("from . import BASE\nCENTS = BASE + 3\n")
        assert self.run(FEE) == "8"
        [self.bundle] = self.home.glob("__pycache__/*.bundle")

    def run(self, line):
        command = [sys.executable, "-ISc", PROGRAM.format(line)]
        return subprocess.check_output(command, cwd=self.home.parent, text=True).strip()

    def is_served(self, line, expected):
        """From the bundle alone: Python's loader would have written its own bytecode again."""
        shutil.rmtree(self.home / "shop/__pycache__", ignore_errors=True)
        return self.run(line) == expected and not (self.home / "shop/__pycache__").exists()


@pytest.fixture
def package(tmp_path):
    return Package(tmp_path)


def test_what_one_call_needed_is_kept_when_another_needs_more(package):
    tax = "import hookpack.shop.tax; print(hookpack.shop.tax.CENTS, hookpack.shop.fee.CENTS)"
    assert package.is_served(FEE, "8")
    assert not package.is_served(tax, "2 8")
    assert package.is_served(tax, "2 8")


@pytest.mark.parametrize(("added", "later"), [(30, 0), (4, 1)])
def test_a_source_of_another_size_or_time_is_read_again(package, added, later):
    stat = package.fee.stat()
    package.fee.write_text(package.fee.read_text().replace("3", str(added)))
    os.utime(package.fee, ns=(stat.st_atime_ns, stat.st_mtime_ns + later * 10**9))
    assert package.run(FEE) == str(5 + added)
    assert package.is_served(FEE, str(5 + added))


@pytest.mark.parametrize("kept", [0, 2, 20, -100])
@pytest.mark.parametrize("filler", [b"", b"\0"])
def test_a_torn_bundle_is_mended(package, kept, filler):
    data = package.bundle.read_bytes()
    torn = data[:kept]
    package.bundle.write_bytes(torn + filler * (len(data) - len(torn)))
    assert package.run(FEE) == "8"
    assert package.is_served(FEE, "8")


def test_a_bundle_that_cannot_be_written_costs_only_time(package):
    package.bundle.unlink()
    package.bundle.mkdir()
    assert package.run(FEE) == "8"
    assert list(package.home.glob("__pycache__/*.bundle.*")) == []


@pytest.mark.parametrize(
    ("source", "error"),
    [(None, "ModuleNotFoundError"), ("<<<<<<< ours", "SyntaxError"), ("1 / 0", "ZeroDivisionError")],
)
def test_a_removed_or_broken_module_fails_each_time_and_leaves_no_half(package, source, error):
    package.fee.write_text(source) if source else package.fee.unlink()
    assert [package.run(FEE) for _ in range(2)] == [f"{error} []"] * 2


def test_a_module_may_become_a_package(package):
    package.fee.unlink()
    (package.home / "shop/fee").mkdir()
    (package.home / "shop/fee/__init__.py").write_text("from .part import CENTS\n")
    (package.home / "shop/fee/part.py").write_text("CENTS = 9\n")
    assert package.run(FEE) == "9"
