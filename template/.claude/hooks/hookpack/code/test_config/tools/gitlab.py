"""GitLab CI."""

from __future__ import annotations

from collections.abc import Iterator

from hookpack.code.test_config.formats.document import Document, Entry

from . import Script, Tool

NOT_BY_ITSELF = ("never", "manual", "on_failure")


def _lineage(document: Document, job: str) -> list[str]:
    """A job and those that it extends, the one that wins first."""
    found = [job]
    for name in found:
        found += [parent for parent in document.items(name, "extends")[::-1] if parent not in found and len(found) < 20]
    return found


def _resolved(document: Document, *path: str) -> list[Entry]:
    """The entries below a path, with what each `!reference [job, key]` among them names."""
    return [
        found
        for entry in document.below(*path)
        for found in (len(entry.items) > 1 and document.below(*entry.items)) or [entry]
    ]


def _never(document: Document, *rules: str) -> bool:
    """Whether no rule that can be reached lets it start by itself."""
    found = [entry.path for entry in _resolved(document, *rules) if len(entry.path) == 3]
    for rule in found:
        if document.value(*rule, "when") not in NOT_BY_ITSELF:
            return False
        if not {"if", "changes", "exists"}.intersection(document.children(*rule)):
            break
    return bool(found)


def _job(document: Document, job: str) -> Iterator[Script]:
    lineage = _lineage(document, job)

    def at(key: str) -> tuple[str, str]:
        return next((name for name in lineage if document.below(name, key)), job), key

    if lines := [entry for entry in _resolved(document, *at("script")) if entry.value]:
        script = Script("job", lines[0], (job,), "\n".join([entry.value for entry in lines]), shell="-eo pipefail")
        script.tolerated = not {"true", "1"}.isdisjoint(document.items(*at("allow_failure")))
        script.environment = document.table("variables") | document.table(*at("variables"))
        if (
            document.value(*at("when")) in NOT_BY_ITSELF
            or _never(document, *at("rules"))
            or _never(document, "workflow", "rules")
        ):
            script.never = "no change starts its job"
        elif any(document.below(*at(key)) for key in ("rules", "only", "except")):
            script.condition = "its job's rules"
        yield script


def _scripts(document: Document, rel: str) -> Iterator[Script]:
    for job in dict.fromkeys(entry.path[0] for entry in document.entries):
        if not job.startswith("."):
            yield from _job(document, job)


TOOL = Tool(scripts=_scripts)
