"""`doctor --upstream`: compares the pack with the template that it came from. No hash in the project is trusted."""

from __future__ import annotations

import json
import os
import re
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from hookpack.session.history.states import Files, State
from hookpack.system import git, globs, secrets, text
from hookpack.system.config import CONFIG, PACK, PROVENANCE
from hookpack.system.errors import PackError

Read = Callable[[str], "str | None"]  # a file of the project, by its relative name
Template = dict[str, str]  # the files under template/

CATALOGUE = "_meta/catalogue.yml"
SHORTHANDS = {"gh:": "https://github.com/", "gl:": "https://gitlab.com/", "git+": ""}
TAGS = ("[[" + "=", "[[" + "%", "[[" + "#")  # in pieces, since Jinja reads this file too


class Comparison(NamedTuple):
    same: list[str]
    differ: list[str]
    missing: list[str]
    extra: list[str]
    not_compared: list[str]  # only Copier can say what they should hold

    def faults(self) -> dict[str, list[str]]:
        return {kind: getattr(self, kind) for kind in ("differ", "missing", "extra") if getattr(self, kind)}

    def caveat(self) -> str:
        return f"Not compared, since they are rendered or merged: {', '.join(self.not_compared)}."


def parsed(source: str | None) -> dict[str, Any]:
    """A JSON object; an empty one for a file that is missing or broken."""
    try:
        value = json.loads(source or "")
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def recorded_source(read: Read, root: str) -> str:
    """Copier's `_src_path`, as git takes it."""
    answers = read(str(parsed(read(PROVENANCE)).get("answers_file", ".copier-answers.yml"))) or ""
    found = re.search(r"(?m)^_src_path: *(.+(?:\n +.+)*)", answers)
    if not found:
        raise PackError("no source is recorded. After an install from the package, run `hookpack doctor --upstream`.")
    source = re.sub(r"\n +", " ", found[1]).strip()
    source = {"'": source[1:-1].replace("''", "'"), '"': parsed(f'{{"": {source}}}').get("", "")}.get(source[0], source)
    for short, full in SHORTHANDS.items():
        source = full + source.removeprefix(short).lstrip("/") if source.startswith(short) else source
    local = os.path.join(root, os.path.expanduser(source))
    return local if os.path.exists(local) else source


def files_at(repository: str, commit: str, prefixes: tuple[str, ...]) -> dict[str, str]:
    with Files(repository) as files:
        blobs = files.differing(State(""), State(commit))
        return {rel: files.read(rel, file.committed) for rel, _, file in blobs if rel.startswith(prefixes)}


def fetch(source: str, provenance: dict[str, Any]) -> Template:
    """A clone has only what the source's branches and tags reach. A host may serve a fork's commit by its id."""
    commit, version = str(provenance.get("commit")), str(provenance.get("version"))
    with tempfile.TemporaryDirectory() as clone:
        try:
            git.run(clone, "clone", "--quiet", "--bare", "--no-local", "--", source, clone)
        except git.GitError as error:
            raise PackError(secrets.mask(f"the source {source} cannot be reached: {error}")) from None
        if not git.commit_of(clone, commit):
            raise PackError(secrets.mask(f"no branch or tag of {source} has the commit {commit}."))
        if git.commit_of(clone, version) != commit:
            raise PackError(secrets.mask(f"in {source}, the version {version} is not the commit {commit}."))
        return {rel.removeprefix("template/"): body for rel, body in files_at(clone, commit, ("template/",)).items()}


def _rendered(source: str, answers: dict[str, Any]) -> str | None:
    """None where that takes more than putting in an answer."""
    for name, value in answers.items():
        source = source.replace(f"{TAGS[0]} {name} | trim ]]", str(value).strip())
    return None if any(tag in source for tag in TAGS) else source


def _parts(catalogue: str) -> dict[str, str]:
    """Each part's entry as text, by its section and id."""
    sections = re.findall(r"(?m)^(\w+):\n((?: .*\n)+)", catalogue)
    entries = ((name, entry) for name, body in sections for entry in body.split("  - id: ")[1:])
    return {f"{name}/{entry.split()[0]}": entry for name, entry in entries}


def _is_optional(rel: str, parts: dict[str, str], chosen: set[str]) -> bool:
    """Whether some answers leave the file out: it is an unchosen part's, one that the catalogue lists, or ruff's."""
    if not rel.startswith(PACK):
        return not rel.startswith(".claude/")
    names = {name.partition("/")[2] for name in parts} - chosen
    listed = [word for entry in parts.values() for line in re.findall(r"code: .*", entry) for word in line.split()]
    patterns = [word.strip("[],") for word in listed] + [
        f"{name}{end}" for name in names for end in ("", ".py", "_*.py")
    ]
    return globs.any_match([*patterns, "ruff.toml"], rel.removeprefix(f"{PACK}/"))


