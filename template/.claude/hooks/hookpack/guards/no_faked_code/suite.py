"""The project's tests and their data. They are searched only once the source shows a candidate."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import takewhile

from hookpack.code import languages, scope
from hookpack.code.syntax import query
from hookpack.code.syntax.tree import Node, Source, count_from
from hookpack.model import Action
from hookpack.session.history.states import Files
from hookpack.system import git, text
from hookpack.system.errors import LimitError

from . import literals

LARGE = 2000  # tracked files; to search more takes as long as the rest of a stop
MOST_FILES = 100  # that are read for one search
MOST_CHARACTERS = 2**18  # that are read of one file
MOST_PLACES = 50  # in one file, of one atom
CASE_CHARACTERS = 1000  # in one case, besides what is looked for
TELLING = 5  # in the units of `literals.weight`
PROSE = (".md", ".mdx", ".rst")  # plans often lie in a folder `specs`
NEARBY = ((0, 0), (0, 1), (1, 0), (0, 2), (1, 1), (2, 2), (1, 5), (5, 1))  # statements before and after


class Match:
    """A case that holds some atoms. `others` counts its further values; words and formats only describe it."""

    def __init__(self, test: TestFile, run: list[Node], at: Node, others: Iterable[str]) -> None:
        self.place = f"{test.path}:{test.source.line(at.start)}"
        self.others = sum(not literals.is_name(atom) and "%" not in atom for atom in others)
        case = "".join(test.source.text[slice(*query.span(run))].split())
        self.is_old = test.before is None or case in "".join(test.before.split())


def _widening(node: Node) -> Iterator[list[Node]]:
    """Ever larger parts of a test around a token: its arguments, row, statement, neighbours and block."""
    yield [node]
    for step in (node, *node.ancestors()):
        runs = step.parent.runs
        at = count_from(runs, step.start) - 1
        for before, after in NEARBY if len(runs) > 1 else NEARBY[:1]:
            yield [token for run in runs[max(0, at - before) : at + after + 1] for token in run]


class TestFile:
    """`before` is None for a file that the change leaves alone."""

    def __init__(self, path: str, content: str, before: str | None, *, inline: bool) -> None:
        self.path, self.text, self.before, self._inline = path, content[:MOST_CHARACTERS], before, inline

    @cached_property
    def source(self) -> Source:
        """JSON is JavaScript. Any other data is read as a string on each line."""
        if scope.language(self.path):
            return languages.read(self.path, self.text)
        quoted = "\n".join(f'"{line} "' for line in self.text.replace('"', " ").split("\n"))
        return languages.read("data.ts", self.text if self.path.endswith((".json", ".jsonl")) else quoted)

    @cached_property
    def _places(self) -> dict[str, list[Node]]:
        """Where each atom and each name stands."""
        source, places = self.source, dict[str, list[Node]]()
        runs = languages.named(scope.language(self.path)).inline_tests(source) if self._inline else source.root.runs
        for node in (node for run in runs for node in query.walk(run)):
            for key in literals.of_node(node) or [f"name {node.text}"]:
                places.setdefault(key, []).append(node)
        return places

    def use_of(self, name: str) -> str:
        """Its path, with the last line that names something; or ""."""
        uses = self._places.get(f"name {name}") if name in self.text else None
        return f"{self.path}:{self.source.line(uses[-1].start)}" if uses else ""

    def match(self, atoms: list[str]) -> Match | None:
        """The case that holds all the atoms, and least else."""
        plain = self.text.replace("_", "")  # as in `1_000`
        if not all(atom.replace("_", "") in plain for atom in atoms):
            return None
        wanted, rarest = Counter(atoms), min((self._places.get(atom, []) for atom in atoms), key=len)
        found = filter(None, (self._around(node, wanted) for node in rarest[:MOST_PLACES]))
        return min(found, key=lambda match: match.others, default=None)

    def _around(self, node: Node, wanted: Counter[str]) -> Match | None:
        room = CASE_CHARACTERS + 4 * len(" ".join(wanted.elements()))
        for run in takewhile(lambda run: run and run[-1].end - run[0].start < room, _widening(node)):
            held = Counter(literals.atoms(run))
            if not wanted - held:
                return Match(self, run, node, (held - wanted).elements())
        return None


class Suite:
    def __init__(self, action: Action, root: str) -> None:
        self.action, self._config, self._root, self._blobs = action, action.workspace.config, root, Files(root)
        self._changed = {change.place.rel: change for change in action.changes}
        self._files: dict[str, TestFile] = {}

    @cached_property
    def _tracked(self) -> list[str]:
        listing = ("ls-tree", "-rz", "--name-only", self.action.commit) if self.action.commit else ("ls-files", "-z")
        return git.ask(self._root, *listing).split("\0")

    def _tests(self, paths: Iterable[str], near: str) -> list[TestFile]:
        """Among some paths and the changed ones, first those that are most like `near`."""
        alike, config = set(query.name_words(near)), self._config
        guarded = [rel for rel in {*paths, *self._changed} if scope.is_guarded(rel, config) and not rel.endswith(PROSE)]
        tests = [rel for rel in guarded if scope.may_hold_tests(rel, config) or scope.is_test_data(rel)]
        tests.sort(key=lambda rel: (-len(alike.intersection(query.name_words(rel))), rel))
        return [self._file(rel) for rel in tests[:MOST_FILES]]

    def holding(self, name: str, near: str, *others: str) -> list[TestFile]:
        """The files that may hold a name or other words. In a large project, those named after `near` may do."""
        stem = near.rpartition("/")[2].partition(".")[0]
        own = self._tests([rel for rel in self._tracked if stem in rel], near) if len(self._tracked) > LARGE else []
        if any(name in test.text and test.path != near for test in own):
            return own
        return self._tests(git.files_holding(self._root, [name, *others], self.action.commit), near)

    def expecting(self, atoms: list[str], name: str, near: str) -> str:
        """The place of an older test that names something and holds these atoms, if their figures are telling."""
        is_telling = literals.weight(filter(literals.is_number, atoms)) >= TELLING
        cases = (test.match(atoms) for test in (self.holding(name, near) if is_telling else ()) if name in test.text)
        return next((case.place for case in cases if case and case.is_old), "")

    def file_named(self, parts: list[str]) -> str:
        """The test, or the test's data, that a path or a module with these parts leads to; or ""."""
        for rel in (*self._tracked, *self._changed):
            *_, folder, name = f"/{rel}".split("/")
            stem, dot, suffix = name.rpartition(".")
            is_named = name in parts or (folder in parts and (stem in parts or parts[-1].endswith(dot + suffix)))
            if is_named and (scope.is_test(rel, self._config) or scope.is_test_data(rel)):
                return rel
        return ""

    def _file(self, rel: str) -> TestFile:
        if rel not in self._files:
            change, inline = self._changed.get(rel), not (scope.is_test(rel, self._config) or scope.is_test_data(rel))
            try:
                after, before = (change.after, change.before or "") if change else (self._read(rel), None)
            except LimitError:
                after = before = None
            self._files[rel] = TestFile(rel, after or "", before, inline=inline)
        return self._files[rel]

    def _read(self, rel: str) -> str | None:
        commit = self.action.commit
        blob = self._blobs.reader(rel, f"{commit}:./{rel}") if commit and "\n" not in rel else None
        return blob() if blob else text.read(f"{self._root}/{rel}")
