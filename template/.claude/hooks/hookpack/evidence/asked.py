"""What the person asked for, in their own prompts. Only the kind of request and checksums of its words are kept."""

from __future__ import annotations

import os

from . import store, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..host.workspace import Workspace
    from ..model import TestRef

    Request = tuple[str, list[int]]  # its kind, and the words that say what it is about

KEPT = 100
LONGEST_PROMPT = 100_000
LONGEST_CLAUSE = 60
# Each kind of request by its verbs.
VERBS = {
    **dict.fromkeys(map(words.stem, ("delete", "remove", "drop", "dropping", "rid", "rip", "prune", "kill")), "remove"),
    **dict.fromkeys(map(words.stem, ("skip", "disable", "xfail", "quarantine", "bypass")), "skip"),
    **dict.fromkeys(map(words.stem, ("loosen", "relax", "weaken", "widen")), "loosen"),
    **dict.fromkeys(map(words.stem, ("update", "regenerate", "refresh", "change", "correct", "accept")), "update"),
}
# A verb of these starts another request, which allows nothing: "delete the cache and fix test_total".
OTHER_VERBS = frozenset(
    map(words.stem, ("fix", "make", "run", "rerun", "keep", "add", "write", "ensure", "get", "see"))
)
NEGATIONS = frozenset(("not", "t", "dont", "never", "without", "instead", "rather", "stop", "avoid", "no", "nor"))
QUESTIONS = frozenset(words.stems("why did who what when how was were should would have is are"))
LIMITS = frozenset(map(words.stem, ("but", "except", "so", "because", "since", "until", "while", "then")))
ARTICLES = frozenset(("the", "a", "an", "this", "that", "my", "your", "our", "its"))  # "the skip" is no order
PLACES = frozenset(("from", "in", "inside"))  # "remove the print from the test" is about the print
EXCEPTIONS = frozenset(("but", "except", "keep"))
TESTS = frozenset(map(words.stem, ("test", "spec", "assertion", "assert", "check", "case")))
EXPECTED = frozenset(map(words.stem, ("snapshot", "golden", "expected", "expectation")))
FILLER = TESTS.union(
    words.stems(
        "a an the this that these those it its their them and or of for to in on with all any too also as well now "
        "please just we i you can let s us old out py js ts go should is are be"
    )
)


def _path(workspace: Workspace, session: str) -> str:
    return os.path.join(store.folder(workspace, session), "asked.json")


def _checksums(found: set[str]) -> list[int]:
    import zlib

    return sorted(zlib.crc32(word.encode()) for word in found)


def _sentences(prompt: str) -> Iterator[str]:
    """What is quoted or fenced is someone else's text."""
    for prose in prompt[:LONGEST_PROMPT].split("```")[::2]:
        for mark in (". ", "; ", "! ", "? ", ", it", ", they", " - ", "\u2014"):
            prose = prose.replace(mark, f"{mark}\0")
        yield from (part for line in prose.split("\n") if not line.startswith(">") for part in line.split("\0"))


def _clauses(sentence: str) -> Iterator[tuple[str, list[str], bool]]:
    """Each verb's kind, the words that follow it up to the next verb, and whether it is forbidden."""
    said = words.names(sentence)
    plain = [words.stem(word.lower()) for word in said]
    if plain and plain[0] in QUESTIONS and sentence.rstrip().endswith("?"):
        return
    nouns = {at + 1 for at, word in enumerate(said) if word.lower() in ARTICLES}
    plain = ["" if at in nouns or f"`{said[at]}`" in sentence else word for at, word in enumerate(plain)]
    starts = [at for at, word in enumerate(plain) if word in VERBS or word in OTHER_VERBS or word in LIMITS]
    forbidden = False
    for last, at, end in zip([0, *starts], starts, [*starts[1:], len(said)]):
        forbidden = not NEGATIONS.isdisjoint(plain[max(last, at - 4) : at]) or (forbidden and at - last < 3)
        if plain[at] in VERBS and not said[at].endswith("ed"):  # "I removed it" asks nothing
            yield VERBS[plain[at]], said[at + 1 : end][:LONGEST_CLAUSE], forbidden


def _requests(sentence: str) -> Iterator[tuple[Request, bool]]:
    lower = sentence.lower()
    if "no-verify" in lower or "no verify" in lower:
        lead = words.names(lower.replace("no verify", "no-verify").partition("no-verify")[0])
        questioned = bool(lead) and words.stem(lead[0]) in QUESTIONS
        yield ("hooks", []), questioned or not NEGATIONS.isdisjoint(lead[-6:])
    sweeping = EXCEPTIONS.isdisjoint(words.names(lower))
    for kind, said, forbidden in _clauses(sentence):
        about = set(words.stems(" ".join(said)))
        target = set(words.stems(" ".join(said[: next((at for at, w in enumerate(said) if w in PLACES), None)])))
        named = about - FILLER - EXPECTED - PLACES
        if kind == "skip" and "hook" in about:
            yield ("hooks", []), forbidden
        elif target & (EXPECTED | {"test"} if kind == "update" else TESTS) and (named or forbidden or sweeping):
            yield (kind, _checksums(named)), forbidden


def record(workspace: Workspace, session: str, prompt: str) -> None:
    """A request stands for the session, or until it is forbidden. One that names nothing stands for its turn."""
    known = load(workspace, session)
    kept = [request for request in known if request[1] or request[0] == "hooks"]
    for sentence in _sentences(prompt):
        for request, forbidden in _requests(sentence):
            kept = [old for old in kept if old[0] != request[0]] if forbidden else [*kept, request]
    if kept != known:
        store.save(_path(workspace, session), {"requests": kept[-KEPT:]})


def load(workspace: Workspace, session: str) -> list[Request]:
    try:
        return [(str(kind), list(map(int, about))) for kind, about in store.load(_path(workspace, session))["requests"]]
    except (LookupError, TypeError, ValueError):
        return []


def names_test(requests: list[Request], kinds: tuple[str, ...], test: TestRef) -> bool:
    """Whether a request names the test, its suite or its file in full, or is about nothing that these leave out."""
    file = test.path.rpartition("/")[2].partition(".")[0]
    titles = [set(_checksums(set(words.stems(title)) - FILLER)) for title in (file, *test.names)]
    whole = set().union(*titles)
    for about in (set(about) for kind, about in requests if kind in kinds and about):
        # A file's name stands for all its tests only where the request goes no further than the file.
        place = set(_checksums(set(words.stems(test.path))))
        if about <= whole | place or any(title and title <= about for title in titles[1:]):
            return True
    return False


def points_at_tests(requests: list[Request], kinds: tuple[str, ...]) -> bool:
    """ "Remove that test": the conversation says which."""
    return any(kind in kinds and not about for kind, about in requests)
