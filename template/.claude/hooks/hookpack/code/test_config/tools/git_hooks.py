"""The settings of hook managers: pre-commit, lefthook, and husky's in package.json."""

from __future__ import annotations

from collections.abc import Iterator

from hookpack.code.test_config.formats.document import Document, Entry

from . import Program, Script, Tool


def _pre_commit(document: Document, entry: Entry) -> Script:
    hook = entry.path[:-1]
    words = [document.value(*hook, "entry") or entry.value.removesuffix("-check").replace("-format", " format")]
    words += map(repr, document.items(*hook, "args"))
    words += [f"--exclude={part!r}" for part in document.value(*hook, "exclude").replace(" ", "").split("|") if part]
    script = Script("hook", entry, (entry.value,), " ".join(words))
    if (document.items(*hook, "stages") or document.items("default_stages")) == ["manual"]:
        script.never = "it runs only on request"
    return script


def _scripts(document: Document, rel: str) -> Iterator[Script]:
    for entry in document.entries:
        if entry.names == ("repos", "hooks", "id"):
            yield _pre_commit(document, entry)
        elif entry.key == "run" and "lefthook" in rel:
            script = Script("hook", entry, entry.names[:-1])
            if "true" in entry.inherited("skip"):
                script.never = "`skip` is set"
            yield script
        elif entry.path[:1] in (("husky",), ("simple-git-hooks",)):
            yield Script("hook", entry, entry.names)


TOOL = Tool(
    programs={"pre-commit lint-staged": Program("lint", "", idle="install autoupdate install-hooks")}, scripts=_scripts
)
