"""tree-sitter and the pack must agree on which words are code, and on which bracket closes which."""

import ast
import functools
import importlib
import re

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from tree_sitter import Language, Parser

from hookpack.code import languages

# In a form, § is text and ¤ is an expression. The word `probe` stands in both.
TEXT = ["probe", " ", "'", '"', '\\"', "\\\\", "`", "#", "//", "/*", "*/", "(", "}", "{", "<", "\n", "é", "$"]
C_LIKE = ['"§"', "/*§*/ ¤", "(¤ //§\n)", "f(¤, ¤)", "¤ / ¤", "(¤ < ¤)"]
SCRIPT = [*C_LIKE, "'§'", "`§`", "`§${¤}§`", "(/a§/)", "(/[/§]/g)", "[¤]", "({a: ¤})", "(x => ¤)"]
GRAMMARS = {
    "py": ("python", "x = ¤\n", ["'§'", '"§"', '"""§"""', 'r"§"', "b'§'", "(¤ #§\n)", "f(¤, ¤)", "{¤: [¤]}"]),
    "jsx": ("javascript", "x = ¤;\n", [*SCRIPT, "(<a b='§' c={¤}>§{¤}<i/></a>)"]),
    "ts": ("typescript", "x = ¤;\n", [*SCRIPT, "(<T>(x: T) => ¤)", "f<A<B>>(¤)", "probe! / ¤"]),
    "go": ("go", "package a\nvar x = ¤\n", ['"§"', "/*§*/ ¤", "f( //§\n¤)", "`§`", "'\"'", "'\\''", "T{¤}"]),
    "rs": ("rust", "fn f<'a>(b: &'a u8) { ¤; }\n", [*C_LIKE, 'r#"§"#', 'b"§"', "'\"'", "'\\''", "/*/*§*/§*/ ¤"]),
    "java": ("java", "class A { int x = ¤; }\n", [*C_LIKE, '"""\n§"""', "'\"'", "'\\''"]),
    "ps1": ("powershell", "$x = ¤\n", ["'§'", '"§"', '"§$(¤)"', "<#§#> ¤", "@'\n§\n'@", "@(¤ #§\n)", "(¤ + ¤)"]),
}
TEXTUAL = re.compile("string|comment|regex|jsx_text|literal$")
HOLES = ("template_substitution", "sub_expression")


@functools.cache
def programs(suffix):
    _, whole, forms = GRAMMARS[suffix]
    text = st.lists(st.sampled_from(TEXT), max_size=4).map(lambda parts: " ".join([*parts, "probe"]))

    def filled(form, inner):
        slots = {"§": text, "¤": inner}
        return st.tuples(*(slots.get(part, st.just(part)) for part in re.split("([§¤])", form))).map("".join)

    leaf = st.just("$probe" if suffix == "ps1" else "probe")
    return filled(whole, st.recursive(leaf, lambda inner: st.one_of([filled(f, inner) for f in forms]), max_leaves=6))


def is_valid(name, program, root):
    """tree-sitter lets a one-line string run over several, and reads stray PowerShell as a command's name."""
    if name == "python":
        try:
            ast.parse(program)
        except SyntaxError:
            return False
    stray = name == "powershell" and "command_name" in str(root)
    ends = [root.descendant_for_byte_range(*end.span()).type for end in re.finditer("\n", program)]
    run_on = name == "java" and "string_fragment" in ends
    return not (root.has_error or stray or run_on)


def is_code(node):
    while node and node.type not in HOLES:
        if TEXTUAL.search(node.type) and node.type not in ("composite_literal", "func_literal"):
            return False
        node = node.parent
    return True


def test_a_star_between_two_slashes_opens_a_rust_comment():
    assert languages.read("a.rs", "/*/*/ a */ b */ c").code.split() == ["c"]


@pytest.mark.filterwarnings("ignore:Generating overly large repr")
@pytest.mark.parametrize("suffix", GRAMMARS)
@given(data=st.data())
def test_code_and_brackets(suffix, data):
    name, program = GRAMMARS[suffix][0], data.draw(programs(suffix))
    module = importlib.import_module(f"tree_sitter_{name}")
    grammar = module.language_typescript() if name == "typescript" else module.language()
    # One byte for each character, so that positions agree.
    root = Parser(Language(grammar)).parse(program.replace("é", "e").encode()).root_node
    assume(is_valid(name, program, root))
    source = languages.read(f"a.{suffix}", program)
    for word in re.finditer("probe", program):
        assert (source.code[slice(*word.span())] == "probe") == is_code(root.descendant_for_byte_range(*word.span()))
    for call in re.finditer(r"\bf\(", source.code):
        arguments = root.descendant_for_byte_range(call.end() - 1, call.end()).parent
        *_, node = source.path(call.end() - 1, call.end())
        assert node.end == arguments.end_byte
