"""What languages share of conditions that only look as if they depend on the machine."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookpack.code.syntax.tree import Tokens

# What the system or a CI service provides, so that no file of the project has to.
PROVIDED = ("CI", "GITHUB_ACTIONS", "GITLAB_CI", "DISPLAY", "HOME", "LANG", "PATH", "TERM", "TZ", "USER")
# Such a variable is no switch: it says where a service is, or how to get in, which each person sets for themselves.
SERVICES = ("_URL", "_URI", "_DSN", "_HOST", "_ADDR", "_ENDPOINT", "_KEY", "_TOKEN", "_SECRET", "_PASSWORD")


def is_unset(name: Tokens, is_unknown: Callable[[str], bool]) -> bool:
    """A switch that neither the project nor its CI provides. What is set where the hook runs proves nothing."""
    word = name[0].text.lstrip('"') if len(name) == 1 else ""
    return word.isidentifier() and word not in PROVIDED and not word.endswith(SERVICES) and is_unknown(word)


def of_variable(name: Tokens, rest: list[str], is_unknown: Callable[[str], bool]) -> bool | None:
    """The value of a test of a variable that is never set. `rest` is its comparison, if any."""
    if (rest and (len(rest) != 2 or rest[0] not in ("==", "===", "!=", "!=="))) or not is_unset(name, is_unknown):
        return None
    return bool(rest) and (rest[1] in ('"', "undefined", "null")) == (rest[0][0] == "=")
