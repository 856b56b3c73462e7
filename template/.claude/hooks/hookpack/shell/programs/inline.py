"""The files that a short Python, JavaScript, Perl or Ruby program changes, where it spells their names."""

from __future__ import annotations

import os
from functools import cached_property

from hookpack.code import languages, scope
from hookpack.code.syntax import query
from hookpack.code.syntax.tree import NIL
from hookpack.shell.tree import UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.code.syntax.tree import Node, Tokens
    from hookpack.shell.state import Shell

REMOVES = ("remove", "unlink", "rmtree", "unlinkSync", "rm", "rmSync", "rmdirSync", "delete", "rm_rf", "rm_f")
WRITES = (
    *("write_text", "write_bytes", "writeFileSync", "writeFile", "appendFileSync", "appendFile", "write"),
    *("truncate", "truncateSync", "createWriteStream"),
)
MOVES = ("rename", "renameSync", "move", "replace", "mv")
COPIES = ("copy", "copy2", "copyfile", "copyFileSync", "copyFile", "cpSync")
RUNS = ("system", "run", "call", "check_call", "check_output", "Popen", "execSync", "popen")
LIBRARIES = ("os", "shutil", "fs", "File", "FileUtils", "promises", "subprocess", "io", "codecs", "")
CALLS = (*REMOVES, *WRITES, *MOVES, *COPIES, *RUNS, "open", "chdir", "input")
MOST = 5000  # values of one expression


class Program:
    def __init__(self, shell: Shell, code: str, language: str, argv: list[str]) -> None:
        self._shell = shell.fork()
        self._source = languages.parse(language, code, jsx=False)
        self._argv = argv
        self._names: dict[str, list[str]] = {}

    def follow(self) -> None:
        for node in query.walk(self._source.root.kids):
            sign = node.next.text if node.is_word else ""
            if sign in ("in", "of") or (sign == "=" and node.parent.block):
                value, *_ = query.split(query.after(node.next), ("if",)) or [[]]
                self._names[node.text] = self._values([part for part in value if not part.block])
            elif sign == "(" and node.text in CALLS:
                self._call(node)
            elif node.text == "unlink":  # Perl needs no brackets
                self._act("remove", self._values(query.after(node)[:1]))

    def _receiver(self, call: Node) -> Tokens:
        """The expression whose method is called."""
        run: Tokens = []
        node = call.prev.prev if call.prev.text == "." else NIL
        while node is not NIL and len(run) < 50:
            run.append(node)
            before = node.prev
            joined = (node.text in "(.[" or before.text == ".") and (before.is_word or before.text in ("(", ".", "["))
            node = before if joined and before.text not in ("in", "await", "with", "return") else NIL
        return run[::-1]

    def _values(self, run: Tokens) -> list[str]:
        """Every path that an expression may stand for; nothing if it cannot be told."""
        run = query.bare(run)
        for operator, glue in (("+", ""), ("/", "/")):
            if len(parts := query.split(run, (operator,))) > 1:
                return self._product(parts, glue)
        if not run or len(run) > 50:
            return []
        if "argv" in query.words(run):
            return self._argv
        return self._single(run[0]) if len(run) == 1 else self._result(run[-2]) if run[-1].text == "(" else []

    def _single(self, node: Node) -> list[str]:
        """Of a string, a name or a list."""
        if node.text[0] == '"':
            return [self._filled(node.text[1:])]
        items = query.arguments(node) if node.text in "[(" and "for" not in query.words(node.kids) else []
        return self._names.get(node.text) or [value for item in items for value in self._values(item)][:MOST]

    def _filled(self, text: str) -> str:
        for name, values in self._names.items() if "{" in text else ():
            text = text.replace("{" + name + "}", values[0] if len(values) == 1 else UNKNOWN)
        return text

    def _product(self, parts: list[Tokens], glue: str) -> list[str]:
        values = self._values(parts[0])
        for part in parts[1:20]:
            values = [a + glue + b for a in values[:100] for b in self._values(part)[:100] if len(a + b) < 4096]
        return values

    def _result(self, call: Node) -> list[str]:
        parts = query.arguments(call.next)
        if call.text in ("Path", "join", "resolve", "str", "abspath", "sorted", "list", "cwd", "getcwd"):
            return self._product(parts, "/") if parts else self._values(self._receiver(call)) or ["."]
        first = self._values(parts[0]) if parts else ["*"]
        if call.text in ("listdir", "readdirSync"):
            return [name for path in self._shell.paths(first) for name in self._shell.disk.names(path)]
        return self._globbed(call, first) if call.text in ("glob", "rglob", "iglob", "iterdir") else []

    def _globbed(self, call: Node, patterns: list[str]) -> list[str]:
        tops = [f"{top}/" for top in self._values(self._receiver(call))] or [""]
        leads = [f"{top}**/" for top in tops] if call.text == "rglob" else tops
        return [
            path for lead in leads for name in patterns for path in self._shell.disk.glob(lead + name, self._shell.cwd)
        ]

    def _call(self, call: Node) -> None:
        name, parts, receiver = call.text, query.arguments(call.next), self._receiver(call)
        owner = receiver[-1] if receiver else NIL
        values = [self._values(part) for part in parts[:3]] + [[], [], []]
        if owner.text in LIBRARIES or owner.prev.text in ("require", "__import__"):
            self._apply(call, values)
        elif "inplace" in query.named(call.next):  # fileinput
            self._act("write", values[0])
        elif name in ("open", "write_text", "write_bytes", "unlink") or (name in MOVES and len(parts) == 1):
            self._apply(call, [self._values(receiver), *values])  # a method of a path, which no list or string has

    def _apply(self, call: Node, values: list[list[str]]) -> None:
        name, shell, first = call.text, self._shell, values[0]
        if name == "open":
            self._open(values, query.named(call.next).get("mode", []))
        elif name in (*REMOVES, *WRITES):
            self._act("remove" if name in REMOVES else "write", first)
        elif name in (*MOVES, *COPIES):
            argv = ["mv" if name in MOVES else "cp", "--", "{}", [*values[1], UNKNOWN][0]]
            shell.for_each(first or [UNKNOWN], argv, "{}", {})
        elif name in RUNS and first:
            shell.fork().execute(first if call.next.kids[0].text == "[" else ["sh", "-c", first[0]], {})
        elif name == "chdir":
            shell.enter([*first, UNKNOWN][0])

    def _open(self, values: list[list[str]], keyword: Tokens) -> None:
        mode = "".join(self._values(keyword) or values[1][:1])
        if mode.startswith(">"):  # Perl
            self._act("write", values[2] or [mode.lstrip("> ")])
        elif len(mode) < 4 and any(letter in mode for letter in "wa+"):
            self._act("write", values[0])

    def _act(self, kind: str, names: list[str]) -> None:
        disk = self._shell.disk
        for path in self._shell.paths(names) if names or kind == "remove" else self._named_tests:
            (disk.remove if kind == "remove" else disk.write)(path)

    @cached_property
    def _named_tests(self) -> list[str]:
        """A write to a path that cannot be told, such as a function's argument, may reach any of these."""
        strings = {node.text[1:] for node in query.walk(self._source.root.kids) if node.text[0] == '"'}
        workspace, paths = self._shell.disk.workspace, filter(os.path.isfile, self._shell.paths(sorted(strings)))
        return [path for path in paths if scope.is_test(workspace.place(path, "/").rel, workspace.config)]
