"""Which faults in the guards and the test comparison the in-process tests would miss. Not for CI.

mutmut makes the mutants. They are swapped into one running pytest, and meet only the tests that reach their statement,
which is much cheaper than `mutmut run`. Tests that render the pack are left out, and a mutant meets only a few of the
slow ones, so the score is a lower bound.
"""

import argparse
import ast
import gc
import importlib
import json
import os
import random
import resource
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter, defaultdict, namedtuple
from functools import cache, reduce
from pathlib import Path

import pytest
from _pytest.runner import runtestprotocol

from tests.cases.commands import FILES
from tests.support import HOOKS, ROOT
from tests.support.project import Project

PACKAGE = HOOKS / "hookpack"
FOLDERS = ("guards", "test_diff")
TESTS = ("tests/guards", "tests/code", "tests/shell", "tests/session/runners")
SLOW_SECONDS, SLOW_TRIES = 0.05, 2
SECONDS_PER_TEST = 0.5
MEMORY = 2 << 30

# `span` is the line and column of the start, then of the end. `lines` lead from its statement's start to it.
Mutant = namedtuple("Mutant", "file function definition span lines old new")


@cache
def source(file):
    return (PACKAGE / file).read_text(encoding="utf-8")


def offsets(file, span):
    lines = source(file).split("\n")
    return [sum(len(line) + 1 for line in lines[: row - 1]) + column for row, column in (span[:2], span[2:])]


def mutants_of(file):
    from mutmut.mutation.file_mutation import create_mutations

    statements = [node for node in ast.walk(ast.parse(source(file))) if isinstance(node, ast.stmt)]
    module, mutations, *_ = create_mutations(file, source(file))
    for mutation in mutations:
        at = mutation.source_span
        if not mutation.contained_by_top_level_function:
            continue
        around = [node for node in statements if node.lineno <= at.start_line <= node.end_lineno]
        inner = around[-1]
        last = inner.end_lineno if isinstance(inner, ast.FunctionDef) else at.end_line
        span = at.start_line, at.start_column, at.end_line, at.end_column
        old, new = source(file)[slice(*offsets(file, span))], module.code_for_node(mutation.mutated_node)
        names = [node.name for node in around[: 2 if isinstance(around[0], ast.ClassDef) else 1]]
        yield Mutant(file, names, (around[0].lineno, around[0].end_lineno), span, (inner.lineno, last), old, new)


def plant(mutant, patch):
    """Swap the code within the function, so that those who imported it by name get the mutant too."""
    module = importlib.import_module("hookpack." + mutant.file[:-3].replace("/", ".").removesuffix(".__init__"))
    text, (start, end) = source(mutant.file), offsets(mutant.file, mutant.span)
    top, bottom = offsets(mutant.file, (mutant.definition[0], 0, mutant.definition[1] + 1, 0))
    names = dict(vars(module))
    exec("from __future__ import annotations\n" + text[top:start] + mutant.new + text[end:bottom], names)
    first, *rest = mutant.function
    real, fake = (reduce(getattr, rest, scope[first]) for scope in (vars(module), names))
    for name in ("__code__", "__defaults__", "__kwdefaults__"):
        patch.setattr(real, name, getattr(fake, name))


def clock():
    """CPU time, with that of git."""
    return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


class SharedProject(Project):
    """Starting git costs more than most tests do, so repositories are made once, and again only when written to."""

    originals = {}

    def enter(self, files):
        key = repr(files)
        if key not in self.originals:
            original = self.originals[key] = Project(tempfile.mkdtemp(dir=self.path.parent)).init()
            if files:
                original.commit(files)
        self.original = self.originals[key].path
        self.path = self.original
        return self

    def own(self):
        if self.path == self.original:
            self.path = self.original.parent / "own/project"
            shutil.copytree(self.original, self.path)

    def __truediv__(self, name):
        self.own()
        return super().__truediv__(name)

    def write(self, files):
        self.own()
        return super().write(files)

    def run(self, *argv, **options):
        self.own()
        return super().run(*argv, **options)

    def commit(self, files=None, message="Change"):
        if files is FILES and self.path == self.original:
            return self.enter(files)
        return super().commit(files, message)


