"""Directives in source that silence a linter, a type checker or a coverage count."""

from __future__ import annotations

import re
from bisect import bisect_left

from hookpack.code.syntax.occurrences import Occurrence
from hookpack.code.syntax.tree import Source

ADVICE = (
    "Fix what the tool reports. If it is wrong, silence the one rule on the one line, by its name.\n"
    "For a deliberate change, add a comment `checks-ok: <reason>` there."
)
EVERY_RULE = re.compile(
    r"(?i)(?:^|[\s,\"'({])(?:all|\*|warnings|lint|clippy::all|detekt[:.]all|ktlint|pmd|-W(?:all|everything))(?:$|[\s,\"')}])"
)
NAMES = r"(?P<names>.*?)(?:\s--.*?|\*/|$)"  # up to a reason, or the comment's end
WHOLE = 0.8  # a region that takes this much of a file is the file


class Directive:
    """`pattern` starts at the comment's sign, or at the code. Its group `names` holds the rules; none is all of them.

    `reach` is "file", "line", "head" (the file if no code comes before it, else a line), "margin" (the file if it
    starts its line, else a line), or "region": up to `closer`, or the end.
    """

    def __init__(self, reach: str, pattern: str, closer: str = "", *, coverage: bool = False) -> None:
        self.reach = reach
        self.pattern = pattern
        self.closer = closer
        self.coverage = coverage  # it is for a coverage count, and no linter


SLASHES = r"(?://|/\*)[*\s]{0,9}"
IN_PHP = r"(?://|/\*\*?|\*|#) {0,9}"  # also a line of a doc comment
DIRECTIVES = {
    "python": [
        Directive("file", r"(?i)# ?(?:ruff|flake8): ?noqa(?:: ?(?P<names>.*))?"),
        Directive("file", r"# ?(?:mypy: ?ignore[-_]errors(?! ?= ?False)|pylint: ?skip-file|pyre-ignore-all-errors$)"),
        Directive("file", r"# ?mypy: ?(?P<names>disable[-_]error[-_]code.*)"),
        Directive("file", r"# ?pyright: ?(?P<names>basic|report\w+ ?= ?(?:false|none))"),
        Directive("head", r"# ?type: ?ignore(?:\[(?P<names>.*?)\])?"),
        Directive("line", r"# ?pyright: ?ignore(?:\[(?P<names>.*?)\])?"),
        Directive("line", r"(?i)# ?noqa(?::? ?(?P<names>[a-z]+\d.*))?"),
        Directive("region", r"# ?pylint: ?disable ?=(?P<names>.*)", r"pylint: ?enable"),
    ],
    "javascript": [
        Directive("head", SLASHES + r"@(?:ts-nocheck|noflow)\b"),
        Directive("line", SLASHES + r"@ts-ignore\b"),
        Directive("line", SLASHES + r"(?:es|ox)lint-disable-(?:next-)?line" + NAMES),
        Directive("region", r"/\*\s{0,9}(?:es|ox)lint-disable(?!-)(?P<names>[^*]{0,999}?)(?:\s--|\*/)", "lint-enable"),
        Directive("region", r"// ?oxlint-disable(?!-)" + NAMES, "lint-enable"),
        Directive("region", SLASHES + r"tslint:disable(?!-):?" + NAMES, r"tslint:enable"),
        Directive("file", SLASHES + r"biome-ignore-all (?P<names>[\w/]+)"),
        Directive("file", SLASHES + r"deno-lint-ignore-file" + NAMES),
        Directive("file", SLASHES + r"(?:istanbul|c8|v8) ignore file", coverage=True),
        Directive("region", SLASHES + r"[cv]8 ignore start", r"ignore (?:stop|end)", coverage=True),
    ],
    "go": [
        Directive("head", r"// ?nolint\b(?::(?P<names>[\w, -]*))?"),
        Directive("file", r"//lint:file-ignore (?P<names>\S*)"),
    ],
    "rust": [
        Directive("margin", r"#!\[allow\((?P<names>[^()]{0,500})"),
        Directive("line", r"#\[allow\((?P<names>[^()]{0,500})"),
    ],
    "java": [
        Directive("margin", r"@SuppressWarnings\((?P<names>[^()]{0,500})"),
        Directive("region", SLASHES + r"CHECKSTYLE[:.]OFF:?" + NAMES, r"CHECKSTYLE[:.]ON"),
    ],
    "powershell": [Directive("margin", r"(?i)\[[\w.]{0,60}SuppressMessage\w*\(\s*['\"](?P<names>[\w*]*)")],
    "csharp": [
        Directive("region", r"#pragma warning disable(?P<names>[^/\n]*)", r"#pragma warning restore"),
        Directive("region", r"#(?P<names>nullable) disable", r"#nullable (?:enable|restore)"),
        Directive("region", r"// ?ReSharper disable (?!once)(?P<names>.*)", r"ReSharper (?:restore|enable)"),
    ],
    "kotlin": [
        Directive("file", r"@file:Suppress\((?P<names>[^()]{0,500})"),
        Directive("line", r"@Suppress\((?P<names>[^()]{0,500})"),
        Directive("region", SLASHES + r"ktlint-disable" + NAMES, r"ktlint-enable"),
    ],
    "ruby": [
        Directive("region", r"# ?(?:rubocop|standard): ?(?:disable|todo)" + NAMES, r"(?:rubocop|standard): ?enable"),
        Directive("head", r"# ?typed: ignore"),
    ],
    "php": [
        Directive("file", IN_PHP + r"(?:phpcs:ignoreFile|@codingStandardsIgnoreFile)"),
        Directive("region", IN_PHP + r"phpcs:disable" + NAMES, r"phpcs:enable"),
        Directive("line", IN_PHP + r"@phpstan-ignore-(?:next-)?line"),
        Directive("line", IN_PHP + r"@psalm-suppress (?P<names>\S*)"),
    ],
    "swift": [
        Directive("line", r"// ?swiftlint:disable:\w+" + NAMES),
        Directive("region", r"// ?swiftlint:disable " + NAMES, r"swiftlint:enable"),
    ],
    "cpp": [
        Directive("line", SLASHES + r"NOLINT(?:NEXTLINE)?\b(?:\((?P<names>.*?)\))?"),
        Directive("region", SLASHES + r"NOLINTBEGIN(?:\((?P<names>.*?)\))?", r"NOLINTEND"),
        Directive("file", r"# ?pragma (?:GCC|clang) system_header"),
        Directive("region", r"# ?pragma (?:GCC|clang) diagnostic ignored (?P<names>.*)", r"diagnostic pop"),
        Directive("region", r"# ?pragma warning ?\( ?push, ?0", r"warning ?\( ?pop"),
    ],
}


