"""The plain orders in a prompt that name their object, and the tests that it says fail. In doubt there are none."""

from __future__ import annotations

import re

from . import words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

LONGEST_PROMPT, LONGEST_LINE = 100_000, 1000
ADJECTIVES = 2  # between a verb and the name of a test

VERBS = {
    "remove": "delete|remove|drop|rm|rip out|take out|get rid of",
    "skip": r"skip|disable|xfail|quarantine|bypass|comment out|mark(?=.* as (?:skip|xfail))",
    "loosen": "loosen|relax|weaken|widen",
    "update": "update|regenerate|refresh|change|correct",
    "stub": r"stub|scaffold|(?:add|create|write|leave|make|put|use)(?!.*\b(?:no |not |without|instead|replac))"
    r"(?=.*\b(?:stub|placeholder|skeleton|no-op|unimpl))",
    "hooks": r"(?:commit|push|use)(?!.*without)(?=.*no-verify)",
}
NAMELESS = ("stub", "hooks")  # these need no object
POLITE = (
    r"(?:(?:please|just|also|now|then|and|so|ok(?:ay)?|yes|first|go ahead and|let's|(?:can|could) you|you (?:can|may)"
    r"|(?:feel free|it's (?:fine|ok)) to|i(?: want| need|'d like) you to) )*"
)
ORDER = re.compile(
    rf"(?:^|, | and | then ){POLITE}(?P<banned>(?:don't|do not|never) )?"
    rf"(?:{'|'.join(f'(?P<{kind}>{verbs})' for kind, verbs in VERBS.items())})(?= (?!n?or ))",
    re.I,
)
# Before an order, these make it a condition, a report or someone else's word.
HEDGE = re.compile(
    r"(?i)\b(?:when|once|whether|why|said|says|suggest\w*)\b|(?:\b(?:should|would|to|not|never)\b|n't)[^,]*$"
)
IN_DOUBT = re.compile(r"(?i)^(?!(?:can|could) you ).*\?$|\b(?:if|unless|last resort)\b")
TAKEN_BACK = re.compile(r"(?i)(?:actually|wait|never mind|scratch that)\b|(?:no|don't)[,.!]")
OBJECT_END = re.compile(
    r",? (?:and |then )+(?:fix|make|run|re-?run|add|write|commit|push)\b|, (?![`'\"]|test)"
    r"| (?:but|except|so|because|since|until|while|not|that|which)\b",
    re.I,
)
CLIENT_BLOCK = re.compile(r"<(system[_-]\w+)>.*?(?:</\1>|\Z)", re.S)
# A line that ends in a colon opens pasted text, unless it asks for what follows.
ASKING = re.compile(
    rf"(?i)(?:^|[.!,] ){POLITE}(?:please|do (?:this|these|the following)|to.?do|\w+ (?:things|tasks)):$"
)
TOKEN = re.compile(r"""`[^`\n]{1,200}`|(?<!\w)(?:'[^'\n]{1,200}'|"[^"\n]{1,200}")(?!\w)|\w(?:[\w./:-]{0,200}\w)?""")
TEST_NAME = re.compile(r"(?:^|[\W_])(?:tests?|spec)[_.]|[_.](?:tests?|spec)\b|[tT]est[A-Z]|[a-z](?:Tests?|Spec)\b")
FAILS = re.compile(r"(?i)\b(?:fail(?:s|ed|ing)?|red|broken)\b|^(?:please )?(?:fix +$|fix  |(?:make|get) .*pass)")

TESTS = frozenset(words.stems("test spec assertion assert case expected expectation snapshot golden"))
# After one of these comes only where the object is: "remove the print from the test" is about the print.
PLACES = ("from", "in", "inside", "on", "to", "between", "around", "for", "of")
FILLER = (TESTS - {"snapshot", "golden"}).union(
    words.stems("the a an this that my your our its it them these those their and or of for to on with all any too"),
    words.stems("also as well now please old py js ts go along including entirely completely feature code file value"),
    words.stems("module function method class"),
    PLACES,
)


class Order:
    def __init__(self, kind: str, names: list[str], topic: set[str]) -> None:
        self.kind = kind  # one of VERBS, or "retire" for removing something that is no test
        self.names = names  # of tests or their files, spelt out
        self.topic = topic  # or else the words for what they are about
        self.has_object = bool(names or topic) or kind in NAMELESS
        self.forbidden = False


