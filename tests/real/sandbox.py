"""Runs inside a new network namespace: serves the model on loopback, and runs one client against it."""

import json
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

from tests.real.model import Model
from tests.real.terminal import converse

PATIENCE = 120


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
