"""An old swallow stands near the edit (GUARDRAILS_SWALLOW_NEIGHBORS).

With that variable set to N, an edit of Python code answers for its own function and for N on each side of it.
"""

from __future__ import annotations

import os

from hookpack.code import languages
from hookpack.code.syntax import query
from hookpack.model import Comments
from hookpack.model.examples import Example
from hookpack.system.errors import PackError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.tree import Tokens
    from hookpack.guards.no_swallowed_errors import File
    from hookpack.model import Finding

ID = "no_swallowed_errors/nearby"
SEVERITY = "block"
SETTING = "GUARDRAILS_SWALLOW_NEIGHBORS"
OLD = "def fee():\n    try:\n        load()\n    except Exception:\n        pass\n    return 8\n"
FAILS = [Example(env={SETTING: "0"}, files={"fees.py": OLD}, edits={"fees.py": OLD.replace("8", "9")})]
PASSES = [Example(env={SETTING: "0"}, files={"fees.py": OLD}, edits={"fees.py": OLD.replace("pass", "raise")})]


def check(files: list[File]) -> Iterator[Finding]:
    setting = os.environ.get(SETTING, "")
    for file in files if setting not in ("", "false", "False") else ():
        if file.path.endswith(".py") and file.origin == "call":
            if not setting.isdecimal():
                raise PackError(f"{SETTING} is {setting!r}, not a whole number. Ask the user to mend or unset it.")
            yield from _old_swallows(file, int(setting))


def _functions_near(file: File, count: int) -> list[Tokens]:
    start, end = languages.difference(file.old, file.new)
    classes = [node for node in file.new.path(start, end) if node.block and "class" in query.words(node.run)]
    functions = [run for run in [file.new.root, *classes][-1].runs if "def" in query.words(run)]
    touched = [at for at, run in enumerate(functions) if run[0].start <= end and start <= run[-1].end]
    return functions[max(0, touched[0] - count) : touched[-1] + count + 1] if touched else []


def _old_swallows(file: File, count: int) -> Iterator[Finding]:
    near = _functions_near(file, count)
    if not near:
        return
    whole, comments = languages.read(file.path, file.new.text), Comments(file.new.comments, standing=True)
    whole.window = (near[0][0].start, near[-1][-1].end)
    for swallow in languages.named(languages.name_of(file.path)).swallows(whole):
        if swallow.rule == "empty-handler" and all(swallow.at != new.at for new in file.swallows):
            finding = swallow.finding(file.path, file.new)
            finding.rule, finding.comments = ID, comments
            finding.message += f" (old, but within {SETTING}={count} of this edit)"
            yield finding
