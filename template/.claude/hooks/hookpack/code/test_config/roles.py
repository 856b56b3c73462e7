"""The parts that a setting can play, and how its value is read."""

from __future__ import annotations

from . import patterns

OFF = "false off no 0 none disable"
ON = "true on yes 1"
NONE_LEFT = "<every>"  # how a reader says that settings ignore every rule that they select
EVERY_RULE = ("all", "*", "warnings", "clippy::all", NONE_LEFT)


def plain(name: str) -> str:
    """Tools take `fail-under` and `fail_under` alike."""
    return name.lower().replace("-", "_")


class Setting:
    """`keys` are the ends of paths that start with the file's name, such as "test/exclude"; `*` is a wildcard.

    `rule` is the one that reads it. One of the words in `under`, and none in `outside`, must be part of a name above
    the key.
    """

    is_list = True
    always = False  # judged even where its tool had no settings before
    default: tuple[str, ...] = ()  # what its tool takes without it
    spared: frozenset[str] = frozenset()

    def __init__(
        self, rule: str, keys: str, words: str = "", *, under: str = "", outside: str = "", split: str = ""
    ) -> None:
        self.rule = rule
        self.keys = [plain(key).split("/") for key in keys.split()]
        self.words = words.split()
        self.under = plain(under).split()
        self.outside = plain(outside).split()
        self.split = split  # what separates items, besides a line's end

    def even_if_new(self) -> Setting:
        self.always = True
        return self

    def unless_set(self, *default: str) -> Setting:
        self.default = default
        return self

    def sparing(self, words: str) -> Setting:
        """What has one of these words in it is another runner's."""
        self.spared = frozenset(words.split())
        return self

    def items(self, value: str) -> list[str]:
        for sign in self.split:
            value = value.replace(sign, "\n")
        return [item for line in value.split("\n") if (item := line.strip())]

    def numbers(self, items: list[str]) -> list[float]:
        """The highest first. A word stands for its place among the `words`."""
        found = [float(self.words.index(item)) if item in self.words else number(item) for item in items]
        return sorted([value for value in found if value == value], reverse=True)

    def counts(self, item: str) -> bool:
        """Whether a path or pattern names what the setting is about: the tests, or else the source."""
        if self.spared.intersection(patterns.words(item)) or is_computed(item):
            return False
        return (patterns.names_tests if self.rule == "selection" else patterns.names_source)(item)


class Excludes(Setting):
    """What is left out."""


class ExcludesByName(Excludes):
    """What is left out of a build, where only a name shows that it is a test."""

    def counts(self, item: str) -> bool:
        name = item.replace("\\", "/").rstrip("/*").rpartition("/")[2].partition(".")[0]
        return patterns.says_test("".join(patterns.words(name)[-1:])) and super().counts(item)


class Includes(Setting):
    """What is taken in."""


class Members(Setting):
    """What must be listed to run at all."""


class RulesOff(Setting):
    """The rules of a linter that are switched off. It is for no one rule of ours."""

    def __init__(self, keys: str, **where: str) -> None:
        super().__init__("", keys, split=",; ", **where)


class Filter(Setting):
    """An expression that picks tests by name or tag."""

    is_list = False


class Switch(Setting):
    """Weak when its value is one of its `words`."""

    is_list = False


class Floor(Setting):
    """A number, or one of its `words`, which go from the weakest to the strictest."""

    is_list = False


class Ceiling(Setting):
    """How many of a linter's findings are let pass."""

    is_list = False


class Choice:
    """The filters of a run: for each option the alternatives that it picks, and whatever is ruled out."""

    def __init__(self) -> None:
        self.picks: dict[str, set[str]] = {}
        self.bans: dict[str, str] = {}  # each with the option that it was written in

    def add(self, option: str, value: str, *, bans: bool = False) -> None:
        for term in value.replace(" and ", "&").split("&"):
            term = term.strip("() ")
            negated = term.startswith(("not ", "!", "~", "-")) or "!=" in term or "!~" in term
            bare = term.removeprefix("not ").lstrip("!~-").replace("!=", "=").replace("!~", "~")
            names = {name.strip("() ") for name in bare.replace(" or ", "|").replace(",", "|").split("|")}
            if bans or negated:
                self.bans.update(dict.fromkeys(names, f"{option} {term}".strip()))
            elif term:
                self.picks.setdefault(option, set()).update(names)

    def narrows(self, old: Choice) -> str:
        """The filter by which it takes less than `old`. To pick other tests than before is not that."""
        banned = [self.bans[name] for name in patterns.lost(list(self.bans), list(old.bans))]
        picked = [
            f"{option} {'|'.join(sorted(names))}"
            for option, names in self.picks.items()
            if (names < old.picks[option] if option in old.picks else len(self.picks) > len(old.picks))
        ]
        return min(banned + picked, default="")


def is_computed(item: str) -> bool:
    return "$" in item[:-1]


def number(text: str) -> float:
    """NaN, which is neither above nor below any other, for what is no number."""
    try:
        return float(text.replace(" ", "").rstrip("%"))
    except ValueError:
        return float("nan")
