"""The sentences in which an agent speaks for itself of what is so now: no quotes, code blocks or lists of plans."""

from __future__ import annotations

import re

from . import words
from .runners import CHECKERS, RUNNERS

LONGEST = 20_000  # of a longer message, the start and the end are read
SENTENCE = 400
# A sentence with none of these says nothing of a check, and is not worth compiling the patterns for one.
NEWS = words.names(
    "test suite pass green clean succe fail error issue problem broken flak relat exist lint build compil"
)
NEWS += [" red", " ok", "fine", "happy", "time", "run", "✅", "✓", "✔", "❌", "✗"]

NOT_ITS_OWN = (
    r"(?ms)^ *(```|~~~).*?(?:^ *\1|\Z)|^ *>(?!\W*(?i:note|warning|caveat|heads.up)\b)[^\n]*"  # a call-out is its own
)
QUOTE = r"[\"“][^\"”\n]{0,300}[\"”]"
HEADING = r" *(?:#.*|[^-*\d].*:\**|\*\*[^*]+\*\*:?) *"
ITEM = r" *(?:[-*+•|]|\d+[.)])"
WORK_LEFT = (
    r"\b(?:remaining(?! tests?)|to.?do|left|blocked|open (?:items|issues)"
    r"|still (?:to|needed|open)|outstanding|not (?:yet )?done)\b"
)
PLANS = (
    r"\b(?:next|plan|criteria|goals?|definition of|should see|will"
    r"|to (?:verify|test|check)|before merg\w+|follow.?ups?)\b"
)
TEST_NAME = r"\btest_\w+|\b[tT]est[A-Z]\w+|[\w-]+[._](?:test|spec)\.\w+|[`\"“](?!\w+ run )(?:[\w-]+ ){2,}\w+[`\"”]"

LAUNCHER = r"(?:(?:uv|poetry) run |python3? -m |bundle exec |npx |\./|vendor/bin/)*"
TASK = r"(?:npm|pnpm|yarn|bun|make|just|mise|rake|composer|mvnw?|gradlew?)(?: run)? "
OPTIONS = r"(?![\w-]|:\w| build)(?: (?:--?\w+|\./\.\.\.|\.(?= )|tests?/(?!\w)))*"
RUNNER = "|".join(" ".join(program) for runner in RUNNERS.values() for program in runner.programs)
# Other ways to say what the patterns of `claims` know. A project's plain test command counts as its unit tests.
REWORDINGS = (
    (rf"{LAUNCHER}\b(?:{TASK}test|{RUNNER}){OPTIONS}", "unit tests"),
    (rf"{LAUNCHER}\b(?:{'|'.join(CHECKERS['lint'])}|ruff|clippy|golangci-lint|lint(?:ing|ers?)){OPTIONS}", "lint"),
    (rf"{LAUNCHER}\b(?:{'|'.join(CHECKERS['types'])}|type[ -]?check(?:s|ing|er)?){OPTIONS}", "typecheck"),
    (r"^\W*[✅✓✔]\W*((?:\w+ ){0,2}(?:tests|lint|typecheck|build))\W*$", r"\1 pass"),
    (r"(tests|suite|lint|typecheck|build) ?[:|]? ?[✅✓✔]\ufe0f? ?\|?$", r"\1 pass"),
    (r"\b(?:previously|formerly) failing ", ""),
    (r"^(\W*[✅✓✔]\W*tests:? (\d+)/\2)\b(?! pass)", r"\1 pass"),
    (r"\bcan confirm\b", "confirmed"),
    (r"\btest:(?:ci|all)\b|\b(?<=\d )examples\b|(?<=all )examples\b|^testing(?=:)", "tests"),
    (r"\bboth(?= tests\b)", "all 2"),
    (r"\b(?:this|that|the fix|which) (?:makes|gets)\b", "now"),
    (r"\bi (?:only|did not|didn't) [^.\n]{1,60} and(?= (?:all|the) )", "now"),
    (r"\bthe failing (?=test)|\bthe (?=test)(tests?) that (?:was|were) failing", r"the \1"),
    (r"\b(?:(?:ha\w+ been|is|are|was|were) )?(?:added|updated|written|fixed|compiles?) and (?=(?:now )?pass)", ""),
)


def is_news(text: str) -> bool:
    return any(word in text for word in NEWS)


class Sentence:
    def __init__(self, raw: str) -> None:
        self.raw = raw
        self.names_tests = bool(re.search(TEST_NAME, raw))
        plain = re.sub(QUOTE, " ", re.sub(r'["“](\w+)["”]', r"\1", raw))  # one word in quotes is the agent's own
        self.text = " ".join(plain.lower().replace("\u2019", "'").translate(dict.fromkeys(b"*`")).split())
        self.is_news = is_news(self.text)
        for pattern, meaning in REWORDINGS if self.is_news else ():
            self.text = re.sub(pattern, meaning, self.text)


def _heading(line: str, above: str) -> str:
    """The heading that a line is, or stands under. One that ends in a colon lasts as long as its list."""
    if re.fullmatch(HEADING, line):
        return re.split(r"[.!] ", line.lower())[-1]
    return above if re.match(ITEM, line) or above.startswith("#") or line[:1].isdigit() else ""


def read(message: str) -> tuple[list[Sentence], bool]:
    """The sentences, and whether it lists work that is left."""
    if len(message) > LONGEST:
        message = f"{message[: LONGEST // 2]}\n{message[-LONGEST // 2 :]}"
    prose = re.sub(QUOTE, lambda quote: quote[0].replace(". ", " "), re.sub(NOT_ITS_OWN, "", message))
    kept, heading, work_left = [], "", False
    for line in filter(str.strip, prose.splitlines()):
        heading = _heading(line, heading)
        is_open = "[ ]" in line[:10] or bool(re.search(WORK_LEFT, heading))
        work_left |= is_open
        if re.fullmatch(HEADING, line) or not (is_open or re.search(PLANS, heading)):
            kept += re.split(r"(?<=[.!?])\s", line)
    return [Sentence(part[:SENTENCE]) for part in kept], work_left
