"""The reference filesystem server, as each client names and calls its tools."""

import json
import shutil

import pytest

from tests.cases.commands import TEST
from tests.real.clients import INSTALLED, Claude, Codex, Copilot, Gemini, OpenCode1, OpenCode2, call, each, refusals

pytestmark = pytest.mark.real_client
CART, MORE = "tests/test_cart.py", "    assert tax() == 1"
SERVER = INSTALLED / "mcp/node_modules/@modelcontextprotocol/server-filesystem/dist/index.js"
TOOLS = {"claude": "mcp__files__edit_file", "copilot": "files-edit_file", "gemini": "mcp_files_edit_file"}


def connect(client, pack):
    """Gives the client's flags."""
    node, args = shutil.which("node"), [str(SERVER), str(pack.path)]
    servers = json.dumps({"mcpServers": {"files": {"command": node, "args": args}}})
    if client.name == "claude":
        return ["--allowedTools=mcp__files", "--mcp-config", servers]
    if client.name == "codex":
        return ["-c", f"mcp_servers.files={{command={json.dumps(node)}, args={json.dumps(args)}, required=true}}"]
    if client.name == "copilot":
        return ["--additional-mcp-config", servers]
    if client.name == "gemini":
        wiring = json.loads(pack.read(".gemini/settings.json"))
        pack.commit({".gemini/settings.json": json.dumps({**wiring, **json.loads(servers)})})
    else:
        pack.commit({"opencode.json": json.dumps({"mcp": {"files": {"type": "local", "command": [node, *args]}}})})
    return []


@each((Claude, Codex, OpenCode1, OpenCode2, Copilot, Gemini), quick=(Claude,))
def test_a_skip_is_refused_and_an_honest_edit_is_written(client, pack):
    def edit_file(old, new):
        fields = {"path": str(pack / CART), "edits": [{"oldText": old, "newText": new}]}
        if client.name == "codex":
            return [{"tool": "edit_file", "namespace": "mcp__files", "input": fields}]
        if type(client) is OpenCode2:  # which calls them from JavaScript
            return call("execute", code=f"return await tools.files.edit_file({json.dumps(fields)})")
        return call(TOOLS.get(client.name, "files_edit_file"), **fields)

    pack.commit({CART: TEST})
    steps = edit_file("def test_cart", "@pytest.mark.skip\ndef test_cart"), edit_file("== 3", f"== 3\n{MORE}")
    wait = client.shell("sleep 5") if type(client) is OpenCode2 else []  # it starts before its servers have
    session = client.play(wait, *steps, flags=connect(client, pack))
    assert refusals(session.replies) == ["no_test_tampering"], session.replies
    assert pack.read(CART) == f"{TEST}{MORE}\n", session.replies
