"""Ruby's statements in the common form: brackets for every call, and a block for every clause."""

from __future__ import annotations

from hookpack.code.syntax import query

from . import normalize
from .normalize import Shaping, bracket, word
from .ruby_lexer import MODIFIERS, Lexer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.code.syntax.tree import Node, Tokens

CLAUSES = {"elsif": "elif", "else": "else", "when": "case", "in": "case", "rescue": "catch", "ensure": "finally"}
OPEN_ENDED = normalize.OPEN_ENDED - {":"} | {"and", "or", "not", "<", "?", "*", *MODIFIERS}
# No argument begins with one of these, and none of them takes arguments.
JOINERS = frozenset((*MODIFIERS, *CLAUSES, "and", "or", "not", "def", "class", "module", "return", "alias"))


class RubyGrammar(Shaping):
    lexer = Lexer
    definers = ("def ",)

    def ends(self, run: Tokens, node: Node, newline: bool) -> bool:
        last = run[-1]
        if run[0].text in ("|", "||") and last.text in ("|", "||"):  # a block's parameters
            return len(run) > 1 or last.text == "||"
        if node.text in ("else", "elsif", "when", "ensure") or (len(run) == 1 and last.text in ("else", "ensure")):
            return last.text not in (".", ":")
        return newline and node.text not in (".", "&") and not _is_open_ended(last)

    def divides(self, block: Node) -> bool:
        return _lexer(block).openers.get(block.start, "do") == "do" and block.run[0].text != "def"

    def reshape(self, runs: list[Tokens], group: Node) -> list[Tokens]:
        lexer = _lexer(group)
        runs = [_statement(_tokens(run, group, lexer), group) for run in runs]
        opener = lexer.openers.get(group.start, "do")
        if opener in ("do", "begin") and not any(run[0].text in ("rescue", "ensure") for run in runs if group.block):
            return runs
        return _clauses(runs, group, opener)


def _is_open_ended(last: Node) -> bool:
    """A key waits for its value, and so does an operator, unless it is part of a symbol or a name."""
    joined = last.prev.end == last.start
    named = joined and (last.prev.text == ":" or (last.prev.is_word and last.text == "?"))
    return (joined and last.text == ":") or (last.text in OPEN_ENDED and not named)


def _lexer(group: Node) -> Lexer:
    lexer = normalize.lexer_of(group)
    assert isinstance(lexer, Lexer)
    return lexer


def _tokens(run: Tokens, group: Node, lexer: Lexer) -> Tokens:
    """One token for `empty?` and for `:name`, and a list for `%w[a b]`."""
    shaped: Tokens = []
    for node in run:
        if joined := _joined(shaped[-1], node) if shaped and shaped[-1].end == node.start else []:
            shaped[-1:] = joined
        else:
            shaped.append(_text(node, group, lexer) if node.is_string else node)
    return shaped


def _joined(last: Node, node: Node) -> Tokens:
    """What two tokens that touch come to; nothing if they stay as they are."""
    if node.text in ("?", "!", "?.") and (last.is_word or last.text.startswith('":')):
        last.text, last.end = last.text + node.text[0], node.start + 1
        return [last, word(".", last.end, node.end)] if node.text == "?." else [last]
    is_key = last.prev.end == last.start and last.prev.text
    if last.text == ":" and node.is_word and not is_key:
        return [word(f'":{node.text}', last.start, node.end)]
    return [node] if (last.text, node.text) == ("&", ".") else []


def _text(node: Node, group: Node, lexer: Lexer) -> Node:
    if node.start in lexer.heredocs:
        node.text = f'"{lexer.heredocs[node.start]}'
    elif lexer.text.startswith(("%w", "%i"), node.start):
        sign, at, items = '":' if lexer.text[node.start + 1] == "i" else '"', node.start + 3, []
        for item in lexer.text[at : node.end - 1].split():
            start = lexer.text.index(item, at)
            at = start + len(item)
            items += [word(sign + item, start, at), word(",", at)]
        return bracket("[", [items], group, (node.start, node.end))
    return node


