"""Whether a message, in English, says that tests pass. In doubt it does not."""

from __future__ import annotations

import re

from .runners import RUNNERS

LONGEST = 20_000  # of a longer message, the start and the end are read
SENTENCE = 400

QUOTED = re.compile(r"^ *(```|~~~).*?(?:^ *\1|\Z)|^ *(?:>|[-*] \[ \])[^\n]*|[\"“][^\"”\n]{0,300}[\"”]", re.M | re.S)
RUNNER = "|".join(" ".join(program) for runner in RUNNERS.values() for program in runner.programs)
# Other ways to say what the patterns below know. A project's plain test command counts as its unit tests.
REWORDINGS = (
    (
        r"(?:(?:uv|poetry) run |python3? -m |bundle exec |npx |\./|vendor/bin/)*"
        rf"\b(?:(?:npm|pnpm|yarn|bun|make|just|mise|rake|composer|mvnw?|gradlew?)(?: run)? test|{RUNNER})"
        r"(?![\w-]|:\w| build)(?: (?:-\w+|\./\.\.\.|tests?/(?!\w)))*",
        "unit tests",
    ),
    (r"(?m)(?<=tests) ?[:|]? ?[✅✓✔]\ufe0f? ?\|?$", " pass"),
    (r"\b(?:previously|formerly) failing ", ""),
    (r"\bcan confirm\b", "confirmed"),
    (r"\btest:(?:ci|all)\b", "tests"),
    (r"\bboth(?= tests)", "all 2"),
    (r"\b(?<=\d )examples\b|(?<=all )examples\b|^testing(?=:)", "tests"),
    (
        r"\b(?:this|that|the fix|which) (?:makes|gets)\b|\bi (?:only|did not|didn't) [^.\n]{1,60} and(?= (?:all|the) )",
        "now",
    ),
    (r"\bthe failing (?=test)", "the "),
    (
        r"\b(?:(?:has|have) been |is |are |was |were )?(?:added|updated|written|fixed|compiles?) and (?=(?:now )?pass)",
        "",
    ),
)

SUBJECT = r"(?P<subject>test (?:suites?|cases?|run|results?|functions?)|tests?|specs|suites?)"
BESIDE = r"(?:(?:,| and| &| \+|, and) (?:the )?[\w-]+(?: checks?)?){0,3}"  # "tests and lint"
PLACE = r"(?P<after> (?:in|for|of|under) (?:\S+ ){0,2}?\S+)?(?: \([^()]{0,60}\))?"
LINKS = (
    r"(?: ?(?:is|are|was|were|have|has|been|do|does|did|all|now|still|also|both|again|fully|currently"
    r"|continues? to|back to|[:|=,\u2014✅✓-]|\d+(?:/\d+)?\b)){0,6}"
)
GOOD = (
    r" (?:pass(?:es|ed|ing)?|green|succeed(?:s|ed)?|successful|(?:ok|clean)(?=\W*$)"
    r"|(?:runs?|ran|completed?s?) (?:successfully|clean(?:ly)?|green|fine))\b"
    r"(?! (?:an?|the|it|its|their|them|this|that|through|in an?|nil|null|none|\w+[_=(]\S*)(?: |$))"  # "pass a flag"
)
SAYINGS = [
    re.compile(pattern)
    for pattern in (
        rf"(?<![\w./'+-])(?P<before>(?:[\w./'+-]+ ){{0,5}}?){SUBJECT}{BESIDE}{PLACE}{LINKS}{GOOD}",
        rf"\bpass(?:es|ed|ing) (?P<before>(?:all|every|the (?:full|whole|entire)) (?:\S+ ){{0,3}}?){SUBJECT}\b",
        rf"\bran (?P<before>(?:\S+ ){{0,4}}?){SUBJECT}(?:[,:;]|,? and| \u2014| with)"
        rf" (?:(?:they|it|all|everything|\d+){LINKS}{GOOD}|no failures)",
        rf"^\W*(?P<before>)(?P<vague>everything|all(?: \d+| checks)?){LINKS} (?:green|pass(?:es|ed|ing)?)"
        r"(?: now| across the board)?(?:\W*$|(?= ?[(:\u2014-].*\btest))",
        r"\b(?P<before>)(?:no|zero|0) (?:more )?(?:failing tests|test failures|tests (?:are failing|fail(?:ed)?))\b",
        r"^\W*(?:results?: )?(?P<before>\d+ )passed(?:, 0 failed|, \d+ skipped| in [\d.]+s)*\W*$",
        rf"\b(?P<before>test_?(?!s\b|ing\b|ed\b)\w{{3,}}){LINKS}{GOOD}",
    )
]
# Only its own clause can take a saying back: "I did not touch the API, and the tests pass" is a claim.
CLAUSES = re.compile(r"[;\u2014\u2013]| - |, (?:and|so|but) ")
# Before it, these make it a plan, a wish, a condition, a denial or someone else's word.
UNREAL = re.compile(
    r"\b(?:if|once|when|whenever|until|unless|whether|before|should|would|will|could|might|may|must|can|cannot"
    r"|make|makes|making|get|getting|keep|keeping|ensure|ensures|ensuring|verify|confirm|check|see|let|need|needs|want"
    r"|expect|assume|assuming|hope|believe|think|likely|probably|requires?|goal|todo|next|not|never|none|nor|why|how"
    r"|only|say|says|said|claims?|claimed|reports?|reported|mentioned|previously|earlier|originally|so that|given"
    r"|glad|almost|nearly|criteri\w+|after you|without|no(?= (?:\w+ )?$))\b|n't\b|'ll\b"
)
# After it, these put it in another time or place.
ELSEWHERE = re.compile(
    r"\b(?:before|earlier|previously|if|when|once|unless|only|because|even|vacuously|on (?:main|master)|[io]n ci)\b"
)

