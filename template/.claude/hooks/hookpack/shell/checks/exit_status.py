"""For each command of a shell script: whether it runs, and whether the script fails when it does."""

from __future__ import annotations

import re
from collections.abc import Iterator

from hookpack.shell.parser import Node, Parser
from hookpack.system import limits

SHELLS = ("sh", "bash", "zsh", "dash")
STOPPERS = ("false", "die", "fail", "abort", "error", "fatal", "kill")
ONLY_PRINTS = re.compile(r"^[ \t]*echo [^;&|>\n]*$", re.MULTILINE)
MOST_CALLS = 20  # of functions, each of which is walked again
MOST_VARIABLES = 200
ALWAYS: dict[tuple[str, ...], bool] = {("true",): True, (":",): True, ("false",): False}


class Command:
    def __init__(
        self, words: list[str], line: int, folder: str, counts: bool, runs: bool | None, variables: dict[str, str]
    ) -> None:
        self.words = words  # with "$" for whatever is expanded
        self.line = line
        self.folder = folder
        self.counts = counts  # its failure fails the script
        self.runs = runs  # always, never, or (None) sometimes
        self.variables = variables  # those whose value is the same in every run


def _words(node: Node) -> list[str]:
    return ["".join([part.text if part.kind == "text" else "$" for part in word]) for word in node.words]


def _within(node: Node) -> Iterator[Node]:
    yield node
    for body in node.bodies:
        yield from _within(body)


def _constant(node: Node) -> bool | None:
    """A command's result, if it is the same in every run."""
    if node.kind in ("list", "not") and len(node.bodies) == 1:
        value = _constant(node.bodies[0])
        return value if value is None or node.kind == "list" else not value
    return ALWAYS.get(tuple(_words(node))) if node.kind == "simple" else None


def _both(outer: bool | None, inner: bool | None) -> bool | None:
    return False if False in (outer, inner) else outer and inner


def _chains(node: Node) -> list[list[Node]]:
    """A list's statements, each the commands that `&&` and `||` join."""
    chains: list[list[Node]] = []
    for body in node.bodies:
        if body.joint and chains:
            chains[-1].append(body)
        else:
            chains.append([body])
    return chains