class Trial:
    """A pytest plugin that takes over the loop."""

    def __init__(self, mutants, scratch, tries):
        self.mutants, self.scratch, self.tries = mutants, scratch, tries
        self.files = {str(PACKAGE / mutant.file): mutant.file for mutant in mutants}
        self.outcomes, self.error = [], None
        self.reached, self.seconds, self.kept = defaultdict(dict), {}, {}

    @pytest.hookimpl(tryfirst=True)
    def pytest_fixture_setup(self, fixturedef, request):
        """Cheaper stand-ins for two fixtures. pytest's `tmp_path` lists all the earlier ones, to number the next."""
        if fixturedef.argname == "tmp_path":
            value = self.scratch / "own"
            shutil.rmtree(value, ignore_errors=True)
            value.mkdir()
        elif fixturedef.argname == "project" and "tmp_path" in fixturedef.argnames:
            value = SharedProject(self.scratch / "project").enter(None)
            if {"session", "agent"} & set(request.fixturenames) or hasattr(request.module, "Agent"):
                value.own()  # a session keeps its state in the repository
        elif (value := self.kept.get(fixturedef)) is None:
            return None
        fixturedef.cached_result = (value, fixturedef.cache_key(request), None)
        return value

    def pytest_fixture_post_finalizer(self, fixturedef):
        """The tests come in any order, so a module's fixture is wanted again and again."""
        if fixturedef.scope == "module" and fixturedef.cached_result and not fixturedef.params:
            self.kept[fixturedef] = fixturedef.cached_result[0]

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, item, call):
        """With no traceback, which takes longer to format than the test took."""
        outcome = "failed" if call.excinfo else "passed"
        self.error = call.excinfo.value if call.excinfo else self.error
        return pytest.TestReport(item.nodeid, item.location, {}, outcome, "", call.when)

    def passes(self, item):
        signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS_PER_TEST)
        reports = runtestprotocol(item, log=False, nextitem=item.session)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        return all(report.passed for report in reports)

    def trace(self, item):
        def note(frame, *_):
            if file := self.files.get(frame.f_code.co_filename):
                noted[file].add(frame.f_lineno)
                return note
            return None

        began, noted = clock(), defaultdict(set)
        sys.settrace(note)
        passed = self.passes(item)
        sys.settrace(None)
        if not passed:
            print(f"left out, as it fails with no mutant: {item.nodeid}: {self.error!r:.200}")
            return
        for file, lines in noted.items():
            self.reached[file][item] = frozenset(lines)
        self.seconds[item] = clock() - began

    def likeliest(self, mutant, items):
        """The last few killers, then one test for each way through the function, then through its file."""
        reached, function = self.reached[mutant.file], frozenset(range(mutant.definition[0], mutant.definition[1] + 1))
        by_function = {reached[item] & function: item for item in reversed(items)}
        by_file = {reached[item]: item for item in reversed(items)}
        order = list(dict.fromkeys([*items[:8], *by_function.values(), *by_file.values(), *items]))
        slow = [item for item in order if self.seconds[item] > SLOW_SECONDS]
        return [item for item in order if self.seconds[item] <= SLOW_SECONDS][: self.tries] + slow[:SLOW_TRIES]

    def killer(self, mutant, items):
        with pytest.MonkeyPatch.context() as patch:
            plant(mutant, patch)
            killer = next((item for item in self.likeliest(mutant, items) if not self.passes(item)), None)
        if killer and not self.passes(killer):
            pytest.exit(f"{killer.nodeid} now fails with no mutant: {self.error!r}", returncode=1)
        return killer

    def pytest_runtestloop(self, session):
        for item in session.items:
            if "template" not in item.fixturenames and not item.get_closest_marker("slow"):
                self.trace(item)
        gc.freeze()  # or each collection walks all the collected tests
        items = sorted(self.seconds, key=self.seconds.get)
        for mutant in self.mutants:
            lines, reached = range(mutant.lines[0], mutant.lines[1] + 1), self.reached[mutant.file]
            reaching = [item for item in items if item in reached and not reached[item].isdisjoint(lines)]
            if killer := reaching and self.killer(mutant, reaching):
                items.insert(0, items.pop(items.index(killer)))
            outcome = "killed" if killer else "survived" if reaching else "unreached"
            self.outcomes.append((mutant, outcome))
            if not killer:
                print(f"{outcome} {mutant.file}:{mutant.span[0]} {mutant.old!r} -> {mutant.new!r}", flush=True)
        return True


def choose(parts, sample, seed):
    files = [path.relative_to(PACKAGE).as_posix() for name in FOLDERS for path in (PACKAGE / name).glob("*.py")]
    mutants = [mutant for file in sorted(files) if any(part in file for part in parts) for mutant in mutants_of(file)]
    print(f"{len(mutants)} mutants")
    return sorted(random.Random(seed).sample(mutants, min(sample or len(mutants), len(mutants))))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("record", type=Path, help="keeps the survivors; while it exists, only they are tried")
    parser.add_argument("parts", nargs="*", default=FOLDERS, help="mutate only the files whose paths hold one of these")
    parser.add_argument("--tests", nargs="+", default=TESTS)
    parser.add_argument("--sample", type=int, help="try this many mutants, drawn at random")
    parser.add_argument("--tries", type=int, help="let a mutant meet only this many tests, the likeliest first")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    record = options.record.resolve()
    os.chdir(ROOT)
    if record.exists():
        mutants = [Mutant(*fields) for fields in json.loads(record.read_text())]
        if any(source(one.file)[slice(*offsets(one.file, one.span))] != one.old for one in mutants):
            sys.exit(f"The source has changed since {record} was written: remove it.")
    else:
        mutants = choose(options.parts, options.sample, options.seed)
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    signal.signal(signal.SIGVTALRM, lambda *_: pytest.fail("it takes too long"))
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    with tempfile.TemporaryDirectory() as scratch:
        trial = Trial(mutants, Path(scratch), options.tries)
        lean = [f"-pno:{name}" for name in ("logging", "cacheprovider", "warnings", "faulthandler")]
        if status := pytest.main(["-qs", "--assert=plain", f"--basetemp={scratch}/t", *lean, *options.tests], [trial]):
            sys.exit(status)
    record.write_text(json.dumps([mutant for mutant, outcome in trial.outcomes if outcome != "killed"]))
    for folder in FOLDERS:
        counts = Counter(outcome for mutant, outcome in trial.outcomes if mutant.file.startswith(f"{folder}/"))
        print(f"{folder}: {counts['killed']} of {counts.total()} killed, {counts['unreached']} unreached")


if __name__ == "__main__":
    main()
