"""What languages share of conditions that only look as if they depend on the machine."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookpack.code.syntax.tree import Tokens

# Set by systems and CI services, and so by no file of the project.
AMBIENT = (
    "CI",
    "GITHUB_",
    "GITLAB_",
    "TRAVIS",
    "DISPLAY",
    "WAYLAND_",
    "TERM",
    "HOME",
    "USER",
    "LANG",
    "LC_",
    "TZ",
    "XDG_",
)
# A variable with such a word says where a service is, or how to get in. People set those for themselves.
RESOURCES = frozenset(
    "URL URI DSN HOST PORT ADDR ENDPOINT SERVER KEY TOKEN SECRET PASSWORD CREDENTIALS PATH DIR FILE HOME ID DB".split()  # noqa: SIM905
)


def is_unset(name: Tokens, is_unknown: Callable[[str], bool]) -> bool:
    """A switch in the environment that is not set here, and that no other file of the project names."""
    word = name[0].text.lstrip('"') if len(name) == 1 else ""
    return (
        word.isidentifier()
        and word.isupper()
        and not word.startswith(AMBIENT)
        and RESOURCES.isdisjoint(word.split("_"))
        and word not in os.environ
        and is_unknown(word)
    )


def of_variable(name: Tokens, rest: list[str], is_unknown: Callable[[str], bool]) -> bool | None:
    """The value of a test of a variable that is never set. `rest` is its comparison, if any."""
    if (rest and (len(rest) != 2 or rest[0] not in ("==", "===", "!=", "!=="))) or not is_unset(name, is_unknown):
        return None
    return bool(rest) and (rest[1] in ('"', "undefined", "null")) == (rest[0][0] == "=")
