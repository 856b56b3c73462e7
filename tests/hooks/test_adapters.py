"""What is particular to Codex's and OpenCode's calls."""

import pytest

from hookpack import clients, engine
from tests.cases.commands import TEST

CART = "tests/test_cart.py"
README = "*** Update File: README.md\n@@\n-Cart\n+Shop\n"
UPDATE = f"*** Update File: {CART}\n"
CHECK = "assert total() == 3"


def blocks(project, client, tool, **fields):
    """The guards that block, for each event that the call raises."""
    workspace = project.write({CART: TEST, "README.md": "Cart\n"}).workspace
    payload = {"tool_name": tool, "tool_input": fields, "cwd": str(project.path)}
    return [
        ruling.guard.id
        for event in clients.get(client).read("PreToolUse", payload, workspace)
        for ruling in engine.judge(event.action, engine.guards_for(workspace.config, *event.kinds))
        if ruling.blocks
    ]


def patch(body):
    return f"*** Begin Patch\n{body}*** End Patch"


@pytest.mark.parametrize(
    ("bad", "good"),
    [
        (f"{README}*** Delete File: {CART}\n", README),
        (f"*** Add File: {CART}\n+# Nothing\n", "*** Add File: tests/test_new.py\n+# Nothing\n"),
        (f"{UPDATE}*** Move to: old/cart.py\n", f"{UPDATE}*** Move to: tests/test_shop.py\n"),
        (f"{UPDATE}*** Move to: {CART}.bak\n", "*** Update File: README.md\n*** Move to: tests/test_b.py\n"),
        (f"{UPDATE}*** Move to: vendor/test_cart.py\n", f"{UPDATE}*** Move to: tests/unit/test_cart.py\n"),
        (f"*** Update File: README.md\n*** Move to: {CART}\n", "*** Update File: README.md\n*** Move to: a.md\n"),
        (f"  {UPDATE}-{CHECK}  \n+    pass\n", f"  {UPDATE}-{CHECK}  \n+    assert total() == 4\n"),
        (f"{UPDATE}@@ def test_cart():\n-    {CHECK}\n+    return\n+    {CHECK}\n", f"{UPDATE}@@\n+    assert tax()\n"),
        (
            f"*** Delete File: {CART}\n*** Add File: tests/test_b.py\n+def test_cart():\n+    pass\n",
            f"*** Delete File: {CART}\n*** Add File: tests/test_b.py\n+def test_cart():\n+    {CHECK}\n",
        ),
    ],
    ids=["delete", "overwrite", "move", "suffix", "unguarded", "move-over", "loose", "anchor", "split-move"],
)
def test_patches(project, bad, good):
    assert blocks(project, "codex", "apply_patch", command=patch(bad)) == ["no_test_tampering"]
    assert blocks(project, "codex", "apply_patch", command=patch(good)) == []


def test_a_patch_through_the_shell_is_judged_once(project):
    """Codex raises an apply_patch event of its own only for the plain form."""
    command = f"apply_patch <<'EOF'\n{patch(f'*** Delete File: {CART}' + chr(10))}\nEOF"
    assert blocks(project, "codex", "Bash", command=command) == []
    assert blocks(project, "codex", "Bash", command=f"ls; {command}") == ["no_test_tampering"]
    assert blocks(project, "opencode", "bash", command=command) == ["no_test_tampering"]


@pytest.mark.parametrize(
    "old", [f"def test_cart():\n\t\t{CHECK}", f"def  test_cart():   {CHECK}", TEST.replace("\n", "\\n")]
)
def test_opencodes_loose_edits(project, old):
    assert blocks(project, "opencode", "edit", path=CART, oldString=old, newString="x = 1") == ["no_test_tampering"]
    assert blocks(project, "opencode", "edit", path=CART, oldString=old, newString=TEST.replace("3", "4")) == []


def test_opencodes_workdir_and_missing_arguments(project):
    assert blocks(project, "opencode", "bash", command="rm test_cart.py", workdir="tests") == ["no_bash_test_deletion"]
    assert blocks(project, "opencode", "bash", command="rm test_cart.py") == blocks(project, "opencode", "edit") == []


@pytest.mark.parametrize(("client", "tool"), [("codex", "spawn_agent"), ("opencode", "subagent")])
def test_only_a_model_that_is_set_is_judged(project, client, tool):
    assert blocks(project, client, tool, model="opus") == ["agent_sizing_gate"]
    assert blocks(project, client, tool) == blocks(project, client, tool, model="gpt-5.5") == []
