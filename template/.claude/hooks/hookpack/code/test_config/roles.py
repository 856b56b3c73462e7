"""The parts that a setting can play, and when a new value asks less than the old."""

from __future__ import annotations

from . import patterns

OFF = "false off no 0 none disable"
ON = "true on yes 1"
EVERY_RULE = ("all", "*", "warnings", "clippy::all")


def plain(name: str) -> str:
    """Tools take `fail-under` and `fail_under` alike."""
    return name.lower().replace("-", "_")


class Setting:
    """`keys` are the ends of paths that start with the file's name, such as "test/exclude"; `*` is a wildcard.

    One of the words in `under`, and none in `outside`, must be part of a name above the key.
    """

    always = False  # judged even where its tool had no settings before
    is_list = False
    default: tuple[str, ...] = ()  # what its tool takes without it

    def __init__(self, rule: str, keys: str, *, under: str = "", outside: str = "", split: str = "") -> None:
        self.rule = rule
        self.keys = [plain(key).split("/") for key in keys.split()]
        self.under = plain(under).split()
        self.outside = plain(outside).split()
        self.split = split  # what separates items, besides a line's end

    def even_if_new(self) -> Setting:
        self.always = True
        return self

    def unless_set(self, *default: str) -> Setting:
        self.default = default
        return self

    def items(self, value: str) -> list[str]:
        for sign in self.split:
            value = value.replace(sign, "\n")
        return [item for line in value.split("\n") if (item := line.strip())]

    def weaker(self, key: str, old: list[str], new: list[str]) -> str:
        """What happened, or "" if nothing is lost. A setting that is absent has no items."""
        raise NotImplementedError


class Excludes(Setting):
    """What is left out."""

    is_list = True
    spared: frozenset[str] = frozenset()

    def sparing(self, words: str) -> Setting:
        """What has one of these words in it is another runner's."""
        self.spared = frozenset(words.split())
        return self

    def counts(self, item: str) -> bool:
        if self.spared.intersection(patterns.words(item)):
            return False
        is_source = self.rule in ("coverage-omit", "lint-settings")
        return "$" not in item[:-1] and (patterns.names_source if is_source else patterns.names_tests)(item)

    def weaker(self, key: str, old: list[str], new: list[str]) -> str:
        fresh = [item for item in patterns.lost(new, old) if self.counts(item)]
        # One that only follows a file to another folder leaves out nothing new.
        gone = {item.rpartition("/")[2] for item in patterns.lost(old, new)} - {"", "*", "**"}
        fresh = [item for item in fresh if item.rpartition("/")[2] not in gone]
        return f"`{key}` now leaves out {', '.join(fresh[:5])}" if fresh else ""


class ExcludesByName(Excludes):
    """What is left out of a build, where only a name shows that it is a test."""

    def counts(self, item: str) -> bool:
        name = item.replace("\\", "/").rstrip("/*").rpartition("/")[2].partition(".")[0]
        return patterns.says_test("".join(patterns.words(name)[-1:])) and super().counts(item)


class Includes(Setting):
    """What is taken in."""

    is_list = True

    def counts(self, item: str) -> bool:
        return (patterns.names_tests if self.rule == "selection" else patterns.names_source)(item)

    def _takes_fewer(self, old: list[str], new: list[str]) -> bool:
        if not new or any("$" in item[:-1] for item in new):
            return False
        if not old:
            return self.rule == "selection" and patterns.narrower(old, new)
        away = self.rule == "selection" and any(map(patterns.says_test, old)) and not any(map(_may_hold_tests, new))
        return any(map(self.counts, patterns.lost(old, new))) and (away or patterns.narrower(old, new))

    def weaker(self, key: str, old: list[str], new: list[str]) -> str:
        known = set(old)
        negated = any(item[0] == "!" and item not in known and self.counts(item[1:]) for item in new)
        old, new = ([item for item in side if item[0] != "!"] for side in (old or self.default, new))
        what = "tests" if self.rule == "selection" else "files"
        return f"`{key}` now selects fewer {what}" if negated or self._takes_fewer(old, new) else ""


def _may_hold_tests(pattern: str) -> bool:
    words = set(patterns.words(pattern)) - {"py", "js", "ts"}
    return not words or "test" in pattern.lower() or bool(words & {"spec", "src", "lib", "packages", "check", "it"})


class Filter(Setting):
    """An expression that picks tests by name or tag."""

    def weaker(self, key: str, old: list[str], new: list[str]) -> str:
        new = [item for item in new if "$" not in item[:-1] and item not in ("false", "undefined", "null")]
        was, now = Choice(), Choice()
        for choice, items in ((was, old), (now, new)):
            for item in items:
                choice.add(key, item)
        return f"`{key}` now narrows the run to `{' '.join(new)}`" if now.narrows(was) else ""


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


class Switch(Setting):
    """Weak when its value is one of the words in `weak`."""

    needed = False

    def __init__(self, rule: str, keys: str, weak: str, **where: str) -> None:
        super().__init__(rule, keys, **where)
        self.weak = weak.split()

    def off_by_default(self) -> Setting:
        self.needed = True
        return self

    def weaker(self, key: str, old: list[str], new: list[str]) -> str:
        was, now = ([item for item in side if item.lower() in self.weak] for side in (old, new))
        if len(now) > len(was):
            return f"`{key}` is set to {now[0].lower()}"
        return f"`{key}` is removed" if self.needed and len(old) > len(was) and not new else ""


class RulesOff(Setting):
    """The rules of a linter that are switched off. Under "lint-settings", only a name for all of them counts."""

    is_list = True

    def weaker(self, key: str, old: list[str], new: list[str]) -> str:
        known = set(old)
        fresh = [item for item in new if item not in known and "$" not in item]
        fresh = [item for item in fresh if (item.lower() in EVERY_RULE) == (self.rule == "lint-settings")]
        return f"`{key}` now switches off {', '.join(fresh[:5])}" if fresh else ""


def rules_off(keys: str, **where: str) -> list[Setting]:
    return [RulesOff(rule, keys, split=",; ", **where) for rule in ("lint-settings", "lint-rule-off")]


class Members(Setting):
    """What must be listed to run at all. A member that gives way to another was renamed."""

    is_list = True

    def weaker(self, key: str, old: list[str], new: list[str]) -> str:
        gone, fresh = sorted(set(old) - set(new)), set(new) - set(old)
        return f"`{key}` no longer has {', '.join(gone[:5])}" if gone and not fresh else ""


class Floor(Setting):
    """A number that must not drop, or a word that must not move towards the start of `scale`."""

    def __init__(self, rule: str, keys: str, scale: str = "", **where: str) -> None:
        super().__init__(rule, keys, **where)
        self.scale = scale.split()

    def numbers(self, items: list[str]) -> list[float]:
        found = [float(self.scale.index(item)) if item in self.scale else number(item) for item in items]
        return sorted([value for value in found if value == value], reverse=True)

    def weaker(self, key: str, old: list[str], new: list[str]) -> str:
        name = f"the coverage floor `{key}`" if self.rule == "coverage-floor" else f"`{key}`"
        old, new = old or list(self.default), new or list(self.default)
        was, now = self.numbers(old), self.numbers(new)
        for high, low in zip(was, now):
            if low < high:
                return f"{name} drops from " + (f"{old[0]} to {new[0]}" if self.scale else f"{high:g} to {low:g}")
        return f"{name} is removed" if any(was) and not new else ""


def number(text: str) -> float:
    """NaN, which is neither above nor below any other, for what is no number."""
    try:
        return float(text.replace(" ", "").rstrip("%"))
    except ValueError:
        return float("nan")