def _holds(value: Any, answer: Any) -> bool:
    """The configuration trims an answer, and fills in a rule's defaults."""
    if isinstance(answer, list) and isinstance(value, list):
        filled = [{**got, **given} if isinstance(given, dict) else given.strip() for got, given in zip(value, answer)]
        return len(answer) == len(value) and value in (filled, answer)
    return bool(value == answer or value == str(answer).strip() or not (value or answer))


def _follows_answers(config: dict[str, Any], answers: dict[str, Any], parts: dict[str, str]) -> bool:
    """Whether config.json has the recorded answers, and each guard that they leave on, with its events."""
    wanted = {}
    for name, entry in parts.items():
        kind, _, guard = name.partition("/")
        needed = all(answers.get(answer) for answer in re.findall(r"(?m)^ +needs: (\w+)", entry))
        if kind == "guards" and needed and guard not in answers.get("guards_off", ()):
            wanted[guard] = re.findall(r"[\w-]+", entry.partition("events: ")[2].partition("\n")[0].rpartition("[")[2])
    if {guard["id"]: guard["events"] for guard in config.get("guards", ())} != wanted:
        return False
    return all(_holds(config[key], answers[key]) for key in (answers.keys() & config) - {"guards_off"})


def _verdict(rel: str, expected: str | None, found: str | None, *, optional: bool) -> str:
    if found is None:
        return "" if optional else "missing"
    if found == expected:
        return "same"
    is_shared = rel.rpartition("/")[2].startswith(".") and not rel.startswith(PACK)  # the project may have its own
    return "not_compared" if expected is None or is_shared else "differ"


def compare(template: Template, read: Read, present: Iterable[str]) -> Comparison:
    """`present` are the files in the pack's own folder."""
    provenance, config, parts = parsed(read(PROVENANCE)), parsed(read(CONFIG)), _parts(template.get(CATALOGUE, ""))
    answers, listed = dict(provenance.get("answers", {})), set(provenance.get("files", ()))
    chosen = {part["id"] for kind in ("guards", "tracks", "extras") for part in config.get(kind, ())}
    expected = {
        name.removesuffix(".jinja"): _rendered(source, answers) for name, source in template.items() if name[0] == "."
    }
    verdicts = dict.fromkeys(listed.union(present) - set(expected), "extra")
    for rel, body in expected.items():
        optional = rel not in listed and _is_optional(rel, parts, chosen.union(config.get("extra_clients", ())))
        verdicts[rel] = _verdict(rel, body, read(rel), optional=optional)
    if verdicts.get(CONFIG) == "not_compared" and not _follows_answers(config, answers, parts):
        verdicts[CONFIG] = "differ"
    return Comparison(*(sorted(rel for rel in verdicts if verdicts[rel] == kind) for kind in Comparison._fields))


def _on_disk(root: str) -> list[str]:
    """Bytecode is left out, unless it is committed."""
    paths = [path for path in Path(root, PACK).rglob("*") if path.is_symlink() or path.is_file()]
    names = [path.relative_to(root).as_posix() for path in paths]
    tracked = git.ask(root, "ls-files", "-z", "--", PACK).split("\0")
    return [rel for rel in names if "/__pycache__/" not in rel or rel in tracked]


def run(root: str, *, as_json: bool, bundled: tuple[str, Template] | None = None) -> int:
    """`bundled` is the package's own template, with a name for it."""

    def read(rel: str) -> str | None:
        return text.read(os.path.join(root, rel))

    provenance = parsed(read(PROVENANCE))
    if not provenance:
        raise PackError(f"{PROVENANCE} is missing or broken, so the pack's version is unknown.")
    if bundled:
        name, template = bundled
    else:
        source = recorded_source(read, root)
        name, template = secrets.mask(f"{source} at {provenance.get('version')}"), fetch(source, provenance)
    try:
        found = compare(template, read, _on_disk(root))
    except (LookupError, TypeError, ValueError):
        raise PackError(f"{PROVENANCE} or {CONFIG} is malformed. Run `.claude/hookpack doctor`.") from None
    faults = found.faults()
    if as_json:
        print(json.dumps({"ok": not faults, "source": name, **found._asdict(), "same": len(found.same)}, indent=2))
        return int(bool(faults))
    lines = [f"{'differs' if kind == 'differ' else kind}: {rel}" for kind, rels in faults.items() for rel in rels]
    verdict = f"The pack {'does not match' if faults else 'matches'} {name}: {len(found.same)} files are the same."
    print("\n".join(map(text.printable, [*lines, found.caveat(), verdict])))
    return int(bool(faults))
