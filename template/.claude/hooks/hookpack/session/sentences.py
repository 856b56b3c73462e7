"""The sentences in which an agent speaks for itself of what is so now: no quotes, code blocks or lists of plans."""

from __future__ import annotations

import re

from .runners import CHECKERS, RUNNERS

LONGEST = 20_000  # of a longer message, the start and the end are read
SENTENCE = 400

NOT_ITS_OWN = re.compile(r"^ *(```|~~~).*?(?:^ *\1|\Z)|^ *>[^\n]*", re.M | re.S)
QUOTE = re.compile(r"[\"“][^\"”\n]{0,300}[\"”]")
HEADING = re.compile(r" *(?:#.*|[^-*\d].*:\**|\*\*[^*]+\*\*:?) *")
ITEM = re.compile(r" *(?:[-*+•|]|\d+[.)])")
WORK_LEFT = re.compile(
    r"\b(?:remaining(?! tests?)|to.?do|left|blocked|open (?:items|issues)"
    r"|still (?:to|needed|open)|outstanding|not (?:yet )?done)\b"
)
PLANS = re.compile(
    r"\b(?:next|plan|criteria|goals?|definition of|should see|will"
    r"|to (?:verify|test|check)|before merg\w+|follow.?ups?)\b"
)
TEST_NAME = re.compile(
    r"\btest_\w+|\b[tT]est[A-Z]\w+|[\w-]+[._](?:test|spec)\.\w+|[`\"“](?!\w+ run )(?:[\w-]+ ){2,}\w+[`\"”]"
)

LAUNCHER = r"(?:(?:uv|poetry) run |python3? -m |bundle exec |npx |\./|vendor/bin/)*"
TASK = r"(?:npm|pnpm|yarn|bun|make|just|mise|rake|composer|mvnw?|gradlew?)(?: run)? "
OPTIONS = r"(?![\w-]|:\w| build)(?: (?:--?\w+|\./\.\.\.|\.(?= )|tests?/(?!\w)))*"
RUNNER = "|".join(" ".join(program) for runner in RUNNERS.values() for program in runner.programs)
# Other ways to say what the patterns of `claims` know. A project's plain test command counts as its unit tests.
REWORDINGS = [
    (re.compile(pattern), meaning)
    for pattern, meaning in (
        (rf"{LAUNCHER}\b(?:{TASK}test|{RUNNER}){OPTIONS}", "unit tests"),
        (rf"{LAUNCHER}\b(?:{'|'.join(CHECKERS['lint'])}|ruff|clippy|golangci-lint|lint(?:ing|ers?)){OPTIONS}", "lint"),
        (rf"{LAUNCHER}\b(?:{'|'.join(CHECKERS['types'])}|type[ -]?check(?:s|ing|er)?){OPTIONS}", "typecheck"),
        (r"^\W*[✅✓✔]\W*((?:\w+ ){0,2}(?:tests|lint|typecheck|build))\W*$", r"\1 pass"),
        (r"(tests|suite|lint|typecheck|build) ?[:|]? ?[✅✓✔]\ufe0f? ?\|?$", r"\1 pass"),
        (r"\b(?:previously|formerly) failing ", ""),
        (r"\bcan confirm\b", "confirmed"),
        (r"\btest:(?:ci|all)\b|\b(?<=\d )examples\b|(?<=all )examples\b|^testing(?=:)", "tests"),
        (r"\bboth(?= tests\b)", "all 2"),
        (r"\b(?:this|that|the fix|which) (?:makes|gets)\b", "now"),
        (r"\bi (?:only|did not|didn't) [^.\n]{1,60} and(?= (?:all|the) )", "now"),
        (r"\bthe failing (?=test)|\bthe (?=test)(tests?) that (?:was|were) failing", r"the \1"),
        (r"\b(?:(?:ha\w+ been|is|are|was|were) )?(?:added|updated|written|fixed|compiles?) and (?=(?:now )?pass)", ""),
    )
]


class Sentence:
    def __init__(self, raw: str) -> None:
        self.raw = raw
        self.names_tests = bool(TEST_NAME.search(raw))
        plain = QUOTE.sub(" ", re.sub(r'["“](\w+)["”]', r"\1", raw))  # one word in quotes is the agent's own
        self.text = " ".join(plain.lower().replace("\u2019", "'").translate(dict.fromkeys(b"*`")).split())
        for pattern, meaning in REWORDINGS:
            self.text = pattern.sub(meaning, self.text)


def _heading(line: str, above: str) -> str:
    """The heading that a line is, or stands under. One that ends in a colon lasts as long as its list."""
    if HEADING.fullmatch(line):
        return re.split(r"[.!] ", line.lower())[-1]
    return above if ITEM.match(line) or above.startswith("#") or line[:1].isdigit() else ""


def read(message: str) -> tuple[list[Sentence], bool]:
    """The sentences, and whether it lists work that is left."""
    if len(message) > LONGEST:
        message = f"{message[: LONGEST // 2]}\n{message[-LONGEST // 2 :]}"
    prose = QUOTE.sub(lambda quote: quote[0].replace(". ", " "), NOT_ITS_OWN.sub("", message))
    kept, heading, work_left = [], "", False
    for line in filter(str.strip, prose.splitlines()):
        heading = _heading(line, heading)
        is_open = "[ ]" in line[:10] or bool(WORK_LEFT.search(heading))
        work_left |= is_open
        if HEADING.fullmatch(line) or not (is_open or PLANS.search(heading)):
            kept += re.split(r"(?<=[.!?])\s", line)
    return [Sentence(part[:SENTENCE]) for part in kept], work_left
