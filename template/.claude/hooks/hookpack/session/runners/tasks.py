"""What task runners and the shell print around a tool's own lines."""

from __future__ import annotations

from . import CHECKERS, TASK_WORDS, words

# A task runner's own word that a task failed, whose lines may be cut off.
GAVE_UP = (
    *("make: *** ", "]: *** ", "ERROR task failed", "ELIFECYCLE", "ERR_PNPM", "ERROR  run failed", "npm error"),
    *("npm ERR!", "error: script", "error Command failed", "Failed with errors", "Exited with code", "Failed tasks:"),
    *("error: Recipe ", "error: recipe ", "evaluation failed :(", ": FAIL code ", "Failed:    ", "rake aborted!"),
)
# These end by saying so if any task failed.
ANNOUNCERS = ("make ", "mise ", "pnpm ", "yarn ", "bun ", "turbo ", "nx ", "just ", "tox", "nox")
NO_START = (
    *("command not found", ": not found", "Missing script", "No rule to make target", "No module named pytest"),
    *("unrecognized arguments", "Script not found", "no task ", "None of the selected packages", "unknown flag"),
    *("cd:", "Failed to spawn", "is not recognized as", "flag provided but not", "code 126", "code 127"),
    *("does not contain recipe", "No projects matched", '" not found', "does not contain main module", "no Go files"),
    "npm error enoent",
    *("directory not found", "could not find `Cargo.toml`", "could not determine executable", "go.mod file not found"),
)
KILLED = ("Exit code 124", "Exit code 130", "Exit code 137", "Exit code 143", "Command timed out")


def gave_up(lines: list[str]) -> list[str]:
    found = [line for line in lines[-200:] if any(mark in line for mark in GAVE_UP) and not line.endswith(" code 0")]
    return found + [line for line in lines[-20:] if line.startswith("nox > ") and " failed" in line]


def never_began(lines: list[str]) -> bool:
    return any(mark in line for line in lines[:12] for mark in NO_START)


def was_killed(lines: list[str]) -> bool:
    return any(line.startswith(KILLED) for line in lines[:2])


def kinds_in(lines: list[str]) -> set[str]:
    """Of the tasks that they name."""
    return {TASK_WORDS.get(word.strip("[]`"), "") for line in lines for word in words(line.replace("#", " "))}


def kinds_shown(lines: list[str]) -> set[str]:
    """Of the tasks that label them, and of the commands that are echoed among them."""
    groups = by_label(lines)
    kinds = kinds_in([label.replace(" ", ":").rpartition(":")[2] for label in groups])
    echoed = [line.removeprefix("> ").removeprefix("$ ") + " " for own in groups.values() for line in own[:500]]
    starts = {kind: tuple(f"{tool} " for tool in tools) for kind, tools in CHECKERS.items()}
    return kinds | {kind for kind in starts if any(line.startswith(starts[kind]) for line in echoed)}


def _in_brackets(line: str) -> tuple[str, str]:
    """mise's `[task] `, but not a runner's own."""
    label, _, rest = line[1:].partition("] ")
    return (
        (label, rest)
        if label[:1].islower() and " " not in label and not label.startswith(("gw", "doctest"))
        else ("", line)
    )


def _before_bar(line: str) -> tuple[str, str]:
    """Compose's `web-1  | `."""
    label, _, rest = line.partition(" | ")
    label = label.rstrip()
    return (
        (label, rest) if label[:1].isalpha() and label.rpartition("-")[2].isdigit() and " " not in label else ("", line)
    )


def _before_colon(line: str) -> tuple[str, str]:
    """turbo's `package:task: `, and pnpm's or Bun's `package task: `."""
    label, colon, rest = f"{line} ".partition(": ")
    package, _, task = label.replace(" ", ":", 1).partition(":")
    is_task = " " not in task and task[:1].islower() and any(word in TASK_WORDS for word in words(task))
    return (label, rest[:-1]) if colon and package and is_task else ("", line)


def by_label(lines: list[str]) -> dict[str, list[str]]:
    """Tools that run several tasks at once put each task's name before its lines. Under "" are those with none."""
    groups: dict[str, list[str]] = {"": []}
    for line in lines:
        label, rest = _in_brackets(line) if line[:1] == "[" else _before_bar(line)
        if not label and line[:1] not in "[ ":
            label, rest = _before_colon(line)
        groups.setdefault(label, []).append(rest)
    return groups
