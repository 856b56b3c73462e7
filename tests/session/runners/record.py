"""Run the real runners on projects.yml and tools.yml, and keep what they print in recorded/.

python -m tests.session.runners.record NAME...

Each runner must be on PATH, npm's packages on NODE_PATH, and Unity's sources in the folder UNITY.
"""

import os
import re
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.session.runners import HERE, PROJECTS, ROOT, TOOLS, sources

PASSED_ON = ("PATH", "HOME", "NODE_PATH", "JAVA_HOME", "CMAKE_PREFIX_PATH", "UNITY")
OFFLINE = {"GOTOOLCHAIN": "local", "GOPROXY": "off", "CARGO_NET_OFFLINE": "true", "MISE_OFFLINE": "1"}
QUIET = {
    "TURBO_TELEMETRY_DISABLED": "1",
    "TURBO_NO_UPDATE_NOTIFIER": "1",
    "NO_UPDATE_NOTIFIER": "1",
    "NX_DAEMON": "false",
}


def neutral(output, folder):
    """Without the names of the machine that ran it."""
    output = output.replace(folder, ROOT).replace(socket.gethostname() + "\n", "host\n")
    output = re.sub(r"(?:\.\./)+[\w./-]*node_modules|(?<![\w.])/[\w./-]*/node_modules", "node_modules", output)
    for place in (*os.environ["PATH"].split(os.pathsep), sys.base_prefix, f"{Path.home()}/bin"):
        prefix = place.removesuffix("/bin")
        if prefix not in ("", "/usr", "/usr/local") and not prefix.endswith("sbin"):
            output = output.replace(f"{prefix}/", "/opt/")
    return output


def record(name, folder):
    project = (PROJECTS | TOOLS)[name]
    env = {key: os.environ[key] for key in PASSED_ON if key in os.environ}
    env |= {
        **OFFLINE,
        **QUIET,
        "COMPOSER_ALLOW_SUPERUSER": "1",
        "LANG": "C.UTF-8",
        "PYTHONDONTWRITEBYTECODE": "1",
        "MISE_TRUSTED_CONFIG_PATHS": folder,
    }
    whole = list(project["whole"])
    states = {"red": whole + project.get("other", []), "green": whole, "broken": whole[:2]}
    for state in project.get("states", states):
        for path, text in sources(project, state).items():
            Path(folder, path).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, path).write_text(text, encoding="utf-8")
        subprocess.run(["bash", "-c", project.get("build", ":")], cwd=folder, env=env, check=True)
        for command in states[state]:
            script = f"exec 2>&1; {command}"
            done = subprocess.run(["bash", "-c", script], cwd=folder, env=env, input=b"", capture_output=True)
            yield f"@@ {state}, exit {done.returncode}: {command}\n{neutral(done.stdout.decode(), folder)}\n"


if __name__ == "__main__":
    for name in sys.argv[1:]:
        with tempfile.TemporaryDirectory() as scratch:
            runs = "".join(record(name, f"{os.path.realpath(scratch)}/shop"))
        (HERE / "recorded" / f"{name}.txt").write_text(runs, encoding="utf-8")
