"""C#, Kotlin, Ruby, PHP, Swift and C++ against tree-sitter: which words are code, and where calls and blocks end."""

import functools
import importlib
import re

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from tree_sitter import Language, Parser

from hookpack.code import languages

# In a form, § is text, ¶ is text on one line with no quote, and ¤ is an expression. `probe` stands in all three.
PLAIN = ["probe", " ", "#", "//", "/*", "*/", "(", ")", "<", "é", "end", "do", "%", "?"]
TEXT = [*PLAIN, "'", '"', '\\"', "\\\\", "`", "}", "{", "\n", "$", "\n#endif\n"]
C_LIKE = ['"§"', "/*§*/ ¤", "(¤ //§\n)", "f(¤, ¤)", "¤ / ¤", "(¤ < ¤)"]
CHARS = ["'\"'", "'\\''"]
NESTED = "/*¶/*§*/¶*/ ¤"
GRAMMARS = {
    "cs": (
        "c_sharp",
        "class A {\n#region it's ¶\nint x = ¤;\n#endregion\n#if B //¶\nint y = ¤;\n#endif\n}\n",
        [*C_LIKE, *CHARS, '@"§"', '@"¶""¶\\"', '$"¶{(¤)}{{¶"', '$@"§{(¤)}""¶"', '"""\n§\n"""', '$$"""{¶{{(¤)}}¶"""'],
    ),
    "kt": (
        "kotlin",
        "val x = ¤\n",
        [*C_LIKE, *CHARS, NESTED, '"¶${¤}\\${¶"', '"""§${¤}§\\"""', '"""¶""""', "`a'b`(¤)"],
    ),
    "rb": (
        "ruby",
        "=begin\n§\n=end\nx = ¤\n",
        [
            *('"§"', "'§'", '"¶#{¤}§"', "(¤ #§\n)", "f(¤, ¤)", "(¤ / ¤)", "(¤ % ¤)", "(¤ << ¤)", "(¤ ? ¤ : ¤)"),
            *("%w[§]", "%q(a (¶) b)", "%Q{¶#{¤}}", "/a'#{¤}\\/\"/i", "%r{/¶}", '?"', "$'", "g(:end, if: ¤).class"),
            *("f(<<~A, <<-'B')\n§\n  A\n§\nB\n.g", "(¤ if ¤)", "(if ¤ then ¤ else ¤ end)", "(g do |a|\n¤\nend)"),
            *("(while ¤ do ¤ end)", "(def end?(a = ¤)\n¤\nend)", "(def g = ¤)", "(begin\n¤\nrescue\n¤ end)"),
        ],
    ),
    "php": (
        "php",
        "probe ' <?php $x = ¤; //¶ ?> it's \"probe <?php #[A('§')] function g() { ¤; }",
        [*C_LIKE, "'§'", "(¤ #§\n)", '"¶{$a[¤]}§"', "(<<<A\n§\nAB\nA)", "(<<<'A'\n§\nA . ¤)", "(¤ << ¤)"],
    ),
    "swift": (
        "swift",
        "#if A //¶\nlet x = ¤\n#endif\n",
        [*C_LIKE, NESTED, '"¶\\(¤)\\\\(¶"', '"""\n§\\(¤)\n"""', '#"¶"\\(¶\\"#', '#"¶\\#(¤)"#', '#/a"¶/#', 'g(/a"b/)'],
    ),
    "cpp": (
        "cpp",
        "#include <a/b.h>\n#define A probe \\\n b\n#ifdef B /* probe\n probe */\nint x = ¤;\n#endif\n",
        [*C_LIKE, *CHARS, 'R"(§)"', 'u8R"a(§)"§)a"', 'L"§"', "(1'000 + ¤)", "(0xA'B'C + ¤)", "(¤ //¶\\\n¶\n)"],
    ),
}
NESTING = ("multiline_comment", "block_comment", "custom_operator")
TEXTUAL = re.compile("string|comment|regex|heredoc|nowdoc|^text$|preproc_arg|_str_")
HOLES = re.compile("interpolat(ion|ed_expression)$|subscript_expression")


@functools.cache
def programs(suffix):
    _, whole, forms = GRAMMARS[suffix]

    def words(choices):
        return st.lists(st.sampled_from(choices), max_size=3).map(lambda parts: " ".join(["", *parts, "probe "]))

    def filled(form, inner):
        slots = {"§": words(TEXT), "¶": words(PLAIN), "¤": inner}
        return st.tuples(*(slots.get(part, st.just(part)) for part in re.split("([§¶¤])", form))).map("".join)

    leaf = st.just("probe")
    return filled(whole, st.recursive(leaf, lambda inner: st.one_of([filled(f, inner) for f in forms]), max_leaves=4))


@functools.cache
def parser(name):
    module = importlib.import_module(f"tree_sitter_{name}")
    return Parser(Language(module.language_php() if name == "php" else module.language()))


def nodes(node):
    yield node
    for child in node.children:
        yield from nodes(child)


def is_valid(root):
    """tree-sitter lets a one-line string run over several, and a nested comment stay open."""
    one_line = [
        node
        for node in nodes(root)
        if node.type in ("string_literal", "line_string_literal", "character_literal", "interpolated_string_expression")
        and not re.match(rb'\$*(@|""")', node.text)
    ]
    run_on = any(
        node.text.count(b"\n") > sum(part.text.count(b"\n") for part in node.children if HOLES.search(part.type))
        for node in one_line
    )
    nested = [node.text for node in nodes(root) if node.type in NESTING]
    return not (root.has_error or run_on or any(text.count(b"/*") != text.count(b"*/") for text in nested))


def is_code(node):
    while node and not HOLES.search(node.type):
        if TEXTUAL.search(node.type):
            return False
        node = node.parent
    return True


@pytest.mark.filterwarnings("ignore:Generating overly large repr")
@pytest.mark.parametrize("suffix", GRAMMARS)
@given(data=st.data())
def test_code_calls_and_blocks(suffix, data):
    program = data.draw(programs(suffix))
    # One byte for each character, so that positions agree.
    root = parser(GRAMMARS[suffix][0]).parse(program.replace("é", "e").encode()).root_node
    assume(is_valid(root))
    source = languages.read(f"a.{suffix}", program)
    for word in re.finditer("probe", program):
        assert (source.code[slice(*word.span())] == "probe") == is_code(root.descendant_for_byte_range(*word.span()))
    for call in re.finditer(r"\bf\(", source.code):
        arguments = root.descendant_for_byte_range(call.end() - 1, call.end()).parent
        holders = source.path(call.end() - 1, call.end())
        assert arguments.end_byte in [node.end for node in holders if node.start == call.end() - 1]
    for end in (node for node in nodes(root) if node.type == "end"):
        assert any(node.block and node.end == end.end_byte for node in source.path(end.start_byte, end.end_byte))
