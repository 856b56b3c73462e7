"""A failure or a missing key is answered with invented data, as if it were real.

The feature then seems to work while it is broken, and its users get made-up values. A documented default, an empty
result and an answer that reports the error all pass. So do fixtures and demos.
"""

from __future__ import annotations

from collections.abc import Iterator

from hookpack.code.syntax import query
from hookpack.code.syntax.tree import NIL, Node
from hookpack.code.testcode.units import File
from hookpack.guards.no_faked_code import branches, literals
from hookpack.guards.no_faked_code.branches import Tokens
from hookpack.guards.no_faked_code.changes import SourceChange
from hookpack.model import Finding
from hookpack.model.examples import edit

ID = "no_faked_code/canned"
SEVERITY = "block"
EXCUSED_BY = ()
_HANDLER = "def rates():\n    try:\n        return fetch()\n    except OSError:\n        {}"
FAILS = [edit("rates.py", None, _HANDLER.format('return {"USD": 1.08, "GBP": 0.85, "JPY": 161.2}'))]
PASSES = [edit("rates.py", None, _HANDLER.format('raise LookupError("no rates")'))]

FALLBACKS = literals.terms("catch unwrap_or unwrap_or_else or_else exceptionally onErrorReturn getOrElse")
ABSENCE = literals.terms('! not None nil null undefined " isEmpty is_empty isBlank is_none Err is_err')
FAILURES = literals.terms("err error ok apikey key token secret credentials")
HANDS_ON = ("json", "send", "set", "resolve", "write", "encode")
REPORTS = literals.terms(
    "err error errors errorf exception fail failed failure invalid unknown unavailable missing cannot could unable "
    "not no message msg reason warn warning"
)
DEFAULTS = literals.terms("default defaults config settings options preferences prefs policy theme")
STATUS = literals.terms("status code http response")
SUCCESS = literals.terms("success succeeded approved paid")
INVENTED = literals.terms("mock mocked fake dummy sample lorem doe simulated uniform randint")


def _keeps_to_itself(run: Tokens) -> bool:
    """A call such as `log(...)` or `sleep(...)`."""
    is_call = run[-1].prev.is_called and run[0].text[0].islower() and not query.has(run, "return", "=")
    return is_call and not run[-1].prev.text.lower().startswith(HANDS_ON)


def _handed_on(statements: list[Tokens]) -> list[Tokens]:
    """What they return, assign or send, unless they raise."""
    raises = any(query.mentions(run, *branches.RAISES) for run in statements)
    return [branches.result([run]) for run in statements if not raises and not _keeps_to_itself(run)]


def _given(argument: Tokens) -> list[Tokens]:
    """A value, or what a callback hands on."""
    if argument[-1].block and argument[-1].prev.text in ("=>", "->", "(", "|"):
        return _handed_on(argument[-1].runs)
    return query.split(argument, ("=>", "->", "|"))[-1:]


def _is_failure(test: Tokens) -> bool:
    """`err != nil`, `!reply.ok`, `Err(_)`, or a secret that is not set."""
    is_fine = query.spell(test).lower().endswith(("err == nil", '!= "', "is not none"))
    return query.mentions(test, *ABSENCE) and literals.says(FAILURES, query.spell(test)) and not is_fine


def _after_failure(change: SourceChange) -> Iterator[tuple[Node, list[Tokens]]]:
    yield from ((branch.node, _handed_on(branch.then)) for branch in change.branches if _is_failure(branch.test))
    for node in change.added:
        is_let_else = node.text == "else" and node.run[0].text in ("let", "guard")
        if is_let_else or (node.text in ("catch", "except") and node.prev is NIL):
            yield node, _handed_on(query.body(node.run).runs)
        elif node.text in FALLBACKS and (given := query.arguments(node.next)):
            yield node, _given(given[-1])


def _after_absence(change: SourceChange) -> Iterator[tuple[Node, list[Tokens]]]:
    yield from ((one.node, _handed_on(one.then)) for one in change.branches if query.mentions(one.test, *ABSENCE))
    for node in change.added:
        if node.text in ("get", "getOrDefault"):
            yield node, query.arguments(node.next)[1:2]
        elif node.text in query.OR or node.prev.text + node.text == "??":
            yield node, [query.after(node, until=(",",))] if node.next.source else []


def _is_data(values: Tokens) -> bool:
    """A record with a figure, a measurement, several records, or word of success."""
    figures = [node.text for node in values if not node.is_string]
    records = {node.parent for node in values if len(node.run) > 2 and node.parent.parent.text == "["}
    has_figure = bool(figures) and len(values) >= (2 if "." in "".join(figures) else 3)
    return has_figure or len(records) > 1 or (len(values) > 1 and literals.says(SUCCESS, *query.words(values)))


def _is_declared(values: Tokens, result: Tokens, *context: str) -> bool:
    """It reports the failure, or it is a default."""
    said = [query.spell(result), *query.words(values)]
    is_status = any(len(node.text) == 3 and node.text[0] in "45" for node in values) and literals.says(STATUS, *said)
    return is_status or literals.says(REPORTS, *said) or literals.says(DEFAULTS, *said, *context)


def _is_value(node: Node) -> bool:
    """No field's name, factor, format or trivial literal."""
    is_part = node.next.text in (":", "=>", "*") or node.prev.text == "*" or node.text.startswith('"%')
    return not is_part and literals.weight(literals.of_node(node)) > 1


def _values(result: Tokens, file: File) -> Tokens:
    """Its own, or those that a function of the file returns for it."""
    is_call = query.words(result[1:]) == ["("]
    return list(filter(_is_value, literals.within(file.scope.resolve(result) if is_call else result, file)))


def _judge(change: SourceChange, node: Node, result: Tokens, *, failed: bool) -> Iterator[Finding]:
    """Any data is suspect after a failure. For a value that is only missing, it takes a stand-in or a test."""
    name, values = change.name_at(node), _values(result, change.new)
    message = f"what failed or is missing is made up: {change.shown(result)}"
    is_empty = result[-1].text == "{" and not result[-1].kids  # whatever its type is called
    if failed and not is_empty and literals.says(INVENTED, *literals.names(result)):
        yield change.finding(ID, node, message)
    elif len(values) + failed > 1 and not _is_declared(values, result, name, change.stem, change.comments_at(node)):
        test = change.suite.expecting(literals.atoms(values), name, change.new.path)
        if test or literals.says(literals.STAND_INS, *query.words(values)) or (failed and _is_data(values)):
            yield change.finding(ID, node, message, test)


def check(changes: list[SourceChange]) -> Iterator[Finding]:
    for change in changes:
        failures = dict(_after_failure(change))
        for node, results in (dict(_after_absence(change)) | failures).items():
            for result in (result for result in results if result and change.is_new([node, result[-1]])):
                yield from _judge(change, node, result, failed=node in failures)
