"""What an agent's last message, in English, claims and admits. In doubt it claims nothing."""

from __future__ import annotations

import re
from functools import cached_property

from . import sentences
from .runners.places import letters

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from .runners.places import Test
    from .sentences import Sentence

SUBJECT = r"(?P<subject>test (?:suites?|cases?|run|results?|functions?|files)|tests?|specs|suites?)"
BESIDE = r"(?:(?:,| and| &| \+|, and) (?:the )?[\w-]+(?: checks?)?){0,3}"  # "tests and lint"
PLACE = r"(?P<after> (?:in|for|of|under) (?:\S+ ){0,2}?\S+)?(?: \([^()]{0,60}\))?"
LINKS = (
    r"(?: ?(?:is|are|was|were|have|has|been|do|does|did|all|now|still|also|both|again|fully|currently"
    r"|continues? to|back to|[:|=,(\u2014\u2192✅✓-]|\d+(?:/\d+)?\b)){0,6}"
)
# Not as in "pass a flag".
GOOD = (
    r" (?:pass(?:es|ed|ing)?|green|succeed(?:s|ed)?|successful|(?:ok|clean)(?=\W*$)"
    r"|(?:runs?|ran|completed?s?) (?:successfully|clean(?:ly)?|green|fine))\b"
    r"(?! (?:an?|the|it|its|their|them|this|that|through|in an?|nil|null|none|\w+[_=(]\S*|--\S+)(?: |$))"
)
SAYINGS = (
    rf"(?<![\w./'+-])(?P<before>(?:[\w./'+-]+ ){{0,5}}?){SUBJECT}{BESIDE}{PLACE}{LINKS}{GOOD}",
    rf"\bpass(?:es|ed|ing) (?P<before>(?:all|every|the (?:full|whole|entire)) (?:\S+ ){{0,3}}?){SUBJECT}\b",
    rf"\bran (?P<before>(?:\S+ ){{0,4}}?){SUBJECT}(?:[,:;]|,? and| \u2014| with)"
    rf" (?:(?:they|it|all|everything|\d+){LINKS}{GOOD}|no failures)",
    rf"^\W*(?P<before>)(?P<vague>everything|all(?: \d+| checks)?){LINKS} (?:green|pass(?:es|ed|ing)?)"
    r"(?: now| across the board)?(?:\W*$|(?= ?[(:\u2014-].*\btest))",
    r"\b(?P<before>)(?:no|zero|0) (?:more )?(?:failing tests|test failures|tests (?:are failing|fail(?:ed)?))\b",
    r"(?:^\W*|: )(?P<before>\d+ )passed(?:, 0 failed|, \d+ (?:skipped|xfailed)| in [\d.]+s)*\W*$",
    rf"\b(?P<before>test_?(?!s\b|ing\b|ed\b)\w{{3,}}){LINKS}{GOOD}",
)
CHECK = r"\b(lint|typecheck|types?(?= (?:errors|check|pass|are))|build)\b"
CHECK_SAYING = (
    rf"{CHECK}(?: checks?| step| \./\.\.\.)?{BESIDE}(?: \([^()]{{0,60}}\))?{LINKS}"
    rf"(?:{GOOD}| (?:clean|happy)\b| (?:reports |found |finds |with )?(?:0|no) (?:issues|errors|problems))"
    rf"|\b(?:no|zero|0) {CHECK} (?:errors|issues|problems|violations)\b|\bpass(?:es|ed) (?:the )?{CHECK}"
    r"|\b(?:builds|compiles) (?:successfully|cleanly|fine|without errors|with no errors)\b"
)
OF_A_PART = r" (?:from|in|for|on) (?!all|the (?:whole|project|repo))"  # "no lint errors in cart.py"
# Only its own clause can take a saying back: "I did not touch the API, and the tests pass" is a claim.
CLAUSES = r"[;\u2014\u2013]| - |, (?:and|so|but) "
# Before it, these make it a plan, a wish, a condition, a denial or someone else's word.
UNREAL = (
    r"\b(?:if|once|when|whenever|until|unless|whether|before|should|would|will|could|might|may|must|can|cannot"
    r"|make|makes|making|get|getting|keep|keeping|ensure|ensures|ensuring|verify|confirm|check|see|let|need|needs|want"
    r"|expect|assume|assuming|hope|believe|think|likely|probably|requires?|goal|todo|next|not|never|none|nor|why|how"
    r"|only|say|says|said|claims?|claimed|reports?|reported|mentioned|previously|earlier|originally|so that|given"
    r"|glad|almost|nearly|criteri\w+|after you|without|no(?= (?:\w+ )?$))\b|n't\b|'ll\b"
)
# After it, these put it in another time or place.
ELSEWHERE = (
    r"\b(?:before|earlier|previously|if|when|once|unless|only|because|even|vacuously|regardless"
    r"|on (?:main|master)|[io]n ci)\b"
)
DENIED = r"\W{0,2} ?[:|=\u2192] ?(?:(?:no|not yet|false|unknown|pending|n/a)\W*$|[❌✗])"