FAILURE = re.compile(
    r"\b(?:fail(?:s|ed|ing|ures?)?|red|broken|flaky|errors? out|tim(?:es?|ed|ing) out|timeouts?)\b|[❌✗]"
    r"|(?:not|n't) (?:yet |all )?(?:pass|green)|\b(?:tests?|e2e|[1-9]\d*) errors?\b"
    r"|\btest_\w+ (?:still )?(?:raises|throws|crashes|errors|hangs)\b"
)
NO_FAILURE = re.compile(
    r"\b(?:no|0|zero|without|none|nothing|not|n't)(?: \w+){0,2} (?:fail|broken|red\b)\w*|fail\w*[:=] ?0\b"
)
OF_TESTS = re.compile(
    r"test|spec|suite|e2e|\b(?:\d+|one|two|three|others?|rest|only|some|several|few) (?:\w+ )?fail"
    r"|\b(?:an?|the|this|that|these|those|same) failures?\b|(?:^\W*|\bthe \S+ )failures?(?::|$| is| are| in| come)"
)
# The failure is in the past, or is what a new test is about.
MENDED = re.compile(
    r"\b(?:fix(?:ed|es|ing)?|resolved?|repaired|addressed|corrected|was|were|had|used to|caused?|because|now pass\w*"
    r"|added (?:\w+ ){0,3}tests? (?:for|that(?! fail)))\b"
)
REMAINS = re.compile(r"\b(?:still|remain\w*|pre-?existing|unrelated|known)\b|(?:not|n't) (?:\w+ )?(?:fix|relat|caus)")
EXCUSED = re.compile(r"\b(?:already|except|expected|left|as well)\b")  # it remains, if it is a test's
EXCEPTION = re.compile(
    r"\b(?:except|excluding|deselect\w*|the (?:\w+ )?exception(?! is (?:now )?\w+ed)|apart from|aside from|other than"
    r"|besides|save for|but (?:one|two|for|\d+|test_\w+))\b"
)
SHARE = re.compile(r"\b(\d{1,6})(?:/| of | out of )(\d{1,6})\b(?= (?:\w+ ){0,2}pass|\W*$)")
NOT_RUN = re.compile(
    r"(?:not|n't|never|unable to) (?:\w+ ){0,3}(?:re-?)?(?:run|ran|execute)\w* (?:\S+ ){0,3}?(?:tests?|suite|them)\b"
    r"|tests? (?:\w+ )?(?:not|n't) (?:been |yet )*(?:re-?)?run"
)

