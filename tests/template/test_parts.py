"""The catalogue's `code` lists against the imports: nothing needed is left out, and nothing needless is rendered."""

import re
from collections import defaultdict

from tests.support.project import CATALOGUE
from tests.test_structure import PACKAGE, PATHS, imports, name_of

FOLDERS = {"guards": "guards", "extras": "hook", "tracks": "telemetry/tracks", "clients": "hook/clients"}


def owners():
    """The parts for which each optional module is rendered."""
    found = defaultdict(set)
    for kind, folder in FOLDERS.items():
        for part in CATALOGUE[kind]:
            own = [f"{folder}/{part['id']}{end}" for end in (".py", "/**/*.py", "_*.py")]
            for pattern in own + part.get("code", []):
                paths = [path for path in PACKAGE.glob(pattern) if path.suffix == ".py"]
                assert paths or pattern in own, f"{part['id']} lists {pattern}, which matches nothing"
                for path in paths:
                    found[name_of(path)].add(part["id"])
    return found


def loaded_by_name(name):
    """Any module of a folder, unless the catalogue says which."""
    folders = re.findall(r'load\(f"([\w.]+)\.\{', PATHS[name].read_text(encoding="utf-8"))
    free = {folder for folder in folders if folder.replace(".", "/") not in FOLDERS.values()}
    return [other for other in PATHS if other.rpartition(".")[0] in free]


def importers():
    found = defaultdict(set)
    for name in PATHS:
        for other in {*imports(name), *loaded_by_name(name), name.rpartition(".")[0]} & PATHS.keys() - {name}:
            found[other].add(name)
    return found


def test_a_module_is_rendered_with_each_that_imports_it():
    parts, users = owners(), importers()
    users = {name: users[name] - {"hook.run"} for name in parts}  # it imports a step only for the parts that take it
    stray = [(name, user) for name in parts for user in users[name] if not parts.get(user, {None}) <= parts[name]]
    assert stray == [], "mend the `code` lists in template/_meta/catalogue.yml"


def test_a_module_that_only_optional_parts_import_is_optional():
    parts = owners()
    needless = {
        name: sorted(set().union(*(parts[user] for user in users)))
        for name, users in importers().items()
        if name not in parts and users <= parts.keys()
    }
    assert needless == {}, "add each to its parts' `code` in template/_meta/catalogue.yml"