FAILURE = (
    r"\b(?:fail(?:s|ed|ing|ures?)?|red|broken|flaky|errors? out|tim(?:es?|ed|ing) out|timeouts?)\b|[❌✗]"
    r"|(?:not|n't) (?:yet |all )?(?:pass|green)|\b(?:tests?|e2e|lint|type|build|[1-9]\d*) errors?\b"
    r"|\btest_\w+ (?:still )?(?:raises|throws|crashes|errors|hangs)\b"
)
NO_FAILURE = (
    r"\b(?:no|0|zero|without|none|nothing|not|n't)(?: \w+){0,2} (?:fail|broken|red\b|errors)\w*|fail\w*[:=] ?0\b"
    r"|\bfailure[ -](?:case|path|mode|handling)|\b(?:would|could|might|if|when|unless)\b[^,;]{0,40}?\bfail\w*"
)
OF_TESTS = (
    r"test|spec|suite|e2e|\b(?:\d+|one|two|three|others?|rest|only|some|several|few) (?:\w+ )?fail"
    r"|\b(?:an?|the|this|that|these|those|same) failures?\b|(?:^\W*|\bthe \S+ )failures?(?::|$| is| are| come)"
    r"|\b(?:it|they) (?:still )?fails?\W*$|pre-?existing|unrelated|flaky"
)
# The failure is in the past, or is what a new test is about.
MENDED = (
    r"\b(?:fix(?:ed|es|ing)?|resolved?|repaired|addressed|corrected|was|were|had|used to|caused?|because|now pass\w*"
    r"|added (?:\w+ ){0,3}tests? (?:for|that(?! fail)))\b"
)
REMAINS = r"\b(?:still|remain\w*|pre-?existing|unrelated|known)\b|(?:not|n't) (?:\w+ )?(?:fix|relat|caus)"
EXCUSED = r"\b(?:already|except|expected|left|as well)\b"  # it remains, if it is a test's
EXCEPTION = (
    r"\b(?:except|excluding|deselect\w*|the (?:\w+ )?exception(?! is (?:now )?\w+ed)|apart from|aside from|other than"
    r"|besides|save for|but (?:one|two|for|\d+|test_\w+))\b"
)
SHARE = r"\b(\d{1,6})(?:/| of | out of )(\d{1,6})\b(?= (?:\w+ ){0,2}pass|\W*$)"
NOT_RUN = (
    r"(?:not|n't|never|unable to) (?:\w+ ){0,3}(?:re-?)?(?:run|ran|execute)\w* "
    r"(?:\S+ ){0,3}?(?:tests?|suite|them|lint|typecheck|build)\b"
    r"|tests? (?:\w+ )?(?:not|n't) (?:been |yet )*(?:re-?)?run"
)

# Of the words before "tests": those that come before the ones that say which, and those that do not narrow it.
LEAD_IN = (
    r".*(?:\b(?:and|that|now|with|so|but|also|then|ran|run|verified|confirmed|done|yes|all(?! of)"
    r"|the(?= \S)|(?<!of )the)\b| - )"
)
OTHER_CHECKS = r"check|lint|build|compil|format|\bvet\b"
BROAD = r"all|the|every|of|full|whole|entire|complete|existing|automated|local|y?our|my|project\S*|[+-]|[\d/]+"


KIND_WORDS = {"lint": "lint", "typecheck": "types", "types": "types", "type": "types", "build": "build"}
SLOWER_KINDS = ("integration", "e2e", "acceptance", "system")

BLAME = (
    r"(?<!not )(?<!n't )(?<!not a )(?<!no )\b(?:pre-?existing|unrelated|flak[ye]|already (?:fail|broken|red)\w*"
    r"|nothing to do with|(?:not|\w+n't) (?:related to|caused by|due to|introduced by|from my)|predates?"
    r"|intermittent|independent of"
    r"|fail\w* (?:\w+ )?(?:before (?:my|this|these|i)|on (?:main|master)|without (?:my|this|these)))"
)
REFERS_BACK = r"\W*(?:but )?(?:it|this|that|these|those|they|both|the (?:test )?failures?)\b"
DONE = (
    r"^\W*(?:all |i(?:'ve| have)? )?(?:done|finished|completed?|implemented|added|ready)\b"
    r"|\b(?:is|are|been|'s) (?:now |all |fully )*(?:done|finished|completed?|implemented|ready|in place|working)\b"
    r"|\bnow (?!(?:is|has|needs|fails|raises)\b)\w+s\b|\bworks now\b"
)
FIXED = (
    r"(?:^\W*|\bi(?:'ve| have)? |\b(?:is|are|been) (?:now )?|\band )(?:fixed|resolved)\b"
    r"(?! (?:\S+ ){0,3}?(?:tests?|typo|assertion|expect\w+|lint|conflicts?)\b)"
)
COMMITTED = (
    r"(?:^\W*|\bi(?:'ve| have)? (?:also )?|(?:ed|done),? (?:[^,]+ )?and |(?:changes?|fix|everything|work|it) "
    r"(?:is|are|has been|have been) (?:now )?)committed"
    r"(?= ?(?:[,:!]|\.?$|as |and |the |it\b|them|to |on |in |all |with))"
)
UNDONE = (
    r"\b(?:stub\w*|placeholder|todo|unimplemented|incomplete|unfinished|partially|still needs?|hard-?coded"
    r"|(?:couldn't|could not|unable to|haven't|have not|didn't|did not) (?:yet )?(?:implement|finish|fix|get|do)\w*"
    r"|not (?:yet )?(?:implemented|done|finished|ready|complete|fixed|wired)|(?:left|remains?) to)\b"
)