def _is_in_force(source: Source, at: int) -> bool:
    """It is neither in a string nor quoted in the middle of a comment."""
    start = max(0, at - 200)
    pairs = zip(source.text[start:at].rpartition("\n")[2][::-1], source.code[start:at][::-1])
    line_end = source.text.rfind("\n", start, at)
    is_text = source.code[at] == '"' or (line_end >= 0 and source.code[line_end] != "\n")
    return not is_text and not any(char in "#/*" and code == " " for char, code in pairs)


class Use:
    """One directive in a file."""

    def __init__(self, directive: Directive, source: Source, match: re.Match[str], closers: list[int]) -> None:
        names = (match.groupdict().get("names") or "").strip()
        self.for_coverage = directive.coverage
        self.silences_all = not names or bool(EVERY_RULE.search(names))
        self.is_file_wide = _is_file_wide(directive.reach, source, match.start(), closers)
        self._match = match

    def occurrence(self, rule: str, what: str) -> Occurrence:
        shown = " ".join(self._match[0].split())[:80]
        shown += ")" * (shown.count("(") - shown.count(")")) + "]" * (shown.count("[") - shown.count("]"))
        return Occurrence(rule, f"`{shown}` {what}", self._match.start(), self._match.span())


def _is_file_wide(reach: str, source: Source, at: int, closers: list[int]) -> bool:
    start = source.text.rfind("\n", max(0, at - 500), at) + 1
    if reach == "head":
        return at < 10_000 and not source.code[:at].strip()
    if reach != "region":
        return start == at if reach == "margin" else reach == "file"
    if closers and closers[-1] >= at:
        end = closers[bisect_left(closers, at)]
        return end - at > WHOLE * len(source.text) and source.text.count("\n", at, end) > 2
    # Left open within a block or after code, some tools end it with that.
    return start == at or (source.text[at] in "/*" and not source.code[start:at].strip())


def is_generated(text: str) -> bool:
    """Generators silence linters as a matter of course, and say so in many ways."""
    return bool(
        re.search(r"(?im)^\W+.{0,80}(?:auto\w{0,9}[- ]?generated|generated (?:by|from|file)|do not edit)", text[:1500])
    )


def find(language: str, source: Source) -> list[Use]:
    uses = []
    for directive in DIRECTIVES.get(language, []):
        closers = [match.start() for match in re.finditer(directive.closer, source.text)] if directive.closer else []
        matches = re.finditer(directive.pattern, source.text, re.MULTILINE)
        uses += [Use(directive, source, match, closers) for match in matches if _is_in_force(source, match.start())]
    return uses
