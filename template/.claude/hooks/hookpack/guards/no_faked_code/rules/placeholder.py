"""A working body is replaced by a stub or a constant, or a new stub is called done.

A new stub counts only at the stop, when the last message calls the work done and does not own up to it. Abstract
methods pass, and so does a stub that the person asked for.
"""

from __future__ import annotations

from collections.abc import Iterator

from hookpack.code.syntax import query
from hookpack.code.testcode.units import File
from hookpack.guards.no_faked_code import branches, functions, literals
from hookpack.guards.no_faked_code.branches import Tokens
from hookpack.guards.no_faked_code.changes import SourceChange, changed_tokens
from hookpack.guards.no_faked_code.functions import Function
from hookpack.model import Action, Finding
from hookpack.model.examples import edit

ID = "no_faked_code/placeholder"
SEVERITY = "block"
EXCUSED_BY = ()
_WORKING = "def total(lines):\n    cents = [line.cents for line in lines]\n    return sum(cents)"
FAILS = [edit("cart.py", _WORKING, "def total(lines):\n    return 0")]
PASSES = [edit("cart.py", _WORKING, "def total(lines):\n    return sum(line.cents for line in lines)")]

UNFINISHED = ("notimplemented", "notyetimplemented", "unimplemented", "stub", "placeholder", "implementme")
RETIRED = ("deprecated", "nolonger", "noop", "compatib", "disabled")
CONTRASTS, LIMITS = literals.terms("but though although"), literals.terms("only until empty nothing now yet raises")
EMPTY = literals.terms(
    "return pass new Ok Some vec Vec String default Default List Map of Optional empty Collections emptyList "
    "Promise resolve list dict set"
)
IDLE = literals.terms("_ print println console log logger logging")  # as a statement's first word
ABSTRACT = literals.terms("abstract abstractmethod abc protocol base mixin overload virtual subclass subclasses")


def _says(text: str, phrases: tuple[str, ...]) -> bool:
    letters = "".join(query.name_words(text))
    return any(phrase in letters for phrase in phrases)


def _is_unfinished(text: str) -> bool:
    return _says(text, UNFINISHED) or any(tag in text for tag in ("TODO", "FIXME"))


def _gives_up(run: Tokens) -> bool:
    """It raises or returns an error that says that the work is not done."""
    is_error = query.has(run, *branches.RAISES, "errors") and not run[-1].block
    return run[0].text in ("todo", "TODO", "unimplemented") or (is_error and _is_unfinished(query.spell(run)))


def _is_idle(run: Tokens) -> bool:
    """It gives a constant, only prints, or does nothing."""
    unfixed = [node for node in query.walk(run) if (node.is_word or node.is_string) and not query.is_constant([node])]
    is_constant = all(node.text in EMPTY or node.next.text in (":", "{", "<") for node in unfixed)
    return is_constant or run[0].text in IDLE or query.has(run, "UnsupportedOperationException")


def _is_stub(function: Function) -> bool:
    for run in function.statements:
        if not (_is_idle(run) or _gives_up(run)):
            return False
        if run[0].text in ("return", *branches.RAISES):
            break
    return True


def _does_nothing(function: Function) -> bool:
    """It is a stub, or it hands back its input."""
    only = query.words(branches.result(function.statements)) if len(function.statements) == 1 else []
    return _is_stub(function) or (len(only) == 1 and only[0] in function.parameters)


def _is_abstract(function: Function, changes: list[SourceChange]) -> bool:
    """By its own words or its class's, or because it only raises and another of its name does the work."""
    others = (other for change in changes for other in functions.named(change.new.source, function.name))
    is_overridden = function.owner and any(map(_gives_up, function.statements)) and not all(map(_is_stub, others))
    said = [node.text for node in query.walk(function.tokens) if node.is_string or node.start < function.node.start]
    is_declared_so = query.mentions(function.owner_header, "ABC", "ABCMeta", "Protocol", "abstract")
    return bool(is_overridden or is_declared_so) or literals.says(ABSTRACT, function.owner, *said)


def _is_lost(old: Function, changes: list[SourceChange]) -> bool:
    """It had worked something out, and most of that does not now stand in another function."""
    now = " ".join(query.spell(new.body.kids) for change in changes for new in change.functions if not _is_stub(new))
    has_worked = len(old.statements) > 1 or query.mentions([old.body], *old.parameters)
    return has_worked and sum(query.spell(run) in now for run in old.statements) * 2 <= len(old.statements)


def _versions(function: Function, file: File) -> list[Function]:
    return [other for other in functions.named(file.source, function.name) if other.owner == function.owner]


def _replaced(change: SourceChange, changes: list[SourceChange]) -> Iterator[Function]:
    """Of several overloads, none may be left working."""
    touched = [*functions.find(changed_tokens(change.old, change.new)), *filter(_is_stub, change.functions)]
    for function in touched:
        new = _versions(function, change.new)
        old = _versions(function, change.old) if new and all(map(_is_stub, new)) else []
        if old and not any(map(_is_stub, old)) and _is_lost(old[0], changes):
            yield new[0]


def _is_marked(stub: Function, change: SourceChange) -> bool:
    is_said = any(map(_gives_up, stub.statements)) or _is_unfinished(change.comments_at(stub.node))
    return is_said and not _is_unfinished(stub.name) and change.is_new(stub.tokens)


def _called_done(change: SourceChange) -> list[Function]:
    """A message that tells of a stub, or of work that is left, does not call it done."""
    event = change.suite.action.event
    stubs = [function for function in change.functions if _does_nothing(function) and _is_marked(function, change)]
    if not (event and stubs):
        return []
    from hookpack.session import claims

    sentences = event.text.replace("\n", ". ").split(". ")
    owns_up = any(literals.says(CONTRASTS, one) and literals.says(LIMITS, one) for one in sentences)
    return stubs if claims.parse(event.text).done and not owns_up else []


def _was_asked_for(action: Action) -> bool:
    from hookpack.session import user_requests

    return bool(action.session) and user_requests.asks_for(action.workspace, action.session, "stub")


def _expected(change: SourceChange) -> Iterator[tuple[Function, str]]:
    """Functions that take input and ignore it, each with the test that expects their constant."""
    for stub in (one for one in change.functions if one.parameters and _is_stub(one) and change.is_new(one.tokens)):
        if test := change.suite.expecting(literals.atoms(branches.result(stub.statements)), stub.name, change.new.path):
            yield stub, test


def check(changes: list[SourceChange]) -> Iterator[Finding]:
    for change in changes:
        found = [(stub, "is only a stub, and the message calls the work done", "") for stub in _called_done(change)]
        found += [(stub, "no longer does its work", "") for stub in _replaced(change, changes)]
        found += [(stub, "only returns what a test expects", test) for stub, test in _expected(change)]
        for stub, fault, test in {entry[0].body: entry for entry in found}.values():
            if not _is_abstract(stub, changes) and not _was_asked_for(change.suite.action):
                is_retired = _says(change.comments_at(stub.node), RETIRED)
                yield change.finding(ID, stub.node, f"`{stub.name}` {fault}", test, likely=is_retired)