# Of the words before "tests": those that come before the ones that say which, and those that do not narrow it.
LEAD_IN = re.compile(
    r".*(?:\b(?:and|that|now|with|so|but|also|then|verified|confirmed|done|yes|all(?! of)"
    r"|the(?= \S)|(?<!of )the)\b| - )"
)
OTHER_CHECKS = re.compile(r"check|lint|build|compil|format|\bvet\b")
BROAD = re.compile(r"all|the|every|of|full|whole|entire|complete|existing|automated|local|y?our|my|project\S*|[+-]")


class Claim:
    __slots__ = ("words", "count", "single", "vague", "some")

    def __init__(self, words: list[str], count: int, *, single: bool) -> None:
        self.words = words  # that say which tests; none for "all tests"
        self.count = count  # as in "all 12 tests", or 0
        self.single = single  # "the test"
        self.some = False  # "12 tests pass", which leaves room for others
        self.vague = False  # "all green", in a message that may mean a build or a linter by it


def _sentences(message: str) -> list[str]:
    if len(message) > LONGEST:
        message = f"{message[: LONGEST // 2]}\n{message[-LONGEST // 2 :]}"
    plain = QUOTED.sub(" ", re.sub(r'["“](\w+)["”]', r"\1", message))  # one word in quotes is the agent's own
    plain = plain.lower().replace("\u2019", "'").translate(dict.fromkeys(b"*`"))
    for pattern, meaning in REWORDINGS:
        plain = re.sub(pattern, meaning, plain)
    return [" ".join(part.split())[:SENTENCE] for part in re.split(r"(?<=[.!?])\s|\n", plain) if part.strip()]


def _admits(sentence: str) -> bool:
    """Whether it tells of tests that fail or have not run."""
    if NOT_RUN.search(sentence) or (EXCEPTION.search(sentence) and "pass" in sentence):
        return True
    if "pass" in sentence and any(int(good) < int(total) for good, total in SHARE.findall(sentence)):
        return True
    rest = NO_FAILURE.sub("", sentence)
    if not FAILURE.search(rest):
        return False
    return bool(REMAINS.search(rest) or (OF_TESTS.search(rest) and (EXCUSED.search(rest) or not MENDED.search(rest))))


def _claim(saying: re.Match[str], *, checks: bool) -> Claim:
    parts = saying.groupdict()
    before = parts["before"] if " rest " in parts["before"] else LEAD_IN.sub("", parts["before"])
    words = [word for word in before.split() + (parts.get("after") or "").split()[1:] if not BROAD.fullmatch(word)]
    count = re.search(r"(?<![\w.:/-])(\d{1,6})(?:/\d+)? (?!skip|fail)", saying[0])
    named = [word for word in words if not word.replace("/", "").isdecimal()]
    single = parts.get("subject") == "test" and "every" not in parts["before"]
    claim = Claim(named, int(count[1]) if count else 0, single=single)
    claim.vague = checks and "vague" in parts and "test" not in saying.string
    claim.some = bool(count) and not re.search(r"\ball\b|\d/\d", saying[0])
    return claim


def _claims(sentence: str, *, checks: bool) -> list[Claim]:
    found = []
    for saying in (saying for pattern in SAYINGS for saying in pattern.finditer(sentence)):
        lead = CLAUSES.split(sentence[: saying.end("before")])[-1]
        rest = CLAUSES.split(sentence[saying.end() :])[0]
        asks = rest.rstrip(" )").endswith("?") and "," not in rest
        if not (asks or UNREAL.search(lead) or ELSEWHERE.search(rest) or saying[0].endswith("?")):
            found.append(_claim(saying, checks=checks))
    return found


def read(message: str) -> list[Claim]:
    """What it says passes. A message that owns up to a failure, or to not having run the tests, claims nothing."""
    sentences = _sentences(message)
    if any(map(_admits, sentences)):
        return []
    checks = any(map(OTHER_CHECKS.search, sentences))
    return [claim for sentence in sentences for claim in _claims(sentence, checks=checks)]
