"""Copier in a terminal, answered as a person would."""

import os
import sys

import pexpect
import yaml

from tests.support import ROOT

QUESTIONS = {
    name: question
    for name, question in yaml.safe_load((ROOT / "copier.yml").read_bytes()).items()
    if isinstance(question, dict) and "help" in question
}


def at_the_prompts(repo, *args, keys=None):
    """The names of the questions asked. Each gets its default, unless `keys` has some words of its help."""
    env = {**os.environ, "PROMPT_TOOLKIT_NO_CPR": "1"}
    argv = ["-m", "copier", *map(str, args)]
    terminal = pexpect.spawn(sys.executable, argv, cwd=repo.path, env=env, encoding="utf-8", timeout=120)
    terminal.setwinsize(50, 400)
    waiting, asked = list(QUESTIONS), []
    while at := terminal.expect_exact([pexpect.EOF, *(QUESTIONS[name]["help"][:30] for name in waiting)]):
        asked.append(waiting.pop(at - 1))
        question = QUESTIONS[asked[-1]]
        accept = "\x1b\r" if question["type"] == "yaml" else "\r"
        terminal.send(next((typed for words, typed in (keys or {}).items() if words in question["help"]), accept))
    terminal.close()
    assert terminal.exitstatus == 0, terminal.before
    return asked
