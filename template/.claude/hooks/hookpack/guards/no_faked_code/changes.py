"""What a turn or a diff does to source files."""

from __future__ import annotations

from collections import Counter

from hookpack.code import languages, scope, test_config
from hookpack.code.syntax import query
from hookpack.code.syntax.tree import Node
from hookpack.code.testcode.units import File
from hookpack.model import Action, Change, Comments, Finding

from . import branches, functions, literals
from .suite import Suite

SUPPORT = literals.terms("mock fake dummy stub sample demo fixture example seed storie test testing testutil bench doc")
LAYOUT = str.maketrans("", "", " \t\n\"'`,;(){}")  # what a formatter may change


def _is_support(rel: str) -> bool:
    """Fixtures, demos and the settings of tools. Below `main`, folders spell a package such as `com/example/demo`."""
    folders, _, name = rel.rpartition("/")
    words = [*f"/{folders}/".lower().partition("/main/")[0].split("/"), *query.name_words(name)]
    is_named_so = any(word.strip("_").removesuffix("s") in SUPPORT for word in words)
    return is_named_so or scope.is_test_data(rel) or bool(test_config.tools_of(rel))


def changed_tokens(file: File, other: File) -> list[Node]:
    """Those of each statement with a line that the other side lacks, but for inline tests."""
    source, lines = file.source, file.source.text.split("\n")
    extra = Counter(map(str.strip, lines)) - Counter(map(str.strip, other.source.text.split("\n")))
    marks = "".join(("+" if line.strip() in extra else " ") * (len(line) + 1) for line in lines)
    tests = {run[0] for run in languages.named(scope.language(file.path)).inline_tests(source)}
    tokens, pending = [], source.runs_near(source.root, *source.window)[::-1]
    while pending:
        run = pending.pop()
        if run[0] not in tests and marks.find("+", *query.span(run)) >= 0:
            tokens += run
            pending += [inner for node in run for inner in node.runs][::-1]
    return tokens


class SourceChange:
    def __init__(self, change: Change, suite: Suite, all_before: str) -> None:
        old, new = languages.sides(change)
        self.old, self.new = File(change.source.rel, old), File(change.place.rel, new)
        self.stem, self.suite, self._all_before = change.place.name.partition(".")[0], suite, all_before
        self.added = changed_tokens(self.new, self.old)
        self.branches, self.functions = branches.find(self.added), functions.find(self.added)
        self._comments = Comments(new.comments, old.comments)

    def is_new(self, run: list[Node]) -> bool:
        """False for code that was only moved or laid out anew."""
        return self.new.source.text[slice(*query.span(run))].translate(LAYOUT) not in self._all_before

    def shown(self, run: list[Node]) -> str:
        text = " ".join(self.new.source.text[slice(*query.span(run))].split())
        return f"`{text}`" if len(text) <= 60 else f"`{text[:57]}...`"

    def name_at(self, node: Node) -> str:
        """What a test would call the code there: by its function, or else by its file."""
        function = functions.around(node)
        return function.name if function else self.stem

    def comments_at(self, node: Node) -> str:
        """With the docstring of its function."""
        (first, last), function = self._lines(node), functions.around(node)
        said = [text for line, text in self._comments.after() if first <= line <= last]
        return " ".join([*said, function.docstring] if function else said)

    def tested_at(self, name: str) -> str:
        uses = (test.use_of(name) for test in self.suite.holding(name, self.new.path))
        return next(filter(None, uses), "")

    def _lines(self, node: Node) -> tuple[int, int]:
        """Those of the function or statement that holds it, with the comments above."""
        function = functions.around(node)
        return self.new.source.lines(*query.span(function.tokens if function else query.statement(node)))

    def finding(self, rule: str, node: Node, message: str, test: str = "", *, likely: bool = False) -> Finding:
        """It names the given `test`, or else one that uses the code, if there is any."""
        test, line = test or self.tested_at(self.name_at(node)), self.new.source.line(node.start)
        message += f" (tested at {test})" if test else ""
        return Finding(
            rule, self.new.path, line, message, span=self._lines(node), comments=self._comments, likely=likely
        )


def read(action: Action, changes: list[Change]) -> list[SourceChange]:
    suite = Suite(action, changes[0].place.root)
    before = "\0".join(change.before or "" for change in changes).translate(LAYOUT)
    return [SourceChange(change, suite, before) for change in changes if not _is_support(change.place.rel)]
