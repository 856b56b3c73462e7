"""One module for each runner in the registry, each with a `READER`.

A reader gets lines without colours or prefixes, of which a pipe may have left any few.
"""

from __future__ import annotations

from hookpack.session.runners.places import has_in_order, holds, letters, overlap
from hookpack.system import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookpack.session.runners.places import Test

MANY_LINES = 2000
TALLIED = (
    "passed pass passing succeeded xpassed",
    "failed fail failing failure failures error errors cancelled timed",
    "skipped skip skips pending ignored todo todos xfailed incomplete",
    "run runs test tests examples example",
)


class Reading:
    """What one runner's lines say. Files are as it printed them; a name that ends in `/` is a Go package."""

    def __init__(self) -> None:
        self.failed: list[Test] = []  # with no names: the file did not import or compile
        self.passed: list[Test] = []  # with no names: all that ran of the file
        self.skipped: list[Test] = []
        self.passes = self.failures = self.skips = 0  # tests, by its summaries
        self.passing = False  # something passed that it does not count in tests
        self.alarmed = False  # likewise, something failed
        self.labelled = False  # its lines were a task's among several
        self.stopped = False  # early, so that some tests did not run
        self.summed = False  # a summary was read, so that no passes and no failures means no tests
        self.narrowed = False  # it says that a filter left tests out

    def add(self, passes: int, failures: int = 0, skips: int = 0) -> None:
        self.skips += skips
        self.passes += passes
        self.failures += failures
        self.summed = True

    def tally(self, found: dict[str, int]) -> None:
        """A summary's numbers by their words. One that gives no passes gives a total."""
        passes, failures, skips, total = (sum(found.get(word, 0) for word in words.split()) for words in TALLIED)
        has_passes = not total or any(word in found for word in TALLIED[0].split())
        self.add(passes if has_passes else max(0, total - failures - skips), failures, skips)

    def note(self, passed: bool, file: str, *names: str) -> None:
        (self.passed if passed else self.failed).append((file, names))

    def include(self, other: Reading, where: dict[str, str]) -> None:
        """Add another task's, whose files are at the places that `where` gives."""
        for name, value in vars(other).items():
            if isinstance(value, list):
                value = [(where[file], names) for file, names in dict.fromkeys(value)]
            own = getattr(self, name)
            setattr(self, name, own or value if isinstance(value, bool) else own + value)

    @property
    def lacks_file(self) -> bool:
        """Whether the last failure does."""
        return bool(self.failed) and not self.failed[-1][0]

    @property
    def is_empty(self) -> bool:
        return not (self.summed or self.red or self.passing or self.passed)

    @property
    def found_no_tests(self) -> bool:
        return self.summed and not (self.red or self.green or self.skips or self.passed)

    @property
    def is_complete(self) -> bool:
        """Whether it names all that failed, and all the others ran."""
        all_named = self.summed and 0 < self.failures <= len(self.failed)
        return all_named and not self.stopped and all(names for _, names in self.failed)

    @property
    def red(self) -> bool:
        return bool(self.failed or self.failures or self.alarmed)

    @property
    def has_passes(self) -> bool:
        return bool(self.passes or self.passing)

    @property
    def green(self) -> bool:
        return self.has_passes and not self.red


def _node_id(word: str, cwd: str) -> Test:
    """`path::suite::test[case]`, or just a path."""
    path, *names = word.replace("[", "::[", 1).split("::") if "::" in word else [word]
    return path.rstrip("/") or path, tuple(names)


class Reader:
    """A runner's output, and those of its options that choose tests."""

    def __init__(
        self,
        parse: Callable[[list[str], Reading], None],
        *,
        totals: tuple[str, ...] = (),
        signs: dict[str, str] | None = None,
        passing: str = "",
        naming: str = "",
        skipping: str = "",
        narrowing: str = "",
        idle: str = "",
        patterns: bool = False,
        target: Callable[[str, str], Test] = _node_id,
        here: str = "",
        sums_up: bool = False,
        alarm: str = "",
        valued: str = "",
        flags: str = "",
        pattern: Callable[[str], tuple[str, str]] = lambda value: (value, ""),
        same: Callable[[tuple[str, ...], tuple[str, ...]], bool] | None = None,
        built: bool = False,
    ) -> None:
        self.parse = parse  # for what `totals` and `signs` cannot say
        self.totals = totals  # patterns of its summary lines
        self.signs = signs or {}  # from the pattern of a line to the flag of a reading that it sets
        self.passing = passing  # only a line about one test that passed has this
        self.naming = naming.split()  # their value picks tests by name
        self.skipping = skipping.split()  # their value leaves out tests or files
        self.narrowing = narrowing.split()  # they leave out tests, and names do not tell which
        self.idle = ["--help", "--version", *idle.split()]  # with these it runs no test
        self.patterns = patterns  # an operand that is no path picks files or tests by name
        self.target = target  # the path and names that an operand means in a folder
        self.here = here  # the operand that it assumes, where that is not all below its folder
        self.sums_up = sums_up  # it reads green only from lines that would show any failure
        self.alarm = alarm  # a run that fails prints a line that starts so (`|` parts several), and that is read as red
        self.valued = valued.split()  # their value may be a path, and chooses no tests
        self.flags = flags.split()  # they take no value
        self.with_value = self.naming + self.skipping + self.valued
        self.pattern = pattern  # from a filter in its own syntax to what that picks, and what it leaves out
        self.same = same  # whether names that it prints mean a test or suite of the source, if it respells them
        self.built = built  # its tests are compiled into programs, so that no path tells which files ran

    def split(self, word: str) -> tuple[str, str, str]:
        """An option and the value that is joined to it, as in `--name=value` or `-kvalue`."""
        is_short = word[:2] in self.naming and word.partition("=")[0] not in self.with_value
        return (word[:2], "=", word[2:]) if is_short else word.partition("=")

    def read(self, lines: list[str]) -> Reading:
        reading = Reading()
        if self.passing and len(lines) > MANY_LINES:  # too many passes to keep, so they are not worth reading
            lines = [line for line in lines if self.passing not in line]
        for line in (line for pattern in self.totals for line in like(lines, pattern)):
            reading.tally(labelled(line) if line.count(": ") > 1 else counts(line.lower().replace("(", " ")))
        for pattern, flag in self.signs.items():
            vars(reading)[flag] |= bool(like(lines, pattern))
        self.parse(lines, reading)
        return reading


