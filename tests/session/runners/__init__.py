"""Real runners' output on the tiny projects of projects.yml."""

import re
from pathlib import Path
from typing import NamedTuple

import yaml

HERE = Path(__file__).parent
PROJECTS = yaml.safe_load((HERE / "projects.yml").read_text(encoding="utf-8"))
TOOLS = yaml.safe_load((HERE / "tools.yml").read_text(encoding="utf-8"))
ROOT = "/home/dev/shop"  # where the recordings say that they were made


class Recording(NamedTuple):
    project: str
    state: str
    status: int
    command: str
    output: str

    def __str__(self):
        return f"{self.project} {self.state}: {self.command}"


def sources(project, state):
    total, fault = "2" if state == "green" else "3", ") (" if state == "broken" else ""
    return {path: text.replace("@SUM@", total).replace("@BREAK@", fault) for path, text in project["files"].items()}


def recordings(name):
    text = (HERE / "recorded" / f"{name}.txt").read_text(encoding="utf-8")
    runs = re.findall(r"^@@ (\w+), exit (\d+): ([^\n]*)\n(.*?)\n(?=^@@ \w+, exit|\Z)", text, re.M | re.S)
    return [Recording(name, state, int(status), command, output) for state, status, command, output in runs]
