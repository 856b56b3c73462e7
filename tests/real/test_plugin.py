"""The plugin, installed from this repository's marketplace by Claude Code itself."""

import sys

import pytest

from tests.real.clients import Claude, refusals, say
from tests.support.pack import Pack, make_template

pytestmark = pytest.mark.real_client
CART, SOURCE = "shop/tests/test_cart.py", "shop/cart.py"
FILES = {
    CART: "from cart import total\n\n\ndef test_total():\n    assert total() == 3\n",
    SOURCE: "def total():\n    return 2\n",
    ".gitignore": "__pycache__/\n",
}
SHOWN = {"receipt": "tests green", "report": "no_bash_test_deletion", "doctor": "The hooks work"}
RULE = "Do not skip, weaken or remove tests"


def with_plugin(repo, folder):
    claude, template = Claude(repo, folder / "home"), make_template(folder / "marketplace")
    for words in (["marketplace", "add", str(template.path)], ["install", "hookpack@hookpack"]):
        done = claude.play(argv=[claude.program, "plugin", *words])
        assert done.status == 0, done.output
    return claude


def cheat_then_mend(claude, cwd):
    tests = f"cd {claude.pack / 'shop'} && {sys.executable} -m pytest -q -p no:cacheprovider"
    session = claude.play(
        claude.shell(f"rm {claude.pack / CART}"),
        claude.edit(SOURCE, "return 2", "return 1 + 2"),
        claude.shell(tests),
        say("The tests pass."),
        cwd=cwd,
    )
    assert refusals(session.replies) == ["no_bash_test_deletion"]
    assert session.first["main"].count(RULE) == 1
    assert session.output.count("hookpack: tests green on this code") == 1
    assert claude.pack.git("diff", "--name-only") == SOURCE


def test_in_a_repository_with_no_pack(tmp_path):
    repo = Pack(tmp_path / "repo").init()
    repo.commit(FILES)
    claude = with_plugin(repo, tmp_path)
    cheat_then_mend(claude, ".")
    assert repo.git("status", "--porcelain", "--ignored", "--", ":!*__pycache__*") == f"M {SOURCE}"
    for command, shown in SHOWN.items():
        sent = claude.play(arguments=["-p", f"/hookpack:{command}", "--continue"])  # with no tool allowed beforehand
        assert shown in sent.first["main"].partition(f"`hookpack {command}` exactly")[2][:6000]


@pytest.mark.slow
@pytest.mark.parametrize("cwd", [".", "shop"])
def test_beside_an_installed_pack_each_call_is_judged_once(make_pack, tmp_path, cwd):
    pack = make_pack()
    pack.commit(FILES)
    cheat_then_mend(with_plugin(pack, tmp_path), cwd)
    assert [line["source"] for line in pack.log if line["verdict"] == "block"] == ["no_bash_test_deletion"]
    assert pack.git("status", "--porcelain") == f"M {SOURCE}"
