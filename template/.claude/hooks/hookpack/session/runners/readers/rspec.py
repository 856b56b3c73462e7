"""RSpec."""

from __future__ import annotations

from hookpack.session.runners import places

from . import Reader, Reading, like


def read(lines: list[str], reading: Reading) -> None:
    for line in like(lines, "rspec * # "):
        location, _, description = line.strip()[6:].partition(" # ")
        reading.note(False, location.strip("'\"").partition("[")[0].partition(":")[0], description)
    for line in like(lines, "An error occurred while loading "):
        reading.note(False, line.rpartition(" ")[2].rstrip("."))


def same(printed: tuple[str, ...], names: tuple[str, ...]) -> bool:
    """It joins the titles into one description, and makes up the last for an example that has none.

    Outer names may be modules, which it leaves out. Words such as `#{count}` are filled in.
    """
    description, titles = printed[0], list(names[-2:])
    if len(titles) > 1 and titles[0].istitle() and " " not in titles[0]:
        del titles[0]
    if any(made in description for made in (" is expected ", " example at ")):
        titles.pop()
    fixed = [places.letters(word) for title in titles for word in title.split() if "{" not in word and "}" not in word]
    return places.has_in_order(places.letters(description), fixed)


READER = Reader(
    read,
    totals=("# example*, * failure",),
    signs={"*include {*locations": "narrowed", "*include {*description": "narrowed"},
    naming="-e --example -E --example-matches",
    narrowing="-t --tag --only-failures -n --next-failure -P --pattern --exclude-pattern",
    idle="--dry-run --init",
    sums_up=True,
    same=same,
)
