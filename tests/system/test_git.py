import pytest

from hookpack.system import git


@pytest.mark.parametrize(
    "setting", ["color.ui=always", "color.grep=always", "submodule.recurse=true", "grep.fullName=true"]
)
def test_a_search_is_the_same_under_the_users_settings(project, setting):
    project.write({"shop/é.py": "def test_a(): ..."}).git("config", *setting.split("="))
    assert git.files_holding(str(project / "shop"), ["test_a"]) == ["é.py"]


def test_so_is_the_log(project, monkeypatch):
    project.commit({"é.py": "a"}, message="Café")
    for setting in ("log.showRoot=false", "i18n.logOutputEncoding=latin1"):
        project.git("config", *setting.split("="))
    monkeypatch.setenv("GIT_LITERAL_PATHSPECS", "1")
    assert git.run(str(project.path), "log", "--format=%s", "--name-only", "--", "*.py").split() == ["Café", "é.py"]
