"""The orders in a prompt that bear on tests and git's hooks: each verb, whether it is forbidden, and its object."""

from __future__ import annotations

import re

from . import words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

LONGEST_PROMPT = 100_000
LONGEST_OBJECT = 60
LEAD = 6  # words before a verb that may negate it
ADJECTIVES = 2  # between a verb and the name of a test


def _set(text: str) -> frozenset[str]:
    return frozenset(words.stems(text))


VERBS = {
    **dict.fromkeys(_set("delete remove drop dropping rm rip prune kill"), "remove"),
    **dict.fromkeys(_set("skip skipped disable xfail quarantine bypass"), "skip"),
    **dict.fromkeys(_set("loosen relax weaken widen"), "loosen"),
    **dict.fromkeys(_set("update regenerate refresh change correct accept"), "update"),
}
PHRASES = {
    "take out|get rid of": "remove",
    "comment out|add a skip": "skip",
    "can go": "be removed",
    "n't": " not",
    # To say that the fault is the test's is to ask for its correction.
    "(?:^|(?<=[,.;:] ))the (?:code|implementation|behavior|behaviour) is (?:right|correct)(?![ ?])": "update the test",
    "(?:^|(?<=[,.;:] ))(?:the|this|that) tests? (?:is|are) (?:wrong|outdated|out of date)(?![ ?])": "update the test",
}
# One of these ends an object: "delete the cache and fix test_total".
ENDS = _set("fix make run rerun keep add write ensure get see but except so because since until while then not")
NEGATIONS = _set("not dont never without instead rather stop avoid no nor if unless")
BANS = _set("ban banned forbid forbidden prohibit disallow block")
EXCEPTIONS = _set("but except keep")
QUESTIONS = _set("why did who what when how was were should would have is are does")
ARTICLES = _set("the a an this that my your our its")  # "the skip" is no order
PLACES = _set("from in inside")  # "remove the print from the test" is about the print
PRONOUNS = _set("it them both")
TESTS = _set("test spec assertion assert check case")
EXPECTED = _set("snapshot golden expected expectation value")
FILLER = (TESTS | EXPECTED | ARTICLES | PLACES | PRONOUNS) | _set(
    "these those their and or of for to on with all any too also as well now please just we i you can let s us old "
    "out py js ts go should is are be along including entirely completely feature code file"
)
TOKEN = re.compile(r"""`[^`\n]{1,200}`|(?<!\w)(?:'[^'\n]{1,200}'|"[^"\n]{1,200}")(?!\w)|\w(?:[\w./:-]{0,200}\w)?|,""")
SENTENCE_END = re.compile(r"(?<=[.;!?])\s|\n|\s-\s|\u2014|,(?= (?:it|they)\b)")
TEST_NAME = re.compile(r"(?:^|[\W_])(?:tests?|spec)[_.]|[_.](?:tests?|spec)\b|[tT]est[A-Z]|[a-z](?:Tests?|Spec)\b")


class Order:
    def __init__(self, kind: str, names: list[str], topic: set[str], *, forbidden: bool) -> None:
        self.kind = kind  # of tests, one of VERBS; "retire" for removing something else; "hooks" for skipping git's
        self.names = names  # of tests or their files, spelt out
        self.topic = topic  # or else the words for what they are about; with neither, the conversation says which
        self.forbidden = forbidden


class Sentence:
    def __init__(self, text: str) -> None:
        self.said: list[str] = TOKEN.findall(text)
        self.plain = [words.stem(token.lower()) for token in self.said]
        self.asks = text.rstrip().endswith("?") and bool(self.plain) and self.plain[0] in QUESTIONS

    def lead(self, at: int) -> list[str]:
        """The words before one, back to the last comma."""
        before = self.plain[max(at - LEAD, 0) : at]
        return before[len(before) - before[::-1].index(",") :] if "," in before else before

    def is_verb(self, at: int) -> bool:
        """Not "the skip", nor "I removed it"; but "it should be removed"."""
        before = self.plain[at - 1] if at else ""
        told = not self.said[at].endswith("ed") or before in ("be", "as")
        return self.plain[at] in VERBS and before not in ARTICLES and told

    def object(self, at: int) -> list[str]:
        following = range(at + 1, min(len(self.said), at + LONGEST_OBJECT))
        end = next((to for to in following if self.plain[to] in ENDS or self.is_verb(to)), following.stop)
        return [token for token in self.said[at + 1 : end] if token != ","]


