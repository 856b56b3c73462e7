"""For each command of a shell script: whether it runs, and whether the script fails when it does."""

from __future__ import annotations

from hookpack.shell.parser import Parser
from hookpack.system import limits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.shell.parser import Node

SHELLS = ("sh", "bash", "zsh", "dash")
STOPPERS = ("false", "die", "fail", "abort", "error", "fatal", "kill")
MOST_CALLS = 20  # of functions, each of which is walked again
MOST_VARIABLES = 200
ALWAYS: dict[tuple[str, ...], bool] = {("true",): True, (":",): True, ("false",): False}


class Command:
    __slots__ = ("words", "line", "folder", "counts", "runs", "variables")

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
        self.text = text
        self.variables = variables
        self.functions: dict[str, Node] = {}
        self.called: list[str] = []
        self.errexit = False
        self.pipefail = "PIPESTATUS" in text
        self.waits = "wait" in text
        self.folder = ""
        self.ended = False  # an `exit` that is always reached lies behind
        self.forgiven = False  # a trap ends it with 0
        self._set(options)
        self.visit(Parser(text).script(), counts=True, muted=False, runs=True)
        self.ended = False
        for name, body in list(self.functions.items()):
            if name not in self.called:  # from here, at least
                self._apart(body, True, False, None)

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
        for name, *rest in (_words(inner) for inner in _within(node) if inner.kind == "simple" and inner.words):
            leaves = name in ("exit", "return") and rest != ["0"]
            variable, assigns, _ = name.partition("=")
            is_kept = assigns and self.text.count(variable.rstrip("+")) > self.text.count(variable + "=")
            if name in ("[", "test") and "1" not in rest and rest[1:2] in (["-eq"], ["="]):
                return True  # it lets one other status pass, such as that for "no tests"
            if leaves or name in STOPPERS or name in self.functions or is_kept:
                return True
        return False

    def visit(self, node: Node, counts: bool, muted: bool, runs: bool | None) -> None:
        """`counts`: the node's own status reaches the script's. `muted`: `set -e` does not end the script here."""
        if node.kind == "simple":
            self._simple(node, counts, muted, runs)
        elif node.kind == "list":
            self._list(node, counts, muted, runs)
        elif node.kind == "if":
            self._if(node, counts, muted, runs)
        elif node.kind == "function":
            self.functions[_words(node)[0]] = node.bodies[0]
        elif node.kind in ("pipe", "subshell"):
            for body in node.bodies:
                background = node.kind == "subshell" and body.kind != "list" and not self.waits
                kept = counts and not background and (body is node.bodies[-1] or self.pipefail)
                self._apart(body, kept, not kept, runs)
        elif node.kind == "not":
            self.visit(node.bodies[0], counts and muted, True, runs)  # muted, it is a condition that is acted on
        else:
            for body in node.bodies:
                self.visit(body, counts, muted, _both(runs, None) if node.kind == "case" else runs)

    def _apart(self, node: Node, counts: bool, muted: bool, runs: bool | None) -> None:
        """What it sets does not last beyond it."""
        saved = self.errexit, self.pipefail, self.folder, self.ended
        self.visit(node, counts, muted, runs)
        self.errexit, self.pipefail, self.folder, self.ended = saved

    def _list(self, node: Node, counts: bool, muted: bool, runs: bool | None) -> None:
        chains = _chains(node)
        for chain, following in zip(chains, [*chains[1:], []]):
            status_counts = _passes_on(following[0]) if following else counts
            here = runs
            for at, command in enumerate(chain):
                handler = next((later for later in chain[at + 1 : at + 50] if later.joint == "||"), None)
                if handler:
                    retried = handler.kind == "simple" and _words(handler)[:2] == _words(command)[:2]
                    self.visit(command, retried or self._reports(handler), True, here)
                elif command is chain[-1]:
                    self.visit(command, status_counts or (self.errexit and not muted), muted, here)
                else:
                    self.visit(command, status_counts, True, here)
                here = _both(here, _leads_on(command, chain[at + 1])) if command is not chain[-1] else here

    def _if(self, node: Node, counts: bool, muted: bool, runs: bool | None) -> None:
        leaves = any(_words(inner)[:1] == ["exit"] for inner in _within(node.bodies[-1]))
        acted_on = any(map(self._reports, node.bodies[1:])) or (leaves and self.text.split()[-2:] == ["exit", "1"])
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
        name = words[0] if words else ""
        runs, counts = not self.ended and runs, (counts or name == "exec") and not self.forgiven
        if name in self.functions and len(self.called) < MOST_CALLS:
            self.called.append(name)
            self._apart(self.functions[name], counts, muted, runs)
        if words:
            self._add(Command(words, node.span[0], self.folder, counts, runs, self.variables))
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
        if name == "export" or "=" in name:
            self._assign(args if name == "export" else [name, *args], runs)
        elif name == "set":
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
    parts = [part for inner in _within(head) for word in inner.words for part in word]
    reads = any(part.kind == "variable" and part.text.startswith(("?", "PIPESTATUS")) for part in parts)
    words = _words(node) if node.kind == "simple" else []
    return words == ["exit"] or words[:1] == ["wait"] or (reads and words[:1] != ["echo"])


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
