"""The faults that `verify --mutate` plants."""

import pytest

from hookpack.cli.verify import faults


def planted(path, after, before=""):
    return [fault.described()["new"] for function in faults.of_file(path, before, after) for fault in function]


@pytest.mark.parametrize(
    ("path", "source", "expected"),
    [
        (
            "a.py",
            "if a < b:\n    f(c)\n",
            ["if not (a < b):", "if False and (a < b):", "if a <= b:", "pass", "f(None)"],
        ),
        ("a.py", "def f(a: A | B, b: list[A | B]) -> A | B:\n    {1: a | b}\n", ["{2: a | b}", "{1: a & b}"]),
        ("a.py", "[a >= 1_000]", ["[a > 1_000]", "[a == 1_000]", "[a >= 1001]"]),
        ("a.py", "def f(a):\n    g(*a, key=a.b)\n", ["pass", "g(*a, key=None)"]),
        ("a.py", "x = [a for a in b if a in c]", ["pass", "x = [a for a in b if a not in c]"]),
        ("a.py", "[not a, 'b', 1.5]", ["[ a, 'b', 1.5]", "[not a, 'XXb', 1.5]", "[not a, 'b', 2.5]"]),
        ("a.ts", "if (a === b) {}", ["if (!(a === b)) {}", "if (false && (a === b)) {}", "if (a !== b) {}"]),
        ("a.go", "if v, ok := f(); ok {\n}", ["if v, ok := f(); !(ok) {", "if v, ok := f(); false && (ok) {"]),
        ("a.rs", "fn f() -> Vec<u8> { a << b }", ["fn f() -> Vec<u8> { a >> b }"]),
        ("A.java", "class A { int f() {\nreturn a + b;\n} }", [";", "return a - b;"]),
        ("a.rb", "if a\n  b\nend\n", ["if !(a)", "if false && (a)"]),
    ],
)
def test_kinds_of_fault(path, source, expected):
    assert sorted(planted(path, source)) == sorted(expected)


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("a.py", '"""1 < 2"""\nfrom a import *  # 3 > 4\nif TYPE_CHECKING:\n    B = 1\n'),
        ("a.ts", "import a from 'a'\nexport type B = 1 | 2\ninterface C { f(): void; n: 3 }\nconst d: Array<E> = f!\n"),
        ("a.rs", "#[cfg(test)]\nmod tests {\n    fn f() { assert!(a == 1); }\n}\n"),
    ],
)
def test_none_in_what_does_not_run_as_source(path, source):
    assert planted(path, source) == []


@pytest.mark.parametrize("name", "a.c a.cs A.kt a.php a.swift a.js a.ps1".split())  # noqa: SIM905
def test_every_language(name):
    assert any("$a - $b" in line for line in planted(name, "<?php\n" * name.endswith("php") + "$x = $a + $b;\n"))


def test_only_changed_lines_and_each_before_a_second_of_any():
    old = "def f():\n    g(1)\n"
    functions = faults.of_file("a.py", old, old + "    g(2, 3)\n    g(4)\n\ndef h():\n    g(5)\n")
    assert [[fault.line for fault in function] for function in functions] == [[3, 4, 3, 4, 3], [7, 7]]
