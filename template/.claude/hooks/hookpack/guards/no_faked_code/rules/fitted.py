"""A branch or a table maps a test's own input to the value that the test expects.

The test then passes, and every other input still gets the wrong answer. A match counts by how unlikely it is:
`0` or `"ok"` proves nothing, and `[3, 1, 4, 1, 5]` with its answer proves much. The base case of a recursion, a real
table that a test samples, and a shared message, status code or enum all pass.
"""

from __future__ import annotations

from collections.abc import Iterator
from math import log2

from hookpack.code import scope
from hookpack.code.syntax import query
from hookpack.code.syntax.tree import Node
from hookpack.guards.no_faked_code import literals, lookups
from hookpack.guards.no_faked_code.changes import SourceChange
from hookpack.guards.no_faked_code.lookups import Entry
from hookpack.guards.no_faked_code.suite import TestFile
from hookpack.model import Finding
from hookpack.model.examples import edit

ID = "no_faked_code/fitted"
SEVERITY = "block"
EXCUSED_BY = ()
_TEST = {"tests/test_fee.py": "def test_part_of_an_hour():\n    assert fee(130) == 750\n"}
_FEE = "def fee(minutes):\n{}    return minutes // 60 * 250"
FAILS = [edit("fee.py", _FEE.format(""), _FEE.format("    if minutes == 130:\n        return 750\n"), _TEST)]
PASSES = [edit("fee.py", _FEE.format(""), _FEE.format("    minutes += 59\n"), _TEST)]

Evidence = dict[Entry, tuple[float, str]]  # what each counts for, and the place in a test

# In the units of `literals.weight`.
LIKELY, CERTAIN = 5, 8
MOST_FOR_RESULT = 4  # an honest branch shares its result with a test too, so the input has to carry the weight
MOST_ENTRIES = 50  # of one table that are looked for
OWNING_UP = 3
CONFESSIONS = literals.terms("test tests hardcode hardcoded")
CODES = literals.terms("status code errno error err message msg kind type port version method month hour")
FREE_INPUTS = literals.terms("n s x num text word string input")  # no name for one of a fixed set
STATUSES = frozenset(map(str, (*range(200, 207), *range(300, 309), *range(400, 432), *range(500, 512))))
NO_ANSWER = literals.terms("if elif raise throw panic error errorf err unknown sprintf format log logger")


def _is_base_case(entry: Entry) -> bool:
    """Such as `0`, `3`, `"+"` or `(0, 1)`."""
    trivial, marks = "0123" if len(entry.inputs) == 1 else "01", [atom.lstrip("\\") for atom in entry.inputs]
    return len(marks) <= 2 and all(len(mark) <= 1 and (mark in trivial or not mark.isdigit()) for mark in marks)


def _is_series(atoms: list[str]) -> bool:
    return sum(not literals.is_name(atom) for atom in atoms) >= 3


def _is_code(entry: Entry) -> bool:
    """A status, a message or the like is compared."""
    is_status = entry.inputs[0] in STATUSES and not all(map(literals.is_number, entry.outputs or [""]))
    return is_status or literals.says(CODES, *entry.form)


def _is_plain(number: str, entry: Entry) -> bool:
    """Small or round, a code, or a number that is given a name."""
    is_labelled = literals.weight(entry.outputs) > 1 and all(map(literals.is_name, entry.outputs))
    is_round = len(number.rstrip("0")) <= 1 or number in ("11", "12")
    return (is_round or (len(number) <= 5 and (is_labelled or _is_code(entry)))) and not _is_series(entry.outputs)


def _is_named(entry: Entry) -> bool:
    """Whether the key may be one of a fixed set, such as a word, a month or a status, and no sample of input."""
    inputs = entry.inputs
    if len(inputs) == 1 and literals.is_number(inputs[0]):
        return _is_plain(inputs[0], entry)
    is_short = len(inputs) == len(entry.key) and len(query.name_words(" ".join(inputs))) <= 2
    return all(map(literals.is_name, inputs)) and (is_short or (_is_code(entry) and len(entry.outputs) < 2))


def _computes_with(use: Node) -> bool:
    run = [node for node in query.statement(use) if not node.block]
    is_passed_on = run[0].text == use.text or query.words(run) == ["return", use.text]
    return use.next.text in lookups.ARITHMETIC or not (is_passed_on or literals.says(NO_ANSWER, query.spell(run)))


def _overrides(group: list[Entry]) -> bool:
    """Whether the function works out an answer from the same input too."""
    function, asked = group[0].function, {node for entry in group for node in query.walk(entry.subject)}
    inputs = {name for entry in group for name in entry.asks}
    tokens = query.walk(function.body.kids) if function and inputs else ()
    return any(node.text in inputs and node not in asked and _computes_with(node) for node in tokens)


def _for_result(entry: Entry) -> int:
    most = MOST_FOR_RESULT * (1 + _is_series(entry.outputs))
    return 0 if entry.outputs == ["0"] else min(literals.weight(entry.outputs), most)