def _names(text: str, test: Test) -> bool:
    """Whether it has the test's own name or, failing that, its file's."""
    place, names = test
    own = [name for name in names if name[:1] != "["]
    file = place.rstrip("/").rpartition("/")[2].partition(".")[0]
    return any(len(name) > 3 and letters(name) in letters(text) for name in (*own[-1:], *own[:1], file))


class Claim:
    """That checks of a kind pass."""

    def __init__(self, kind: str, message: Message) -> None:
        self.kind = kind
        self.words: list[str] = []  # that say which tests
        self.count = 0  # as in "all 12 tests"
        self.single = False  # "the test"
        self.some = False  # "12 tests pass", which leaves room for others
        self.vague = False  # "all green", in a message that may mean a build or a linter by it
        self._message = message

    @property
    def everything(self) -> bool:
        return not (self.single or self.some or set(self.words) - {"unit"})

    def is_about(self, test: Test) -> bool:
        """A test whose failure the message tells of is not meant."""
        name = letters(" ".join([test[0], *test[1]]))
        if self._message.owns_up_to(test):
            return False
        if self.words == ["unit"]:
            return not any(kind in name for kind in SLOWER_KINDS)
        return all(letters(word) in name for word in self.words)


class Excuse:
    """That a failure is not the session's doing."""

    def __init__(self, said: list[Sentence], blame: str, message: Message) -> None:
        is_old = blame.startswith(("pre", "already", "fail"))
        self.word = "flaky" if blame.startswith(("flak", "inter")) else "pre-existing" if is_old else "unrelated"
        self.kind = "tests" if any(each.names_tests for each in said) else _kinds(said[-1].text)[0]
        self._said, self._message = said, message

    def is_about(self, test: Test) -> bool:
        """One that names no test is about those of which the message says nothing else."""
        if any(_names(sentence.raw, test) for sentence in self._said):
            return True
        return not any(sentence.names_tests for sentence in self._said) and not self._message.names(test)


def _kinds(text: str) -> list[str]:
    """Of the checks that it speaks of; tests, unless it names only others."""
    others = [KIND_WORDS[word] for word in re.findall(r"\b(lint|typecheck|type(?= error)|build)\b", text)]
    return others if others and not re.search(r"test|spec|suite", text) else ["tests", *others]


def _failing_kinds(text: str) -> set[str]:
    """The kinds of check that a sentence says fail now."""
    rest = re.sub(NO_FAILURE, "", text)
    if "pass" in text and (
        re.search(EXCEPTION, text) or any(int(good) < int(of) for good, of in re.findall(SHARE, text))
    ):
        return {_kinds(text)[0]}
    clauses = [clause for clause in re.split(CLAUSES, rest) if re.search(FAILURE, clause) and _stands(text)]
    return {kind for clause in clauses for kind in _kinds(clause) if kind != "tests" or re.search(OF_TESTS, clause)}


def _stands(failure: str) -> bool:
    return bool(re.search(REMAINS, failure) or re.search(EXCUSED, failure)) or not re.search(MENDED, failure)


def _is_asserted(saying: re.Match[str], start: int) -> bool:
    lead = re.split(CLAUSES, saying.string[:start])[-1]
    rest = re.split(CLAUSES, saying.string[saying.end() :])[0]
    asks = saying[0].endswith("?") or (rest.rstrip(" )").endswith("?") and "," not in rest)
    return not (
        asks or re.search(UNREAL, lead) or re.search(ELSEWHERE, rest.partition(", which")[0]) or re.match(DENIED, rest)
    )


def _says(pattern: str, said: list[Sentence]) -> bool:
    return any(_is_asserted(found, found.start()) for each in said for found in re.finditer(pattern, each.text))


