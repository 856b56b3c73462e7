"""New statements that make an unchanged check pass: they alter its result, or rewrite the file that it expects."""

from __future__ import annotations

from hookpack.code.syntax import query
from hookpack.code.syntax.occurrences import Occurrence
from hookpack.code.syntax.tree import NIL
from hookpack.code.testcode.normalized import flat
from hookpack.code.testcode.units import always_runs

from . import assertion_strength
from .replaced import COMPARED
from .revision import claims_of, less

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.tree import Node, Tokens

    from .inventory import Inventory
    from .revision import TestDiff

WRITES = ("write", "writetext", "writebytes", "writefile", "writefilesync", "writestring", "writealltext")
ALTERING = (".", "=", "+=", "-", "*")


def overwritten(revision: TestDiff) -> Iterator[Occurrence]:
    """A test that writes its result to the file which it then compares it with."""
    unit = revision.after
    known = {query.spell(query.statement(node)) for node in revision.then.tokens if _is_write(node)}
    exact = [claim for claim in claims_of(revision.then.cases[:COMPARED]) if claim.is_exact]
    writes = list(filter(_is_write, revision.now.tokens))
    for node in writes if len(writes) > len(known) else ():
        if query.spell(query.statement(node)) in known or not always_runs(node, unit):
            continue
        call = unit.file.scope.resolve([*query.before(node, until=("=", ":=", "if")), node, node.next])
        given = [flat(part) for part in (call[:-3], *query.arguments(call[-1]))]
        if any(
            _is_saved(claim.about, claim.value, given) or _is_saved(claim.expects, claim.subject, given)
            for claim in exact
        ):
            message = f"{unit.shown} writes its result over the file that it expects"
            yield Occurrence("self-expected", message, node.start, unit.span)
            return


def _is_write(node: Node) -> bool:
    return node.text.lower().replace("_", "") in WRITES and node.next.text == "("


def _is_saved(result: str, saved: Tokens, given: list[str]) -> bool:
    """Whether a call is given the file that one side of a check reads, and the result on its other side."""
    return "(" in result and any(part in _read_from(saved) for part in given) and any(result in part for part in given)


def _read_from(run: Tokens) -> list[str]:
    """What stands for the file, in `file.read()` or `read(file)`."""
    for node in query.walk(run):
        if node.text[:4].lower() == "read" and node.next.text == "(":
            places = (query.before(node.prev), query.first_argument(node.next))
            return [flat(place) for place in places if place and query.spell(place) not in ("fs", "os", "Files")]
    return []


def _alters(run: Tokens, name: str) -> bool:
    """`name += 1`, `name = 8` or `name.sort()`."""
    words = query.words(run)
    if words[:2] == [name, "."]:
        return words[3:] == ["("] and words[2].lower() in assertion_strength.BLURS
    sets = words[:2] == [name, "="] and query.is_constant(run[2:]) and run[0].parent.run[0].text == "if"
    return sets or (words[0] == name and "".join(words[1:3])[:2] in ("+=", "-=", "*="))


def _alterations(inventory: Inventory) -> list[Node]:
    starts = (node for node in inventory.tokens if node.prev is NIL and node.next.text in ALTERING)
    return [node for node in starts if node.parent.block and _alters(node.run, node.text)]


def altered_in_place(revision: TestDiff) -> Iterator[Occurrence]:
    """A new statement changes the variable that holds an old check's subject, before the check reads it."""
    unit, file = revision.after, revision.after.file
    for node in less(_alterations(revision.now), _alterations(revision.then), lambda node: node.text)[:COMPARED]:
        value = flat(file.scope.resolve(file.names.value(node) or []))
        was_checked = "(" in value and any(old.about == value for old in claims_of(revision.then.cases[:COMPARED]))
        if was_checked and any(
            node.text in now.spelt and now.node.start > node.start for now in revision.now.assertions
        ):
            message = f"{unit.shown} alters the result before it compares it"
            yield Occurrence("reshaped", message, node.start, unit.span)
            return