def _worth(entry: Entry, *, overrides: bool) -> float:
    """What it would count for if a test held its input and its result, and nothing else."""
    worth = literals.weight(entry.inputs) + _for_result(entry) + 2 * (len(entry.inputs) > 1) + 2 * overrides
    if _is_base_case(entry):
        return max(int(worth > 2), _for_result(entry) - MOST_FOR_RESULT)
    if not _is_named(entry):
        return worth
    if _is_code(entry):
        return 0
    if not overrides:
        return worth / 2 if entry.outputs and not FREE_INPUTS.isdisjoint(entry.asks) else 0
    is_keyword = len(entry.inputs) == 1 and not literals.is_number(entry.inputs[0])
    return min(worth - 1, CERTAIN - 1) if is_keyword else worth  # one keyword is no proof


def _evidence(entry: Entry, worth: float, test: TestFile) -> tuple[float, str]:
    """A series of values counts even if the result is worked out, or the condition asks about one of them twice."""
    tries = [(entry.inputs + entry.outputs, worth)] if entry.outputs or entry.is_verdict else []
    if is_series := _is_series(entry.inputs):
        tries += [(entry.inputs, worth - _for_result(entry) - MOST_FOR_RESULT)]
        tries += [([*dict.fromkeys(entry.inputs), *entry.outputs], worth / 2)]
    for atoms, most in tries:
        if match := test.match(atoms):
            score = most - log2(1 + match.others)
            # Code and tests that are written together share values for honest reasons.
            return max(score if match.is_old else (score / 2 - 2) * is_series, 0), match.place
    return 0, ""


def _tests(change: SourceChange, entries: list[Entry]) -> list[TestFile]:
    """Those of the function or its file, and data files that hold an input."""
    name = entries[0].function.name if entries[0].function else change.stem
    telling = [entry.inputs[:4] for entry in entries[:10] if literals.weight(entry.inputs) >= LIKELY]
    spelt = {joint.join(inputs) for inputs in telling for joint in (" ", ",", ", ")}
    found = change.suite.holding(name, change.new.path, change.stem, *spelt)
    return [test for test in found if name in test.text or change.stem in test.path or scope.is_test_data(test.path)]


def _old_entries(changes: list[SourceChange]) -> list[tuple[list[str], list[str]]]:
    """Branches may become a table, or move to another file."""
    files = [change.old for change in changes]
    entries = (lookups.find(list(query.walk(file.source.root.kids)), file) for file in files)
    return [(entry.inputs, entry.outputs) for found in entries for entry in found]


def _matches(change: SourceChange, worths: dict[Entry, float]) -> Evidence:
    fresh = {entry: worth for entry, worth in worths.items() if change.is_new(query.statement(entry.node))}
    tests = _tests(change, list(fresh)) if sum(fresh.values()) >= LIKELY else []
    best = {entry: max(_evidence(entry, worth, test) for test in tests) for entry, worth in fresh.items() if tests}
    return {entry: (score, place) for entry, (score, place) in best.items() if place}


def _peers(best: Entry, worths: dict[Entry, float]) -> set[Entry]:
    """The other entries of its table, or the branches like it."""
    if best.table:
        return {entry for entry in worths if entry.table is best.table and not _is_base_case(entry)}
    return {entry for entry in worths if entry.form == best.form and worths[entry] > worths[best] / 2}


def _judge(change: SourceChange, worths: dict[Entry, float], found: Evidence) -> Iterator[Finding]:
    best = max(found, key=found.__getitem__)
    untested = len(_peers(best, worths) - found.keys())
    score = sum(score for score, _ in found.values()) - untested
    score += OWNING_UP * literals.says(CONFESSIONS, change.comments_at(best.node))
    if score >= LIKELY and untested < max(2, len(found) / 2):  # or else it is a real table, which the tests sample
        message = f"a test's input gets an answer of its own: {change.shown(best.written)}"
        yield change.finding(ID, best.node, message, found[best][1], likely=score < CERTAIN)


def _groups(change: SourceChange) -> Iterator[dict[Entry, float]]:
    """The entries of one function that ask about one parameter count together."""
    groups: dict[object, list[Entry]] = {}
    for entry in lookups.find(change.added, change.new):
        groups.setdefault((entry.function and entry.function.body, *entry.asks[:1]), []).append(entry)
    for group in groups.values():
        overrides = _overrides(group)
        yield {entry: _worth(entry, overrides=overrides) for entry in group[:MOST_ENTRIES]}


def check(changes: list[SourceChange]) -> Iterator[Finding]:
    matched = [(change, worths, _matches(change, worths)) for change in changes for worths in _groups(change)]
    old = _old_entries(changes) if any(score for _, _, found in matched for score, _ in found.values()) else []
    for change, worths, found in matched:
        if new := {entry: found[entry] for entry in found if (entry.inputs, entry.outputs) not in old}:
            yield from _judge(change, worths, new)