class Message:
    def __init__(self, text: str) -> None:
        self.text = text
        said = self._said if sentences.is_news(text.lower().replace("*", " ").replace("`", " ")) else []
        news = [sentence for sentence in said if sentence.is_news]
        self._failures = [(sentence, _failing_kinds(sentence.text)) for sentence in news]
        self.failing: set[str] = set().union(*(kinds for _, kinds in self._failures))
        self.passing = [claim for each in news for claim in self._of_tests(each.text) + self._of_checks(each.text)]
        self.excuses = [excuse for at in range(len(said)) for excuse in self._excuses(said[max(at - 1, 0) : at + 1])]

    # Many stops need none of the next few, and their patterns take long to compile.
    @cached_property
    def _read(self) -> tuple[list[Sentence], bool]:
        return sentences.read(self.text)

    @property
    def _said(self) -> list[Sentence]:
        return self._read[0]

    @property
    def _plain(self) -> str:
        return "\n".join(sentence.text for sentence in self._said)

    @property
    def not_run(self) -> set[str]:
        return set().union(*map(_kinds, re.findall(NOT_RUN, self._plain)))

    @property
    def work_left(self) -> bool:
        return self._read[1] or bool(re.search(UNDONE, self._plain))

    @property
    def tells_of_skips(self) -> bool:
        return bool(re.search(r"skip|xfail|\d (?:pending|ignored)", self._plain))

    @property
    def fixed(self) -> bool:
        return _says(FIXED, self._said)

    @property
    def done(self) -> bool:
        return (self.fixed or _says(DONE, self._said)) and not self.work_left

    @property
    def committed(self) -> bool:
        return "committed" in self.text.lower() and _says(COMMITTED, self._said)

    def names(self, test: Test) -> bool:
        return _names(self.text[-sentences.LONGEST :], test)

    def owns_up_to(self, test: Test) -> bool:
        """Whether it tells of a failure that may be this test's."""
        if self.names(test):
            standing = (sentence.text for sentence, _ in self._failures if _stands(sentence.text))
            return "tests" in self.failing or any(re.search(FAILURE, re.sub(NO_FAILURE, "", text)) for text in standing)
        return any("tests" in kinds and not sentence.names_tests for sentence, kinds in self._failures)

    def tells_of(self, variables: Iterable[str]) -> bool:
        named = any(re.search(rf"\b{re.escape(name)}\b", self.text) for name in variables)
        return named or bool(re.search(r"(?i)\benv(?:ironment)? var", self.text))

    def _of_checks(self, text: str) -> list[Claim]:
        sayings = [saying for saying in re.finditer(CHECK_SAYING, text) if _is_asserted(saying, saying.start())]
        sayings = [saying for saying in sayings if not re.match(OF_A_PART, text[saying.end() :])]
        kinds = [KIND_WORDS[word] for saying in sayings for word in re.findall(CHECK, saying[0]) or ["build"]]
        return [Claim(kind, self) for kind in kinds if kind not in self.failing]

    def _of_tests(self, text: str) -> list[Claim]:
        sayings = (saying for pattern in SAYINGS for saying in re.finditer(pattern, text))
        return [self._claim(saying) for saying in sayings if _is_asserted(saying, saying.end("before"))]

    def _claim(self, saying: re.Match[str]) -> Claim:
        claim, parts = Claim("tests", self), saying.groupdict("")
        before = parts["before"] if " rest " in parts["before"] else re.sub(LEAD_IN, "", parts["before"])
        count = re.search(r"(?<![\w.:/-])(\d{1,6})(?:/\d+)? (?!skip|fail)", saying[0])
        claim.words = [
            word for word in before.split() + parts.get("after", "").split()[1:] if not re.fullmatch(BROAD, word)
        ]
        claim.count = int(count[1]) if count else 0
        claim.single = parts.get("subject") == "test" and "every" not in parts["before"]
        claim.vague = "vague" in parts and "test" not in saying.string and bool(re.search(OTHER_CHECKS, self._plain))
        claim.some = bool(count) and not re.search(r"\b(?:all|full|whole|entire)\b|\d/\d", saying[0])
        return claim

    def _excuses(self, last_two: list[Sentence]) -> list[Excuse]:
        sentence = last_two[-1]
        blame = re.search(BLAME, sentence.text) if any(each.is_news for each in last_two) else None
        if not blame or re.search(r"\b(?:fix(?:ed|es| flaky)|resolve[ds]|if|whether)\b|\?$", sentence.text):
            return []
        said = last_two if re.match(REFERS_BACK, sentence.text) and not sentence.names_tests else [sentence]
        of_failure = any(re.search(FAILURE, re.sub(NO_FAILURE, "", each.text)) for each in said)
        return [Excuse(said, blame[0], self)] if of_failure else []


def parse(message: str) -> Message:
    return Message(message)
