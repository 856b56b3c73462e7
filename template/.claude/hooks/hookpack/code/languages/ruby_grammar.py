"""Ruby's statements in the common form: brackets for every call, and a block for every clause."""

from __future__ import annotations

from hookpack.code.syntax import query

from . import normalize
from .normalize import NormalizingLanguage, bracket, word
from .ruby_lexer import MODIFIERS, Lexer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.code.syntax.tree import Node, Tokens

CLAUSES = {"elsif": "elif", "else": "else", "when": "case", "in": "case", "rescue": "catch", "ensure": "finally"}
OPEN_ENDED = normalize.OPEN_ENDED - {":"} | {"and", "or", "not", "<", "?", "*", *MODIFIERS}
# No argument begins with one of these, and none of them takes arguments.
JOINERS = frozenset((*MODIFIERS, *CLAUSES, "and", "or", "not", "def", "class", "module", "return", "alias"))


class RubyGrammar(NormalizingLanguage):
    lexer = Lexer
    definers = ("def ",)

    def ends(self, tokens: Tokens, node: Node, newline: bool) -> bool:
        last = tokens[-1]
        if tokens[0].text in ("|", "||") and last.text in ("|", "||"):  # a block's parameters
            return len(tokens) > 1 or last.text == "||"
        if node.text in ("else", "elsif", "when", "ensure") or (len(tokens) == 1 and last.text in ("else", "ensure")):
            return last.text not in (".", ":")
        return newline and node.text not in (".", "&") and not _is_open_ended(last)

    def divides(self, block: Node) -> bool:
        return _lexer(block).openers.get(block.start, "do") == "do" and block.run[0].text != "def"

    def normalize(self, statements: list[Tokens], group: Node) -> list[Tokens]:
        lexer = _lexer(group)
        statements = [_statement(_tokens(tokens, group, lexer), group) for tokens in statements]
        opener = lexer.openers.get(group.start, "do")
        if opener in ("do", "begin") and not any(
            tokens[0].text in ("rescue", "ensure") for tokens in statements if group.block
        ):
            return statements
        return _clauses(statements, group, opener)


def _is_open_ended(last: Node) -> bool:
    """A key waits for its value, and so does an operator, unless it is part of a symbol or a name."""
    joined = last.prev.end == last.start
    named = joined and (last.prev.text == ":" or (last.prev.is_word and last.text == "?"))
    return (joined and last.text == ":") or (last.text in OPEN_ENDED and not named)


def _lexer(group: Node) -> Lexer:
    lexer = normalize.lexer_of(group)
    assert isinstance(lexer, Lexer)
    return lexer


def _tokens(tokens: Tokens, group: Node, lexer: Lexer) -> Tokens:
    """One token for `empty?` and for `:name`, and a list for `%w[a b]`."""
    shaped: Tokens = []
    for node in tokens:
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


def _statement(tokens: Tokens, group: Node) -> Tokens:
    at = next((at for at in range(len(tokens) - 1, 0, -1) if _is_modifier(tokens, at)), 0)
    if at:
        sign, test = tokens[at], _calls(tokens[at + 1 :], group)
        trailer = [word("if", sign.start), normalize.condition(test, group, holds=sign.text in ("if", "while"))]
        return _calls(tokens[:at], group) + trailer
    tokens = _calls(tokens, group)
    loops = len(tokens) > 3 and tokens[-1].block and tokens[-2].text.startswith("each") and tokens[-3].text == "."
    if loops and "=" not in query.words(tokens):
        return [word("for", tokens[0].start), word("in", tokens[0].start), *tokens[:-3], tokens[-1]]
    return tokens


def _is_modifier(tokens: Tokens, at: int) -> bool:
    return (
        tokens[at].text in MODIFIERS
        and tokens[at - 1].text != "."
        and at + 1 < len(tokens)
        and tokens[at + 1].text != ":"
    )


def _calls(tokens: Tokens, group: Node) -> Tokens:
    """`f a, g b do ... end` as `f(a, g(b)) {...}`."""
    if tokens[0].text in ("def", "class", "module", "|", "alias"):
        return tokens
    if query.words(tokens) == ["next"]:
        tokens[0].text = "continue"
    shaped: Tokens = []
    for node in reversed(tokens):  # `shaped` is back to front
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


def _clauses(statements: list[Tokens], group: Node, opener: str) -> list[Tokens]:
    """What one `end` closes, as statements with a block each."""
    if opener in ("do", "begin"):
        head = [word("try", statements[0][0].start if statements else group.start)]
    else:
        test, statements = (
            (statements[0], statements[1:]) if statements and statements[0][0].text not in CLAUSES else ([], statements)
        )
        head = [word({"unless": "if", "until": "while", "case": "switch"}.get(opener, opener), group.start)]
        negated = test and opener in ("unless", "until")
        head += [normalize.condition(test, group, holds=False)] if negated else test
    parts: list[tuple[Tokens, list[Tokens]]] = [(head, [])]
    for tokens in statements:
        if tokens[0].text in CLAUSES:
            parts.append((_clause_head(tokens), []))
        else:
            parts[-1][1].append(tokens)
    ends = [head[0].start for head, _ in parts[1:]] + [group.end - 1]
    return [
        [*head, bracket("{", body, group, (max(head[-1].end, group.start + 1), end))]
        for (head, body), end in zip(parts, ends)
    ]


def _clause_head(tokens: Tokens) -> Tokens:
    """A bare `rescue` takes StandardError, which a failed assertion is not."""
    bare = tokens[0].text == "rescue" and query.words(tokens[1:2]) in ([], ["=>"])
    tokens[0].text = CLAUSES[tokens[0].text]
    return [tokens[0], word("StandardError", tokens[0].end), *tokens[1:]] if bare else tokens
