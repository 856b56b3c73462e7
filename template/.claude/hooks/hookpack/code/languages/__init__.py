"""The registry of languages, each a module that is loaded when a file needs it. `base` says what one supplies.

No reader needs valid syntax, so a broken file, or one newer than this Python, is read like any other.
"""

from __future__ import annotations

from hookpack.system import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.code.syntax.tree import Source
    from hookpack.model import Change

    from .base import Language

SUFFIXES = {
    "python": "py",
    "javascript": "js jsx mjs cjs ts tsx mts cts",
    "go": "go",
    "rust": "rs",
    "java": "java",
    "powershell": "ps1 psm1",
    "csharp": "cs",
    "kotlin": "kt",
    "ruby": "rb",
    "php": "php",
    "swift": "swift",
    "cpp": "c cc cpp cxx h hh hpp hxx",
}
_NAMES = {suffix: name for name, suffixes in SUFFIXES.items() for suffix in suffixes.split()}


def name_of(rel: str) -> str:
    """The language of a file, or "" for one that the guards do not read."""
    _, dot, suffix = rel.rpartition(".")
    return _NAMES.get(suffix, "") if dot else ""


def named(name: str) -> Language:
    language: Language = load(f"code.languages.{name}").LANGUAGE
    return language


def of(rel: str) -> Language | None:
    return named(name) if (name := name_of(rel)) else None


def parse(name: str, text: str, **dialect: bool) -> Source:
    return named(name).parse(text, **dialect)


def read(rel: str, text: str) -> Source:
    language = named(name_of(rel))
    return language.parse(text, **language.dialect(rel))


def comments(rel: str, text: str) -> list[tuple[int, str]]:
    return read(rel, text).comments()


def code_less_tests(rel: str, text: str) -> str:
    """A source file's masked code, with its inline tests blanked."""
    source = read(rel, text)
    code = list(source.code)
    for tokens in named(name_of(rel)).inline_tests(source):
        code[tokens[0].start : tokens[-1].end] = " " * (tokens[-1].end - tokens[0].start)
    return "".join(code)


def shared(a: str, b: str, *, start: bool) -> int:
    """How many characters two texts share at the start, or at the end."""
    low, high = 0, min(len(a), len(b))
    while low < high:
        mid = (low + high + 1) // 2
        if a[low:mid] == b[low:mid] if start else a[-mid : len(a) - low] == b[-mid : len(b) - low]:
            low = mid
        else:
            high = mid - 1
    return low


def difference(old: Source, new: Source) -> tuple[int, int]:
    """The span of `new` outside which the two are alike."""
    pairs = ((old.text, new.text), (old.code, new.code))  # opening a comment changes more than its own text
    head = min(shared(a, b, start=True) for a, b in pairs)
    return head, len(new.text) - min(shared(a[head:], b[head:], start=False) for a, b in pairs)


def _read_both(change: Change) -> tuple[Source, Source]:
    rel, before, after = change.place.rel, change.before or "", change.after or ""
    language = named(name_of(rel))
    if change.source.rel != rel or not language.stateless:
        return read(change.source.rel, before), read(rel, after)
    old, head = language.lexer(before, **language.dialect(rel)), shared(before, after, start=True)
    new = old.run_with(after, head, shared(before[head:], after[head:], start=False))
    return language.source(old), language.source(new)


def sides(change: Change) -> tuple[Source, Source]:
    """The file before and after, each with its `window` on the statements that differ."""
    if change.parsed is None:
        old, new = _read_both(change)
        head, end = difference(old, new)
        tail = len(new.text) - end
        if change.source.rel != change.place.rel:
            head = tail = 0
        spans = [source.widen(head, len(source.text) - tail) for source in (old, new)]
        head = min(start for start, _ in spans)
        tail = min(len(source.text) - end for source, (_, end) in zip((old, new), spans))
        for source in (old, new):
            source.window = (head, len(source.text) - tail)
        change.parsed = (old, new)
    parsed: tuple[Source, Source] = change.parsed
    return parsed


def less_comments(change: Change) -> list[str]:
    """The statements that differ, before and after, without their comments or blank lines."""
    return [source.less_comments(*source.window) for source in sides(change)]
