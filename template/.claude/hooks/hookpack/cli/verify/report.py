"""`verify`'s answers in words, for a terminal or as Markdown."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from hookpack.cli import markdown
from hookpack.cli.check_formats import counted
from hookpack.system import text

Quote = Callable[[str], str]
Answer = tuple[str, list[str]]  # in a sentence, and the tests or faults behind it

RESULTS = {  # the worst first
    "passes": "does not fail without the change",
    "unknown": "has no result in the output",
    "does not load": "does not load or build without the change",
    "fails": "fails without the change",
}


def _not_loaded(answer: dict[str, Any], quote: Quote) -> list[str]:
    return [f"{quote(path)}: no test loads it from the copy" for path in answer["not_loaded"]]


def _masked(failure: dict[str, Any], quote: Quote) -> str:
    changes = [f"expected {quote(each['old'])}, now {quote(each['new'])}" for each in failure["expectations"]]
    fate = "fails, and is removed" if failure["removed"] else "fails" if failure["loads"] else "does not load or build"
    more = [f"and {len(changes) - 1} more"] if changes[1:] else []
    return "; ".join([f"{quote(failure['test'])} {fate}", *changes[:1], *more])


def _old_tests(answer: dict[str, Any], quote: Quote) -> Answer:
    return "Yes." if answer["pass"] else "No.", [_masked(failure, quote) for failure in answer["failed"]]


def _old_code(answer: dict[str, Any] | None, quote: Quote) -> Answer:
    if not answer:
        return "No code changed.", []
    tests = sorted(answer["tests"], key=lambda test: list(RESULTS).index(test["result"]))
    items = [f"{quote(test['test'])} ({test['change']}) {RESULTS[test['result']]}" for test in tests]
    if answer["pass"]:
        verdict = "No: every test passes" if answer["tests_changed"] else "No test changed, and all pass"
        return f"{verdict} on the base's code too.", items + _not_loaded(answer, quote)
    if {"fails", "does not load"}.isdisjoint(test["result"] for test in tests):
        items += [f"{quote(test)} {RESULTS['fails']}" for test in answer["failed"]]
    if not answer["failed"]:
        return "The command fails or hangs on the base's code, and names no test.", items
    if passes_without(answer):
        return "Not all of them.", items
    return "Yes." if answer["loads"] else "Only to load or build, which proves little. Try --mutate.", items


def _mutation(answer: dict[str, Any], quote: Quote) -> Answer:
    items = [
        f"{quote('{path}:{line}'.format(**fault))}: {quote(fault['old'])} "
        + (f"as {quote(fault['new'])}" if fault["new"].strip(";") not in ("", "pass") else "dropped")
        for fault in answer["unnoticed"]
    ]
    tried, items = answer["noticed"] + len(items), items + _not_loaded(answer, quote)
    verdict = "Not always: " if items else "Yes: " if tried else "Unknown: "
    left = f" {answer['untried']} more did not fit the budget." if answer["untried"] else ""
    return f"{verdict}they noticed {answer['noticed']} of {counted(tried, 'fault')}.{left}", items


def passes_without(old_code: dict[str, Any]) -> bool:
    """Whether an added test passes on the base's code, or all the changed ones do."""
    added = [test["result"] for test in old_code["tests"] if test["change"] == "added"]
    return "passes" in added or (old_code["pass"] and old_code["tests_changed"])


QUESTIONS = {
    "old_tests": ("Does the new code pass the old tests?", _old_tests),
    "old_code": ("Do the new tests need the new code?", _old_code),
    "mutation": ("Would the tests notice if the change were wrong?", _mutation),
}


def _answers(data: dict[str, Any], quote: Quote) -> list[tuple[str, str, list[str]]]:
    if "failing" in data:
        return [("Do today's tests pass?", "No.", [f"{quote(test)} fails" for test in data["failing"]])]
    return [(question, *answer(data[key], quote)) for key, (question, answer) in QUESTIONS.items() if key in data]


def as_text(data: dict[str, Any]) -> str:
    lines = []
    for question, answer, items in _answers(data, lambda words: f"`{words}`"):
        lines += [f"{question} {answer}", *(f"  {item}" for item in items)]
    return "\n".join(map(text.printable, [*lines, *data["notes"], data["message"]]))


def as_markdown(data: dict[str, Any]) -> str:
    sections = [(f"**{question}** {answer}", items) for question, answer, items in _answers(data, markdown.code)]
    return markdown.page(data["message"], sections + [(markdown.prose(note), []) for note in data["notes"]])
