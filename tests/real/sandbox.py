"""Runs inside a new network namespace: serves the model on loopback, and runs one client against it."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

from tests.real.model import Model

PATIENCE = 120
UNKNOWN_TO_PYTE = re.compile(rb"\x1b\[[<>=?][\d;]*(?:[mnqu]|\$p)|\x1b[P_].*?\x1b\\")  # queries and keyboard modes


def trust_codex_hooks(job, env):
    """What a person does under /hooks."""
    requests = [
        {"id": 1, "method": "initialize", "params": {"clientInfo": {"name": "tests", "version": "1"}}},
        {"method": "initialized"},
        {"id": 2, "method": "hooks/list", "params": {"cwds": [job["cwd"]]}},
    ]
    pipe, program = subprocess.PIPE, job["trust"]
    with subprocess.Popen([program, "app-server"], cwd=job["cwd"], env=env, stdin=pipe, stdout=pipe) as server:
        os.write(server.stdin.fileno(), "".join(json.dumps(request) + "\n" for request in requests).encode())
        listing = next(reply for reply in map(json.loads, server.stdout) if reply.get("id") == 2)
    with Path(env["HOME"], ".codex/config.toml").open("a") as config:
        for hook in listing["result"]["data"][0]["hooks"]:
            print(f"[hooks.state.{json.dumps(hook['key'])}]\ntrusted_hash = '{hook['currentHash']}'", file=config)


def run(job, env):
    output = Path(env["HOME"], "output")
    with output.open("w") as file:
        streams = {"stdin": subprocess.DEVNULL, "stdout": file, "stderr": file}
        client = subprocess.Popen(job["argv"], cwd=job["cwd"], env=env, start_new_session=True, **streams)
        try:
            client.wait(PATIENCE)
        except subprocess.TimeoutExpired:
            os.killpg(client.pid, signal.SIGKILL)
    return client.wait(), output.read_text()


def converse(job, env):
    """A person at a terminal, who waits for each text and then presses its keys. Gives the screens that they saw."""
    import pexpect
    import pyte

    rows, columns, seen = 100, 200, []
    screen = pyte.Screen(columns, rows)
    stream, (program, *arguments) = pyte.ByteStream(screen), job["argv"]
    env = {**env, "TERM": "xterm-256color"}
    client = pexpect.spawn(program, arguments, cwd=job["cwd"], env=env, dimensions=(rows, columns))
    screen.write_process_input = client.send  # a client may ask where the cursor is

    def watch(seconds, text=None):
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline and client.isalive():
            if client.expect([r"(?s).+", pexpect.TIMEOUT, pexpect.EOF], timeout=0.1) == 0:
                stream.feed(UNKNOWN_TO_PYTE.sub(b"", client.after))
            elif text and text in "\n".join(screen.display):
                return True
            if text and time.monotonic() % 1 < 0.1 and text in "\n".join(screen.display):  # a spinner never rests
                return True
        return False

    try:
        for text, *keys in job["keys"]:
            found = watch(PATIENCE / 3, text)
            seen.append("\n".join(line.rstrip() for line in screen.display if line.strip()))
            if not found:
                return 1, f"{text!r} was never shown:\n{seen[-1]}"
            for key in keys:
                watch(0.5)  # keys that come at once are taken for a paste, or dropped by a new dialog
                client.send(key)
        return 0, "\f".join(seen)
    finally:
        if client.isalive():
            os.killpg(client.pid, signal.SIGKILL)


def main(job):
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "not in an empty network namespace"
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    model = Model(job["scripts"], time.time_ns())
    threading.Thread(target=model.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{model.server_port}"
    env = {name: value.replace("$MODEL", url) for name, value in job["env"].items()}
    for name, content in job["files"].items():
        Path(env["HOME"], name).parent.mkdir(parents=True, exist_ok=True)
        Path(env["HOME"], name).write_text(content.replace("$MODEL", url))
    if job["trust"]:
        trust_codex_hooks(job, env)
    status, output = converse(job, env) if job["keys"] else run(job, env)
    return {"status": status, "output": output, "heard": model.heard, "first": model.first}


if __name__ == "__main__":
    json.dump(main(json.load(sys.stdin)), sys.stdout)