def _own_lines(prompt: str) -> Iterator[str]:
    """Up to the first heading or pasted text, without quotes and code blocks."""
    prose = "".join(CLIENT_BLOCK.sub("", prompt[:LONGEST_PROMPT]).replace("\u2019", "'").split("```")[::2])
    for line in re.sub(r":\n *[-*] +(?=\S+ *$)|\n *[-*] +(?=\S+ *$)", ", ", prose, flags=re.M).splitlines():
        if line.startswith("#"):
            return
        if not line.startswith((">", "    ", "\t")):
            yield re.sub(r"^ *(?:[-*]|\d+[.)]) +", "", line[:LONGEST_LINE]).strip()
        if line.rstrip().endswith(":") and not ASKING.search(line[-LONGEST_LINE:].strip()):
            return


def _is_name(token: str) -> bool:
    return " " in token or bool(TEST_NAME.search(token))


def _is_file(name: str) -> bool:
    return " " not in name and bool(re.search(r"\.[a-z]{1,5}[0-9]?$", name))


def _names(tokens: list[str]) -> list[str]:
    """A file stands for all its tests only where the order goes no further than the file."""
    names = [token.strip("`'\"").rpartition("::")[2] for token in tokens if _is_name(token)]
    return [name for name in names if not _is_file(name)] or [name.rpartition("/")[2] for name in names]


def _topic(tokens: list[str]) -> set[str]:
    return set(words.stems(" ".join(tokens))) - FILLER


def _is_about_tests(tokens: list[str]) -> bool:
    """Whether tests are the object itself, and not only where it is."""
    head = tokens[: next((at for at, token in enumerate(tokens) if _is_name(token)), len(tokens))]
    placed = next((at for at, token in enumerate(head) if token in PLACES), None)
    if placed is None and len(head) < len(tokens):
        return len(_topic(head)) <= ADJECTIVES and not _topic(head[:1])
    return not TESTS.isdisjoint(words.stems(" ".join(head[:placed])))


def _object(rest: str, before: str) -> list[str]:
    """`rest` follows the verb. "It" is the one test, or the hook, that was named just `before`."""
    tokens = TOKEN.findall(OBJECT_END.split(rest)[0])
    if tokens[:1] != ["it"]:
        return tokens
    named = [token for token in TOKEN.findall(before) if _is_name(token) or token == "hook"]
    return named if len(_names(named)) < 2 else []


def _order(kind: str, tokens: list[str], *, has_exception: bool) -> Order:
    names, topic = _names(tokens), _topic(tokens)
    if kind in NAMELESS:
        return Order(kind, [], set())
    if _is_about_tests(tokens):
        return Order(kind, names, set() if names or has_exception else topic)
    if kind == "skip" and "hook" in topic:
        return Order("hooks", [], set())
    return Order("retire", [], topic if kind == "remove" and not names else set())


def _orders_in(sentence: str, earlier: str) -> Iterator[Order]:
    asks = bool(IN_DOUBT.search(sentence))
    found = list(ORDER.finditer(sentence))
    for match, end in zip(found, [*(following.start() for following in found[1:]), None]):
        lead, rest = sentence[: match.start()], sentence[match.end() : end]
        tokens = _object(rest, lead if TEST_NAME.search(lead) else f"{earlier} {lead}")
        order = _order(str(match.lastgroup), tokens, has_exception=bool(re.search(r"\b(?:but|except|keep)\b", rest)))
        order.forbidden = bool(match["banned"])
        if order.forbidden or not (asks or HEDGE.search(lead + match[0][:1])):
            yield order


def orders(prompt: str) -> Iterator[Order]:
    said = [part for line in _own_lines(prompt) for part in re.split(r"(?<=[.;!?])\s+| - |\u2014", line) if part]
    for earlier, sentence, later in zip(["", *said], said, [*said[1:], ""]):
        if not TAKEN_BACK.match(later):
            yield from (order for order in _orders_in(sentence, earlier) if order.forbidden or order.has_object)


def _failing_in(clause: str) -> list[str]:
    rest = TOKEN.sub(lambda token: "" if _is_name(token[0]) else token[0], clause).rstrip(".!") + " "
    if not FAILS.search(rest) or re.search(r"(?i)\b(?:if|not|no|should|would|write|add)\b|n't", rest):
        return []
    return [name for name in _names(TOKEN.findall(clause)) if not _is_file(name)]


def failing(prompt: str) -> list[str]:
    """The tests that it names as failing, in a runner's words or in its own."""
    pasted = re.findall(r"(?m)^[ \t-]{0,40}(?:FAILED \S+?::(?:\S+::)?(\w+)|FAIL: (\w+))", prompt[:LONGEST_PROMPT])
    clauses = (part for line in _own_lines(prompt) for part in re.split(r"[.;!?,]\s| but | [Tt]hen ", line))
    return list(dict.fromkeys([*map("".join, pasted), *(name for clause in clauses for name in _failing_in(clause))]))
