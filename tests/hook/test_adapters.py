"""What is particular to each client's calls."""

import pytest

from hookpack.hook import clients, pipeline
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
        if event.action
        for ruling in pipeline.judge(event.action, pipeline.guards_for(workspace.config, *event.kinds))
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


@pytest.mark.parametrize(
    ("client", "tool"), [("codex", "spawn_agent"), ("opencode", "subagent"), ("copilot", "Agent"), ("cursor", "Task")]
)
def test_only_a_model_that_is_set_is_judged(project, client, tool):
    assert blocks(project, client, tool, model="opus") == ["agent_sizing_gate"]
    assert blocks(project, client, tool) == blocks(project, client, tool, model="gpt-5.5") == []


def test_copilots_spawn_passes_through_claude_codes_wiring(project):
    assert blocks(project, "claude", "Agent", agent_type="explore", prompt="Look.") == []
    assert blocks(project, "claude", "Agent", subagent_type="general-purpose", prompt="Look.") == ["agent_sizing_gate"]


@pytest.mark.parametrize("old", [f"def test_cart():\n{CHECK}", "def test_cart():\n    assert totl() == 3"])
def test_edits_that_forgive_indentation_and_typos(project, old):
    def verdict(new):
        return blocks(project, "gemini", "replace", file_path=CART, old_string=old, new_string=new)

    assert verdict("def test_cart():\n    pass") == ["no_test_tampering"]
    assert verdict("def test_cart():\n    assert total() == 4") == []


def test_a_loose_edit_is_indented_to_fit(project):
    fields = {"path": CART, "old_str": f"\t{CHECK}"}
    assert blocks(project, "copilot", "Edit", **fields, new_str=f"{CHECK}\nassert tax() == 1") == []
    assert blocks(project, "copilot", "Edit", **fields, new_str=f"return\n{CHECK}") == ["no_test_tampering"]


def test_gemini_finds_a_file_by_the_end_of_its_path(project):
    fields = {"old_string": "total() == 3", "new_string": "True"}
    assert blocks(project, "gemini", "replace", file_path="test_cart.py", **fields) == ["no_test_tampering"]
    assert blocks(project, "gemini", "replace", file_path="st_cart.py", **fields) == []


@pytest.mark.parametrize(
    ("client", "tool", "folder"),
    [("gemini", "run_shell_command", "dir_path"), ("cursor", "Shell", "working_directory")],
)
def test_a_commands_own_folder(project, client, tool, folder):
    assert blocks(project, client, tool, command="rm test_cart.py", **{folder: "tests"}) == ["no_bash_test_deletion"]
    assert blocks(project, client, tool, command="rm test_cart.py") == []


def test_cursors_delete_and_a_write_of_unknown_form(project):
    assert blocks(project, "cursor", "Delete", file_path=CART) == ["no_test_tampering"]
    assert blocks(project, "cursor", "Delete", file_path="README.md") == []
    assert blocks(project, "cursor", "Write", file_path=CART, diff="?") == []
    assert blocks(project, "cursor", "Write", file_path="uv.lock", diff="?") == ["protect_files"]


SKIP = "@pytest.mark.skip"
HEAD = "def test_cart():\n    "
SYMBOL, LINE = {"name_path": "test_cart"}, {"start_line": 1, "end_line": 1}
REGEX = {"needle": r"(assert) .*3", "mode": "regex"}
MCP_TWINS = [
    ("create_text_file", {}, {"content": ""}, {"content": TEST + "# more\n"}),
    ("replace_content", {"needle": CHECK, "mode": "literal"}, {"repl": "pass"}, {"repl": "assert total() == 4"}),
    ("replace_content", REGEX, {"repl": "$!1 True"}, {"repl": "$!1 total() == 4"}),
    ("replace_content", {"repl": "", "mode": "regex"}, {"needle": ".*"}, {"needle": "("}),
    ("replace_in_files", {**REGEX, "repl": "pass"}, {}, {"dry_run": True}),
    ("delete_lines", {}, LINE, {"start_line": 2, "end_line": 2}),
    ("replace_lines", LINE, {"content": "    pass\n"}, {"content": "    assert total() == 4\n"}),
    ("insert_at_line", {"line": 0}, {"content": SKIP}, {"content": "import cart"}),
    ("replace_symbol_body", SYMBOL, {"body": f"{HEAD}pass"}, {"body": f"{HEAD}assert total() == 4"}),
    ("insert_before_symbol", SYMBOL, {"body": SKIP}, {"body": "import cart\n"}),
    (
        "insert_after_symbol",
        SYMBOL,
        {"body": f"{SKIP}\ndef test_b():\n    assert b()"},
        {"body": "def test_b():\n    assert b()"},
    ),
    ("safe_delete_symbol", {}, {"name_path_pattern": "test_cart"}, {"name_path_pattern": "helper"}),
]


