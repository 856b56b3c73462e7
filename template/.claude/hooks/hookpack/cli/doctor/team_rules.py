"""doctor's proof of a team's own rules: a violation of each is made from its globs and its regex."""

from __future__ import annotations

import re

from hookpack.hook.clients.diagnosis import Check

from .rescue import some

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    Call = dict[str, Any]

# Applied in turn, these take most regexes to a text that they match.
SIMPLER = (
    (r"(?<!\\)\((?:\?:)?([^()|?]*)[^()]*(?<!\\)\)", r"\1"),  # a group: its first choice
    (r"(?<!\\)\|.*", ""),
    (r"\\[bAZ]|^\^|(?<!\\)(?:\$$|[*+?]|\{[\d,]+\})", ""),  # anchors and repeats
    (r"(?<!\\)\[\^[^]]+\]|(?<!\\)\.|\\[wS]", "x"),
    (r"(?<!\\)\[(\\?.)[^]]*\]", r"\1"),
    (r"\\s", " "),
    (r"\\d", "1"),
    (r"\\(.)", r"\1"),
)


def _for_regex(pattern: str) -> str:
    text = pattern
    for syntax, plain in SIMPLER:
        text = re.sub(syntax, plain, text)
    return text if re.search(pattern, text) else ""


def _for_glob(pattern: str, star: str) -> str:
    return re.sub(r"\*+", star, re.sub(r"\[(.)[^]]*\]", r"\1", pattern).replace("?", "x"))


def _violation(rule: dict[str, str]) -> Call | None:
    if rule["command"]:
        return {"tool_name": "Bash", "tool_input": {"command": _for_glob(rule["command"], "x")}}
    path = _for_glob(rule["files"] or "*.py", "probe").strip("/")
    content = _for_regex(rule["adds"]) if rule["adds"] else "probe"
    return {"tool_name": "Write", "tool_input": {"file_path": path, "content": content}} if content else None


def checks(rules: list[dict[str, str]], play: Callable[[list[Call]], str]) -> Iterator[Check]:
    held, untried = 0, []
    for rule in rules:
        call = _violation(rule)
        if not call:
            untried.append(rule["id"])
        elif f"[team_rules/{rule['id']}]" in play([call]):
            held += 1
        else:
            tried = ", ".join(f"{name} {value!r}" for name, value in call["tool_input"].items())
            fix = "`command` matches one parsed command, `adds` no string or comment, and unguarded_globs come first."
            yield Check("team_rules", "warn", f"{rule['id']} lets this pass: {tried}", fix)
    detail = f"{held} of {len(rules)} catch a planted violation"
    if untried:
        detail += f"; no example could be made for {some(untried)}"
    yield Check("team_rules", "ok" if held else "warn", detail)
