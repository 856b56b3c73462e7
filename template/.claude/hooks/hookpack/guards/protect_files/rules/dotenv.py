"""A dotenv file is written or removed.

It holds secrets and a machine's own settings, and git usually cannot bring it back. Examples and templates may be
edited, and a first copy may be made from one.
"""

from __future__ import annotations

import os

from hookpack.guards.protect_files import is_dotenv
from hookpack.model.examples import edit
from hookpack.system import text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.guards.protect_files import Facts, Touch
    from hookpack.model import Finding

ID = "protect_files/dotenv"
SEVERITY = "block"
FAILS = [edit(".env", None, "API_KEY=1")]
PASSES = [edit(".env.example", None, "API_KEY="), edit(".env.j2", "PORT={{ port }}", "PORT={{ web_port }}")]
ADVICE = "Put the setting in .env.example, and ask the user to set its value."


def check(facts: Facts) -> Iterator[Finding]:
    for touch in facts.touches("dotenv"):
        if not _is_first_copy(touch, facts.action.origin):
            yield touch.finding(ID, "a dotenv file", ADVICE)


def _is_first_copy(touch: Touch, origin: str) -> bool:
    change, effect = touch.change, touch.effect
    if effect:
        return bool(effect.source and not effect.existed and _holds_variables(os.path.basename(effect.source.path)))
    if not change or not change.added or origin == "diff":
        return False
    return change.after in map(text.read, _examples_in(os.path.dirname(change.place.path)))


def _examples_in(folder: str) -> list[str]:
    names = os.listdir(folder) if os.path.isdir(folder) else []
    return [os.path.join(folder, name) for name in names if _holds_variables(name) and not is_dotenv(name)]


def _holds_variables(name: str) -> bool:
    """A dotenv file or an example of one, such as `.env.example` or `sample.env`."""
    return "env" in name.lower().replace("-", ".").replace("_", ".").split(".")