class _Walk:
    def __init__(self, text: str, options: list[str], variables: dict[str, str], depth: int) -> None:
        limits.require_nesting(depth)
        self.depth = depth
        self.found: list[Command] = []
        parser = Parser(text)
        script = parser.script()
        lines = text.split("\n")
        for number, comment in parser.comments:
            lines[number - 1] = lines[number - 1].removesuffix(comment)
        self.code = ONLY_PRINTS.sub("", "\n".join(lines))
        self.variables = variables
        self.functions: dict[str, Node] = {}
        self.called: list[str] = []
        self.errexit = False
        self.pipefail = self._uses("PIPESTATUS")
        self.waits = self._uses("wait")
        self.folder = ""
        self.ended = False  # an `exit` that is always reached lies behind
        self.forgiven = False  # a trap ends it with 0
        self._set(options)
        self.visit(script, counts=True, muted=False, runs=True)
        self.ended = False
        for name, body in list(self.functions.items()):
            if name not in self.called:  # from here, at least
                self._apart(body, True, False, None)

    def _uses(self, name: str) -> bool:
        """Other than to set it or to print it."""
        return bool(re.search(rf"(?<![\w./-]){re.escape(name)}\b(?!\+?=)", self.code))

    def _set(self, options: list[str]) -> None:
        for before, option in zip(["", *options], options):
            if option == "pipefail":
                self.pipefail = before[:1] != "+"
            elif option == "errexit":
                self.errexit = before[:1] != "+"
            elif option[:1] in ("-", "+") and option[1:].isalpha() and "e" in option:
                self.errexit = option[0] == "-"

    def _reports(self, node: Node) -> bool:
        """Whether code that answers a failure passes it on: it exits, or keeps it for later."""
        return any(
            self._passes_failure(*_words(part)) for part in _within(node) if part.kind == "simple" and part.words
        )

    def _passes_failure(self, name: str, *args: str) -> bool:
        if name in ("[", "test"):  # it may let one other status pass, such as that for "no tests"
            return "1" not in args and args[1:2] in (("-eq",), ("=",))
        if name in ("exit", "return"):
            return args != ("0",)
        variable, assigns, _ = name.partition("=")
        if assigns:
            return self._uses(variable.rstrip("+"))
        if name not in self.functions:
            return name in STOPPERS
        body = self.functions.pop(name)  # so that it cannot recurse
        reports, self.functions[name] = self._reports(body), body
        return reports

    def visit(self, node: Node, counts: bool, muted: bool, runs: bool | None) -> None:
        """`counts`: the node's own status reaches the script's. `muted`: `set -e` does not end the script here."""
        if node.kind in ("simple", "list", "if", "pipe", "subshell"):
            getattr(self, f"_{node.kind}")(node, counts, muted, runs)
        elif node.kind == "function":
            self.functions[_words(node)[0]] = node.bodies[0]
        elif node.kind == "not":
            self.visit(node.bodies[0], counts and muted, True, runs)  # muted, it is a condition that is acted on
        else:
            for body in node.bodies:
                self.visit(body, counts, muted, _both(runs, None) if node.kind == "case" else runs)

    def _pipe(self, node: Node, counts: bool, muted: bool, runs: bool | None) -> None:
        for body in node.bodies:
            kept = counts and (body is node.bodies[-1] or self.pipefail)
            self._apart(body, kept, not kept, runs)

    def _subshell(self, node: Node, counts: bool, muted: bool, runs: bool | None) -> None:
        in_background = node.bodies[0].kind != "list"
        self._pipe(node, counts and (self.waits or not in_background), muted, runs)

    def _apart(self, node: Node, counts: bool, muted: bool, runs: bool | None) -> None:
        """What it sets does not last beyond it."""
        saved = self.errexit, self.pipefail, self.folder, self.ended
        self.visit(node, counts, muted, runs)
        self.errexit, self.pipefail, self.folder, self.ended = saved

    def _list(self, node: Node, counts: bool, muted: bool, runs: bool | None) -> None:
        chains = _chains(node)
        for chain, following in zip(chains, [*chains[1:], []]):
            self._chain(chain, _passes_on(following[0]) if following else counts, muted, runs)

    def _chain(self, chain: list[Node], counts: bool, muted: bool, runs: bool | None) -> None:
        for at, command in enumerate(chain[:-1]):
            handler = next((later for later in chain[at + 1 : at + 50] if later.joint == "||"), None)
            retried = handler is not None and handler.kind == "simple" and _words(handler)[:2] == _words(command)[:2]
            self.visit(command, retried or (self._reports(handler) if handler else counts), True, runs)
            runs = _both(runs, _leads_on(command, chain[at + 1]))
        self.visit(chain[-1], counts or (self.errexit and not muted), muted, runs)

    def _if(self, node: Node, counts: bool, muted: bool, runs: bool | None) -> None:
        leaves = any(_words(inner)[:1] == ["exit"] for inner in _within(node.bodies[-1]))
        acted_on = any(map(self._reports, node.bodies[1:])) or (leaves and self.code.split()[-2:] == ["exit", "1"])
        for at in range(0, len(node.bodies) - 1, 2):
            self.visit(node.bodies[at], acted_on, True, runs)
            holds = _constant(node.bodies[at])
            self.visit(node.bodies[at + 1], counts, muted, _both(runs, holds))
            runs = _both(runs, None if holds is None else not holds)
        if len(node.bodies) % 2:
            self.visit(node.bodies[-1], counts, muted, runs)

    def _expanded(self, node: Node) -> list[str]:
        words = []
        for word, text in zip(node.words, _words(node)):
            is_known = len(word) == 1 and word[0].kind == "variable" and not word[0].operator
            words += self.variables.get(word[0].text, "$")[:1000].split() if is_known else [text]
        return words

    def _simple(self, node: Node, counts: bool, muted: bool, runs: bool | None) -> None:
        words = self._expanded(node)
        for part in (part for word in node.words for part in word if part.body):
            self._apart(part.body or node, counts and "=" in "".join(words[:1]), True, runs)
        if words:
            self._start(words, node.span[0], counts or words[0] == "exec", muted, not self.ended and runs)

    def _start(self, words: list[str], line: int, counts: bool, muted: bool, runs: bool | None) -> None:
        name, counts = words[0], counts and not self.forgiven
        if name in self.functions and len(self.called) < MOST_CALLS:
            self.called.append(name)
            self._apart(self.functions[name], counts, muted, runs)
        else:
            self._add(Command(words, line, self.folder, counts, runs, self.variables))
        if name == "export" or "=" in name:
            self._assign(words[1:] if name == "export" else words, runs)
        else:
            self._builtin(name, words[1:], runs)

    def _add(self, command: Command) -> None:
        """`sh -c` stands for the commands that it is given."""
        words = command.words
        shell = next((at for at, word in enumerate(words) if word.rpartition("/")[2] in SHELLS), len(words))
        script = next((at + 1 for at in range(shell, len(words) - 1) if words[at][:1] + words[at][-1:] == "-c"), 0)
        if not script:
            self.found.append(command)
            return
        for inner in _Walk(words[script], words[shell:script], self.variables, self.depth + 10).found:
            inner.line, inner.folder = command.line, inner.folder or command.folder
            inner.counts, inner.runs = command.counts and inner.counts, _both(command.runs, inner.runs)
            self.found.append(inner)

    def _assign(self, words: list[str], runs: bool | None) -> None:
        if all("=" in word for word in words) and len(self.variables) < MOST_VARIABLES:
            pairs = [word.partition("=") for word in words]
            self.variables = self.variables | {name.rstrip("+"): value if runs else "$" for name, _, value in pairs}

    def _builtin(self, name: str, args: list[str], runs: bool | None) -> None:
        if name == "set":
            self._set(args)
        elif name in ("cd", "pushd", "popd"):
            self.folder = f"{self.folder}/{args[0]}" if args else ""
        elif name == "trap":
            self.errexit = self.errexit or "ERR" in args
            self.forgiven = self.forgiven or args[:1] == ["exit 0"]
        elif name == "exit" and args in ([], ["0"]) and runs:
            self.ended = True


def _passes_on(node: Node) -> bool:
    """Whether a statement takes up the status of the one before it."""
    head = node if node.kind != "if" else node.bodies[0]
    names = [part.text for inner in _within(head) for word in inner.words for part in word if part.kind == "variable"]
    reads = not {"?", "PIPESTATUS"}.isdisjoint(name.partition("[")[0] for name in names)
    words = _words(node)
    return words[:1] != ["echo"] if reads else words == ["exit"] or words[:1] == ["wait"]


def _leads_on(command: Node, following: Node) -> bool | None:
    """Whether `following` runs. After `&&` it does, since a failure before it fails the script anyway."""
    value = _constant(command)
    if value is not None:
        return value == (following.joint == "&&")
    is_question = command.kind in ("case", "test") or _words(command)[:1] in (["["], ["test"], ["command"], ["which"])
    return None if is_question or following.joint == "||" else True


def commands(text: str, shell: str = "", variables: dict[str, str] | None = None) -> list[Command]:
    """`shell` is the options that it starts with."""
    return _Walk(text, shell.split(), variables or {}, 0).found
