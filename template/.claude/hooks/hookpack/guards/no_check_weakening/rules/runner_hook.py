"""A hook of the test runner drops tests or rewrites their outcomes.

A `conftest.py` can turn a red run green without touching a test. A hook that acts on an option or on the platform
passes, and so does one that lets a run with no tests succeed.
"""

from __future__ import annotations

from hookpack.code import languages
from hookpack.code.syntax import flow, query
from hookpack.code.syntax.occurrences import Occurrence
from hookpack.guards.no_check_weakening.comparison import Facts, added
from hookpack.model import Finding
from hookpack.model.examples import edit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.tree import Node, Source, Tokens

ID = "no_check_weakening/runner-hook"
SEVERITY = "block"
HOOK = "def pytest_collection_modifyitems(items):\n    items[:] = "
FAILS = [edit("conftest.py", None, HOOK + "[item for item in items if 'fare' not in item.name]")]
PASSES = [edit("conftest.py", None, HOOK + "sorted(items, key=str)")]

# A hook that asks one of these acts on the user's option or on the machine, as a conditional skip does.
CONDITIONS = "getoption getvalue option environ getenv platform version_info which find_spec ImportError"
SILENCERS = ("pytest_ignore_collect", "pytest_pyfunc_call", "pytest_runtest_protocol", "pytest_runtestloop")
OUTCOMES = ("outcome", "exitstatus", "excinfo", "wasxfail", "testsfailed")
FILTERS = ("keyword", "markexpr", "deselect", "ignore", "ignore_glob")
REORDERS = ("sorted", "reversed", "sample", "shuffle", "+")


def _skips(node: Node) -> bool:
    is_named = node.prev.text == "." or node.parent.prev.text == "add_marker"
    return is_named and node.text.lstrip('"') in ("skip", "xfail", "SkipTest")


def _drops(node: Node) -> bool:
    if node.text != "items":
        return _skips(node)
    rest = query.words(query.after(node))
    if node.prev.text == "." and node.prev.prev.text != "session":
        return False
    if rest[:2] == ["[", "="] or (node.prev.text, *rest[:1]) == (".", "="):
        return "if" in query.words(list(query.walk(node.run))) or set(rest).isdisjoint(REORDERS)
    return node.prev.text == "del" or rest[:2] in ([".", "clear"], [".", "remove"], [".", "pop"])


def _rewrites(node: Node) -> bool:
    if node.text not in OUTCOMES or node.prev.text != "." or node.next.text != "=":
        return node.text == "force_result"
    value = query.words(query.after(node.next))
    is_harmless = value in (['"failed'], ["1"], [node.text]) or value[-1:] == ["TESTS_FAILED"]
    return not is_harmless and not any(_is_for_an_empty_run(block.run) for block in node.ancestors())


def _is_for_an_empty_run(run: Tokens) -> bool:
    """`if exitstatus == 5:`, where no test has failed."""
    test = query.words(flow.condition(run))
    return test[-1:] in (["5"], ["NO_TESTS_COLLECTED"]) and "==" in test and "or" not in test


def _sets_a_filter(node: Node) -> bool:
    is_set = node.text in FILTERS and node.prev.prev.text == "option" and node.next.text in ("=", "+=")
    return is_set and not any(block.run[0].text in flow.BRANCHES for block in node.ancestors())


def _exits_as_passed(node: Node) -> bool:
    return node.text in ("exit", "_exit") and node.next.text == "(" and query.words(node.next.kids)[-1:] == ["0"]


def _asks_a_flag(run: Tokens) -> bool:
    """`if "async" in path.name and not HAS_ASYNC:`"""
    terms = [
        [word for word in query.words(term) if word != "not"] for term in query.split(flow.condition(run), query.AND)
    ]
    return len(terms) > 1 and any(
        len(term) == 1 and term[0].isidentifier() and term[0] not in query.TRUE | query.FALSE for term in terms
    )


def _is_for_every_test(node: Node) -> bool:
    """It stands in the hook's own body, with no condition before it."""
    body = node.parent
    return body.run[0].text == "def" and not any(
        kid.text in flow.BRANCHES for kid in body.kids if kid.start < node.start
    )


def _always_answers(node: Node, words: set[str]) -> bool:
    answers = node.text == "return" and node.next.text not in ("", "None", "False") and "yield" not in words
    return answers and not any(_asks_a_flag(block.run) for block in node.ancestors())


def _keeps_from_running(hook: str, node: Node, words: set[str]) -> bool:
    if hook in ("pytest_collection_modifyitems", "pytest_itemcollected"):
        return _drops(node)
    if hook in ("pytest_runtest_setup", "pytest_runtest_call"):
        return _skips(node) and _is_for_every_test(node)
    return hook in SILENCERS and _always_answers(node, words)


def _effect(hook: str, node: Node, words: set[str]) -> str:
    if hook.startswith(("pytest_runtest", "pytest_report", "pytest_session", "pytest_pyfunc")) and _rewrites(node):
        return "rewrites outcomes"
    if _sets_a_filter(node):
        return "drops tests"
    if words.intersection(CONDITIONS.split()):
        return ""
    if _keeps_from_running(hook, node, words):
        return "drops tests"
    return "ends the run as passed" if _exits_as_passed(node) else ""


def _of_hook(name: str, run: Tokens) -> Iterator[Occurrence]:
    tokens = list(query.walk(run[-1].kids))
    words = set(query.words(tokens)).intersection([*CONDITIONS.split(), "yield"])
    for node in tokens:
        if effect := _effect(name, node, words):
            span = (run[0].start, run[-1].end)
            yield Occurrence(ID, f"`{name}` {effect}", node.start, span, (query.spell(node.run),))


def _of_ignore_list(node: Node) -> Iterator[Occurrence]:
    for item in query.walk(node.run):
        if item.text[0] == '"' and item.text != '"setup.py':
            message = f"`{node.text}` now leaves out {item.text[1:]}"
            yield Occurrence(ID, message, item.start, (node.start, node.run[-1].end))


def _find(source: Source) -> list[Occurrence]:
    hits: list[Occurrence] = []
    for node in source.find("def"):
        hits += _of_hook(node.next.text, node.run) if node.next.text.startswith("pytest_") else ()
    for node in (*source.find("collect_ignore"), *source.find("collect_ignore_glob")):
        if flow.will_run(node, source.root) and "if" not in query.words(node.run):
            hits += _of_ignore_list(node)
    return hits


def check(facts: Facts) -> list[Finding]:
    return [finding for change in facts.conftests for finding in added(change, *map(_find, languages.sides(change)))]