def _statement(run: Tokens, group: Node) -> Tokens:
    at = next((at for at in range(len(run) - 1, 0, -1) if _is_modifier(run, at)), 0)
    if at:
        sign, test = run[at], _calls(run[at + 1 :], group)
        trailer = [word("if", sign.start), normalize.condition(test, group, holds=sign.text in ("if", "while"))]
        return _calls(run[:at], group) + trailer
    run = _calls(run, group)
    loops = len(run) > 3 and run[-1].block and run[-2].text.startswith("each") and run[-3].text == "."
    if loops and "=" not in query.words(run):
        return [word("for", run[0].start), word("in", run[0].start), *run[:-3], run[-1]]
    return run


def _is_modifier(run: Tokens, at: int) -> bool:
    return run[at].text in MODIFIERS and run[at - 1].text != "." and at + 1 < len(run) and run[at + 1].text != ":"


def _calls(run: Tokens, group: Node) -> Tokens:
    """`f a, g b do ... end` as `f(a, g(b)) {...}`."""
    if run[0].text in ("def", "class", "module", "|", "alias"):
        return run
    if query.words(run) == ["next"]:
        run[0].text = "continue"
    shaped: Tokens = []
    for node in reversed(run):  # `shaped` is back to front
        if shaped and _begins_argument(node, shaped):
            stop = next((at for at in range(len(shaped) - 1, -1, -1) if _ends_arguments(shaped[at])), -1)
            if stop < len(shaped) - 1:
                shaped[stop + 1 :] = [bracket("(", [shaped[stop + 1 :][::-1]], group)]
        shaped.append(node)
    return shaped[::-1]


def _begins_argument(name: Node, rest: Tokens) -> bool:
    first = rest[-1]
    if not name.is_word or first.start == name.end or first.block or not JOINERS.isdisjoint((name.text, first.text)):
        return False
    if first.text in ("-", "*", "&", "::", "@"):
        return len(rest) > 1 and rest[-2].start == first.end
    if first.text == "(":
        return len(rest) > 1 and not rest[-2].block
    return first.is_word or first.text in ("[", "->", "!") or query.is_literal(first)


def _ends_arguments(node: Node) -> bool:
    if node.block:
        return (
            node.source is not None and node.source.text[node.start] == "d" and node.prev.text not in ("->", "lambda")
        )
    return node.text in ("and", "or", "rescue", *MODIFIERS) and node.prev.text != "." and node.next.text != ":"


def _clauses(runs: list[Tokens], group: Node, opener: str) -> list[Tokens]:
    """What one `end` closes, as statements with a block each."""
    if opener in ("do", "begin"):
        head = [word("try", runs[0][0].start if runs else group.start)]
    else:
        test, runs = (runs[0], runs[1:]) if runs and runs[0][0].text not in CLAUSES else ([], runs)
        head = [word({"unless": "if", "until": "while", "case": "switch"}.get(opener, opener), group.start)]
        negated = test and opener in ("unless", "until")
        head += [normalize.condition(test, group, holds=False)] if negated else test
    parts: list[tuple[Tokens, list[Tokens]]] = [(head, [])]
    for run in runs:
        if run[0].text in CLAUSES:
            parts.append((_clause_head(run), []))
        else:
            parts[-1][1].append(run)
    ends = [head[0].start for head, _ in parts[1:]] + [group.end - 1]
    return [
        [*head, bracket("{", body, group, (max(head[-1].end, group.start + 1), end))]
        for (head, body), end in zip(parts, ends)
    ]


def _clause_head(run: Tokens) -> Tokens:
    """A bare `rescue` takes StandardError, which a failed assertion is not."""
    bare = run[0].text == "rescue" and query.words(run[1:2]) in ([], ["=>"])
    run[0].text = CLAUSES[run[0].text]
    return [run[0], word("StandardError", run[0].end), *run[1:]] if bare else run
