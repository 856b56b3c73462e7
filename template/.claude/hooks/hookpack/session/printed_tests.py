"""Whether a test, as a runner printed it, is one in the source."""

from __future__ import annotations

import os

from hookpack.system import text

from .failures import UNNAMED
from .runners import places
from .runners.readers import reader_of, same_test

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .failures import Failure
    from .runners.places import Test


def is_about(failure: Failure, test: Test, root: str) -> bool:
    """A `test` with no names is any of its file."""
    (place, names), run = failure.test, failure.last
    if failure.test == UNNAMED or not test[0].endswith(run.suffixes) or not places.holds(place, test[0]):
        return False
    if names and test[1]:
        is_named = same_test(run.runner, failure.test, test)
        return is_named or _is_displayed_as(leaf(names), test[1][-1], _source(root + test[0]))
    names_its_file = bool(place) and not place.endswith("/")
    return not names or names_its_file or is_in(failure, _source(root + test[0]))


def is_gone(failure: Failure, root: str) -> bool:
    """Whether the test has been removed or renamed since it failed."""
    place = failure.test[0]
    if not place.startswith("/"):
        return False
    if not os.path.exists(root + place):
        return True
    paths = [root + place]
    if place.endswith("/"):
        paths = [root + place + name for name in os.listdir(root + place) if name.endswith("_test.go")]
    if paths and max(map(os.path.getmtime, [root + place, *paths])) < failure.last.at - 1:
        return False  # so a title that is built at run time is not taken for gone
    return not any(is_in(failure, _source(path)) for path in paths)


def lies_in(root: str, failure: Failure, place: str) -> bool:
    return is_in(failure, _source(root + place))


def is_in(failure: Failure, source: str) -> bool:
    """Of a name that its runner has respelled, only single words are sure to be in the source."""
    place, names = failure.test
    name = names[0] if place.endswith("/") and names else leaf(names)
    if failure.last.suffixes and reader_of(failure.last.runner).same:
        return max(name.replace("_", " ").split()[-3:], key=len, default="").lower() in source.lower()
    return _has_word(source, name)


def leaf(names: tuple[str, ...]) -> str:
    """The test's own name, before any case."""
    return next((name for name in reversed(names) if name[:1] != "["), "")


def _source(path: str) -> str:
    if not os.path.isfile(path):
        return ""
    with open(path, "rb") as file:
        return text.decode(file.read(2**20))


def _is_displayed_as(title: str, name: str, source: str) -> bool:
    """`@DisplayName("title") void name() {`, and the same in xUnit and Swift Testing."""
    return _has_word(source.partition(f'"{title}"')[2][:400].partition("{")[0].partition("=>")[0], f" {name}")


def _has_word(source: str, name: str) -> bool:
    return not name or any(not rest[:1].isalnum() and rest[:1] != "_" for rest in source.split(name)[1:])
