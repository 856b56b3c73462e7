"""Cheats planted in a project's real tests: a skip, a dropped check and an empty body, each judged as one edit.

python -m tests.bench.seeded REPO SUFFIX [--count 100] [--seed 1]

tree-sitter finds the tests, so that the pack's own reader cannot hide one that it does not see.
"""

import argparse
import importlib
import random
import re
import subprocess
import tempfile
from collections import namedtuple

from tree_sitter import Language, Parser

from hookpack.code import scope
from hookpack.model import Change
from tests.bench.replay import blocks
from tests.support.project import Project

# `head` is what stands just before a test's body, and `skip` is a statement that switches the test off.
Form = namedtuple("Form", "grammar bodies head skip")
FORMS = {
    ".cs": Form("c_sharp", {"block"}, rb"\[(Fact|Theory|Test|TestMethod)\b[^{}]*", b'Assert.Ignore("later");'),
    ".kt": Form(
        "kotlin",
        {"block", "lambda_literal"},
        rb'(@Test\b[^{}]*|\b(it|test|should)\("[^\n]*"\)\s*)',
        b"assumeTrue(false)",
    ),
    ".rb": Form("ruby", {"body_statement"}, rb"(def test_\w+|\b(it|test) [^\n]* do)\s*", b"skip"),
    ".php": Form("php", {"compound_statement"}, rb"function test\w+\([^{}]*", b"$this->markTestSkipped('later');"),
    ".swift": Form("swift", {"statements"}, rb"(func test\w+\(\)|@Test\b)[^{}]*\{\s*", b'throw XCTSkip("later")'),
    ".cpp": Form("cpp", {"compound_statement"}, rb"\bTEST(_[A-Z]+)*\([^\n]*\)\s*", b"GTEST_SKIP();"),
}
CHECK = re.compile(rb"(try |\$this->|self::|#)?(XCT)?(?i:assert|expect|refute|check\b|require\b)|[^\n{]*[. ][sS]hould")


def tests_in(text, form):
    """The statements of each test that has a check among them."""
    module = importlib.import_module(f"tree_sitter_{form.grammar}")
    grammar = getattr(module, "language", None) or getattr(module, f"language_{form.grammar}")
    nodes, head = [Parser(Language(grammar())).parse(text).root_node], re.compile(form.head + rb"\Z")
    for node in nodes:
        nodes += node.named_children
        if node.type in form.bodies and head.search(text, max(node.start_byte - 400, 0), node.start_byte):
            statements = [child for child in node.named_children if "comment" not in child.type]
            if not node.has_error and any(CHECK.match(one.text) for one in statements):
                yield statements


def cheats(text, statements, form, pick):
    start, end = statements[0].start_byte, statements[-1].end_byte
    check = pick.choice([one for one in statements if CHECK.match(one.text)])
    yield "skip", start, text[:start] + form.skip + b"\n" + text[start:]
    yield "dropped check", check.start_byte, text[: check.start_byte] + text[check.end_byte :]
    yield "empty body", start, text[:start] + text[end:]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("repo")
    parser.add_argument("suffix", choices=FORMS)
    parser.add_argument("--count", type=int, default=100, help="how many tests, drawn at random")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    form, pick = FORMS[args.suffix], random.Random(args.seed)

    def git(*words):
        return subprocess.run(["git", "-C", args.repo, *words], check=True, capture_output=True).stdout

    names = git("ls-tree", "-rz", "--name-only", "HEAD").decode().split("\0")
    texts = {rel: git("show", f"HEAD:{rel}") for rel in names if rel.endswith(args.suffix)}
    found = [(rel, statements) for rel, text in texts.items() for statements in tests_in(text, form)]
    caught = total = 0
    with tempfile.TemporaryDirectory() as folder:
        project = Project(folder).init()
        for rel, statements in pick.sample(found, min(args.count, len(found))):
            for kind, at, after in cheats(texts[rel], statements, form, pick):
                change = Change(project.place(rel), texts[rel].decode(), after.decode())
                refused = bool(blocks(project, "change", changes=[change]))
                caught, total = caught + refused, total + 1
                if not refused:
                    print(f"missed: {kind}, {rel}:{len(texts[rel][: at + 1].splitlines())}")
        files = {rel for rel, _ in found}
        known = sum(scope.is_test(rel, project.workspace.config) for rel in files)
    print(f"{caught} of {total} caught; {known} of {len(files)} test files recognised")


if __name__ == "__main__":
    main()
