import ntpath
import os
import tempfile
from types import SimpleNamespace

import pytest

from hookpack.shell import spelling
from tests.support.project import Project


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        (r"C:\shop\tests", "C:/shop/tests"),
        ("/c/shop/tests", "C:/shop/tests"),
        ("/mnt/d/shop", "D:/shop"),
        ("/cygdrive/c", "C:/"),
        (r"\\host\share\a", "//host/share/a"),
        ("/tmp/a", "/tmp/a"),
        ("c/a", "c/a"),
    ],
)
def test_on_windows_every_spelling_of_a_drive_is_that_drive(monkeypatch, name, meant):
    monkeypatch.setattr(spelling, "os", SimpleNamespace(sep="\\", path=ntpath))
    assert spelling.path(name, r"C:\shop") == meant


@pytest.mark.parametrize(
    ("bad", "good"),
    [
        (r"rm 'tests\test_cart.py'", r"rm 'C:\elsewhere\tests\test_cart.py'"),
        (r'cd "tests\unit" && rm test_tax.py', "cd C:/elsewhere && rm -r tests"),
        (r"git -C 'tests\unit' rm '*.py'", r"git -C 'D:\other' rm '*.py'"),
        (r"'C:\Git\usr\bin\RM.EXE' -r tests", "git.exe log tests"),
        (r'cmd //c "del /q tests\*.py"', r'cmd //c "dir /s tests\*.py"'),
        (r'cmd.exe /c "cd web && ren cart.test.js cart.off"', r'cmd.exe /c "cd web && ren cart.test.js a.test.js"'),
    ],
)
def test_windows_spellings_in_bash(refusers, bad, good):
    assert [refusers(bad), refusers(good)] == [["no_bash_test_deletion"], []]


def test_a_name_that_really_holds_a_backslash_keeps_it(project):
    project.commit({"tests/test_a.py": "def test_a(): ...", "tests\\test_a.py": "a stray file"})
    assert not project.shell("no_bash_test_deletion", r"rm 'tests\test_a.py'").blocks


@pytest.mark.skipif(not os.path.isdir("/dev/shm"), reason="there is no /dev/shm")
def test_a_project_under_dev_is_no_device():
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        project = Project(folder).init()
        project.commit({"uv.lock": "1\n"})
        commands = ("echo 2 > uv.lock", "git show main:uv.lock > uv.lock", "cat uv.lock > /dev/null")
        assert [project.shell("protect_files", command).verdict for command in commands] == ["block", "allow", "allow"]