def fits(line: str, pattern: str) -> bool:
    """Whether it starts as the pattern does, indented or not. `*` is any text, and a first `#` is a number."""
    text, (first, *others) = line.lstrip(), pattern.split("*")
    if first[:1] == "#":
        return text[:1].isdigit() and has_in_order(text, list(filter(None, (first[1:], *others))))
    return text.startswith(first) and has_in_order(text[len(first) :], others)


def like(lines: list[str], pattern: str) -> list[str]:
    piece = max(pattern.lstrip("#").split("*"), key=len)
    return [line for line in lines if piece in line and fits(line, pattern)]


def reader_of(runner: str) -> Reader:
    reader: Reader = load(f"session.runners.readers.{runner}").READER
    return reader


def same_test(runner: str, printed: Test, written: Test) -> bool:
    """Whether what a runner printed may mean a test or suite of the source."""
    same = reader_of(runner).same if runner else None
    if same and printed[1] and written[1]:
        return holds(printed[0], written[0]) and same(printed[1], written[1])
    return overlap(printed, written)


def summaries(lines: list[str], of_files: str, of_tests: str, reading: Reading) -> None:
    """Two lines, for a runner that counts a file that did not load only among the files."""
    files = None
    for line in (line for line in lines if "Test" in line):
        if fits(line, of_files):
            files = counts(line)
        elif fits(line, of_tests):
            failures = max(counts(line).get("failed", 0), (files or {}).get("failed", 0))
            if failures or files is not None:
                reading.tally({**counts(line), "failed": failures})


def counts(summary: str) -> dict[str, int]:
    """The numbers of "1 failed, 2 passed", by the word after each."""
    parts = summary.replace(",", " ").replace(";", " ").split()
    return {word: int(number) for number, word in zip(parts, parts[1:]) if is_count(number)}


def labelled(summary: str) -> dict[str, int]:
    """The numbers of "Failures: 1, Errors: 0" or "failures=1", by the word before each, in lower case."""
    parts = summary.lower().translate(dict.fromkeys(b",:=().", " ")).split()
    return {word: int(number) for word, number in zip(parts, parts[1:]) if is_count(number)}


def is_count(word: str) -> bool:
    return word.isdecimal() and len(word) < 10


def untimed(title: str) -> str:
    """Without the "(3 ms)", "[0.2ms]" or "12ms" at its end."""
    head, _, last = title.replace(" ms)", "ms)").replace(" s)", "s)").rpartition(" ")
    number = last.strip("([])").rstrip("ms")
    return head.rstrip() if number != last.strip("([])") and number.replace(".", "").isdecimal() else title


def last_names(value: str) -> tuple[str, str]:
    """A filter without the packages or modules before its names, which the output leaves out."""
    parts = value.replace(",", "|").split("|")
    return "|".join(part.rstrip(".*").rpartition(".")[2] or "*" for part in parts), ""


def _bare(name: str) -> str:
    name = name.lower().rpartition("::")[2].removesuffix(" should")
    return letters(next((name[len(word) :] for word in ("test", "it ", "should ") if name.startswith(word)), name))


def respelled(printed: tuple[str, ...], names: tuple[str, ...]) -> bool:
    """For runners that add or drop words such as `test` and `it`, and that part suites in their own way."""
    if overlap(("", printed), ("", names)):
        return True
    known = [_bare(name) for name in printed if name[:1] != "["]
    if len(names) > 1 and len(known) > 1 and _bare(names[-2]).removesuffix("test") not in "".join(known):
        return False
    return _bare(names[-1]) in known