def _sentences(prompt: str) -> Iterator[Sentence]:
    """What is quoted or fenced is someone else's text. A list belongs to the line that opens it."""
    for prose in prompt[:LONGEST_PROMPT].replace("\u2019", "'").split("```")[::2]:
        prose = re.sub(r"(?m)^>.*", "", prose)
        prose = re.sub(r"\n *[-*] +(?=\S+ *$)", ", ", prose, flags=re.MULTILINE)
        for phrase, plain in PHRASES.items():
            prose = re.sub(f"(?:{phrase})\\b", plain, prose, flags=re.IGNORECASE)
        yield from map(Sentence, SENTENCE_END.split(prose))


def _is_name(token: str) -> bool:
    return " " in token or bool(TEST_NAME.search(token))


def _names(tokens: list[str]) -> list[str]:
    """A file stands for all its tests only where the order goes no further than the file."""
    names = [token.strip("`'\"").rpartition("::")[2] for token in tokens if _is_name(token)]
    tests = [name for name in names if " " in name or not re.search(r"\.[a-z]{1,5}[0-9]?$", name)]
    return tests or [name.rpartition("/")[2] for name in names]


def _topic(tokens: list[str]) -> set[str]:
    return set(words.stems(" ".join(tokens))) - FILLER


def _is_about_tests(kind: str, tokens: list[str]) -> bool:
    """Whether tests are the object itself, and not only where it is."""
    head = tokens[: next((at for at, token in enumerate(tokens) if _is_name(token)), len(tokens))]
    placed = next((at for at, token in enumerate(head) if token in PLACES), None)
    if placed is None and len(head) < len(tokens):
        return len(_topic(head)) <= ADJECTIVES
    return not (EXPECTED | {"test"} if kind == "update" else TESTS).isdisjoint(words.stems(" ".join(head[:placed])))


def _target(sentence: Sentence, at: int, earlier: list[str]) -> list[str]:
    """A verb's object. For "delete it" and "should be deleted", what this sentence or the `earlier` one named."""
    tokens = sentence.object(at)
    if sentence.plain[at - 1 : at] not in (["be"], ["as"]) and PRONOUNS.isdisjoint(tokens[:1]):
        return tokens
    near = sentence.said[max(at - LONGEST_OBJECT, 0) : at]
    context = near if any(map(_is_name, near)) else [*earlier, *near]
    named = [word for word in context if _is_name(word) or words.stem(word) == "hook"]
    return [] if len(_names(named)) > 1 and "it" in tokens[:1] else named


def _order(kind: str, tokens: list[str], *, forbidden: bool) -> Order | None:
    names, topic = _names(tokens), _topic(tokens)
    if kind == "skip" and "hook" in topic and not names:
        return Order("hooks", [], set(), forbidden=forbidden)
    if _is_about_tests(kind, tokens):
        return Order(kind, names, set() if names else topic, forbidden=forbidden)
    return Order("retire", [], topic, forbidden=forbidden) if kind == "remove" and topic and not names else None


def _orders(sentence: Sentence, earlier: list[str]) -> Iterator[Order]:
    plain, forbidden, last = sentence.plain, False, 0
    for at, token in enumerate(sentence.said):
        if "no-verify" in token:
            banned = not BANS.isdisjoint(plain) or "not" in plain[at : at + 3]
            yield Order("hooks", [], set(), forbidden=banned or not NEGATIONS.isdisjoint(sentence.lead(at)))
        if not sentence.is_verb(at):
            continue
        forbidden = not NEGATIONS.isdisjoint(sentence.lead(at)) or (forbidden and at - last < 3)
        kind, tokens, last = VERBS[plain[at]], _target(sentence, at, earlier), at
        if order := _order(kind, tokens, forbidden=forbidden):
            unnamed = order.kind != "hooks" and not (order.names or order.topic)
            if forbidden or not unnamed or EXCEPTIONS.isdisjoint(plain):  # not "the old tests, but keep this one"
                yield order


def read(prompt: str) -> Iterator[Order]:
    earlier: list[str] = []
    for sentence in _sentences(prompt):
        if not sentence.asks:
            yield from _orders(sentence, earlier)
        earlier = sentence.said[-LONGEST_OBJECT:] or earlier