@pytest.mark.parametrize(("tool", "shared", "bad", "good"), MCP_TWINS, ids=[twin[0] for twin in MCP_TWINS])
def test_serenas_tools(project, tool, shared, bad, good):
    def verdict(fields):
        return blocks(project, "claude", f"mcp__serena__{tool}", relative_path=CART, **shared, **fields)

    assert (verdict(bad), verdict(good)) == (["no_test_tampering"], [])


IDE, BLOCK = {"pathInProject": CART}, {"file_path": CART, "old_string": CHECK}
SHOUTED = {**IDE, "oldText": "TOTAL() == 3", "caseSensitive": False}
PATCH = "*** Begin Patch\n*** {} File: " + CART + "\n@@\n+# More\n*** End Patch"
OTHER_TWINS = [
    ("write_file", {"path": CART, "content": "# More\n"}, {"mode": "rewrite"}, {"mode": "append"}),
    ("edit_block", BLOCK, {"new_string": "pass"}, {"new_string": f"{CHECK}\n    assert tax() == 1"}),
    ("create_new_file", IDE, {"overwrite": True}, {"text": f"{TEST}# More\n"}),
    ("replace_text_in_file", SHOUTED, {"newText": "True"}, {"newText": "total() == 4"}),
    ("apply_patch", {}, {"input": PATCH.format("Delete")}, {"patch": PATCH.format("Update")}),
]


@pytest.mark.parametrize(("tool", "shared", "bad", "good"), OTHER_TWINS, ids=[twin[0] for twin in OTHER_TWINS])
def test_the_tools_of_jetbrains_and_desktop_commander(project, tool, shared, bad, good):
    verdicts = [blocks(project, "claude", f"mcp__ide__{tool}", **shared, **fields) for fields in (bad, good)]
    assert verdicts == [["no_test_tampering"], []]


@pytest.mark.parametrize("tool", ["execute_shell_command", "execute_terminal_command", "start_process"])
def test_a_servers_shell(project, tool):
    assert blocks(project, "claude", f"mcp__ide__{tool}", command=f"rm {CART}") == ["no_bash_test_deletion"]
    assert blocks(project, "claude", f"mcp__ide__{tool}", command=f"pytest {CART}") == []


def test_a_symbol_is_found_within_its_class_and_apart_from_its_calls(project):
    source = (
        "class A:\n    def run(self):\n        return 1\n\n"
        "class B:\n    x = A().run()\n\n"
        "    @cache\n    def run(\n        self,\n    ):\n        return 2\n\n    y = 1\n"
    )
    fields = {"relative_path": "a.py", "name_path": "B/run", "body": "def run(self):\n        return 3"}
    payload = {"tool_name": "mcp__serena__replace_symbol_body", "tool_input": fields, "cwd": str(project.path)}
    [event] = clients.get("claude").read("PreToolUse", payload, project.write({"a.py": source}).workspace)
    assert event.action.changes[0].after == source.replace("(\n        self,\n    )", "(self)").replace("2", "3")


@pytest.mark.parametrize(
    ("client", "prefix"),
    [("claude", "mcp__fs__"), ("codex", "mcp__fs__"), ("opencode", "fs_"), ("copilot", "fs-"), ("gemini", "mcp_fs_")],
)
def test_the_filesystem_server_under_each_clients_prefix(project, client, prefix):
    def move(source, destination):
        return blocks(project, client, f"{prefix}move_file", source=source, destination=destination)

    assert move(CART, "cart.txt") == ["no_test_tampering"]
    assert move("tests", "vendor") == ["no_bash_test_deletion"]
    assert move(CART, "tests/test_shop.py") == []


def test_mcp_calls_that_write_nothing_or_that_we_do_not_know(project):
    fields = {"path": CART, "edits": [{"oldText": CHECK, "newText": "pass"}]}
    assert blocks(project, "claude", "mcp__fs__edit_file", **fields) == ["no_test_tampering"]
    assert blocks(project, "claude", "mcp__fs__edit_file", **fields, dryRun=True) == []
    assert blocks(project, "claude", "mcp__drive__write_file", path=7, content=[]) == []
    assert blocks(project, "claude", "mcp__github__create_issue", path=CART, content="") == []


@pytest.mark.parametrize(
    ("client", "tool"), [("codex", "Bash"), ("copilot", "Bash"), ("gemini", "run_shell_command"), ("cursor", "Shell")]
)
def test_on_windows_a_command_is_read_as_powershell(project, monkeypatch, client, tool):
    monkeypatch.setattr(f"hookpack.hook.clients.{client}.ON_WINDOWS", True)
    assert blocks(project, client, tool, command=r"Remove-Item tests\test_cart.py") == ["no_bash_test_deletion"]
    assert blocks(project, client, tool, command=r"Get-Content tests\test_cart.py") == []
