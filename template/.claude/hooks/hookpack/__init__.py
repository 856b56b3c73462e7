"""Guards and local telemetry for coding agents. Rendered by Copier: change it with `copier update`.

This file is how the rest gets loaded, which is most of a call's cost. `importlib` itself is too slow to import.
"""

import marshal
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType
    from typing import Any

    Stamp = tuple[str, int, int]  # a source's path within the pack, its time and its size
    Entry = tuple[Stamp, int, int]  # with where its code starts, and how long that is

HOME = os.path.dirname(__file__)
EXTERNAL = sys.modules["_frozen_importlib_external"]
BUNDLE = f"{HOME}/__pycache__/__init__.{sys.implementation.cache_tag}.bundle"
UNREADABLE = (OSError, EOFError, ValueError, TypeError)


def tend_bytecode() -> None:
    """A full disk leaves a torn .pyc, which Python would go on loading."""
    loader = EXTERNAL.SourceFileLoader
    load, store = loader.get_code, loader.set_data

    def get_code(self: "Any", name: str) -> "Any":
        try:
            return load(self, name)
        except (EOFError, ValueError, TypeError, ImportError):
            store(self, EXTERNAL.cache_from_source(self.path), b"")  # which counts as none
            return self.source_to_code(self.get_data(self.path), self.path)

    def set_data(self: "Any", path: str, data: bytes, **mode: int) -> None:
        store(self, path, data, **mode)
        if path.startswith(HOME):  # it stays behind on a branch that lacks the pack's ignore rules
            for folder in (os.path.dirname(path), os.path.dirname(BUNDLE)):  # this file's came first
                store(self, os.path.join(folder, ".gitignore"), b"*\n")

    loader.get_code, loader.set_data = get_code, set_data


class Bundle:
    """The bytecode of every module that a hook has needed, in one file: the index's length, the index, the code.

    Python's own search, locks and records, and a file for each module, would be a seventh of a call's time.
    What is missing, stale or torn here comes from Python's loader, and is then added.
    """

    def __init__(self) -> None:
        self._index: dict[str, Entry] = {}
        self._added: dict[str, tuple[Stamp, bytes]] = {}
        self._file = None
        try:
            self._file = open(BUNDLE, "rb", buffering=0)  # noqa: SIM115
            magic, index = marshal.loads(self._file.read(int.from_bytes(self._file.read(3), "little")))
        except UNREADABLE:
            return
        self._index, self._start = index if magic == EXTERNAL.MAGIC_NUMBER else {}, self._file.tell()

    def install(self) -> None:
        """Every import of a module that is not loaded yet goes through this function of Python's."""
        bootstrap: Any = sys.modules["_frozen_importlib"]
        usual, prefix = bootstrap._find_and_load, f"{__name__}."

        def find_and_load(name: str, *args: object, **options: object) -> "Any":
            return (name.startswith(prefix) and self.load(name)) or usual(name, *args, **options)

        bootstrap._find_and_load = find_and_load

    def load(self, name: str) -> "ModuleType | None":
        """None if there is no such module."""
        package, _, stem = name.rpartition(".")
        if package not in sys.modules:
            __import__(package)
        if name in sys.modules:
            return sys.modules[name]
        found = self._kept(name) or self._compiled(name)
        if not found:
            return None
        module = sys.modules[name] = type(sys)(name)
        module.__package__, module.__file__ = package, HOME + found[0]
        if found[0].endswith("/__init__.py"):
            module.__package__, module.__path__ = name, [module.__file__.rpartition("/")[0]]
        try:
            exec(found[1], module.__dict__)
        except BaseException:
            del sys.modules[name]
            raise
        setattr(sys.modules[package], stem, module)
        return module

    def _read(self, at: int, length: int) -> bytes:
        assert self._file
        self._file.seek(self._start + at)
        return self._file.read(length)

    def _kept(self, name: str) -> "tuple[str, CodeType] | None":
        try:
            stamp, at, length = self._index[name]
            return (stamp[0], marshal.loads(self._read(at, length))) if stamp == _stamp(stamp[0]) else None
        except (KeyError, *UNREADABLE):
            return None

    def _compiled(self, name: str) -> "tuple[str, CodeType] | None":
        path = name.removeprefix(__name__).replace(".", "/")
        for rel in (f"{path}/__init__.py", f"{path}.py"):
            if os.path.isfile(HOME + rel):
                stamp, code = _stamp(rel), EXTERNAL.SourceFileLoader(name, HOME + rel).get_code(name)
                self._added[name] = stamp, marshal.dumps(code)
                return rel, code
        return None

    def save(self) -> None:
        """What a parallel hook adds may be lost, and is added again by the next call that needs it."""
        if not self._added or sys.dont_write_bytecode:
            return
        from contextlib import suppress

        draft = f"{BUNDLE}.{os.getpid()}"
        with suppress(OSError):  # on a full or read-only disk, calls are only slower
            data = self._packed()
            with open(draft, "wb") as file:
                file.write(data)
            os.replace(draft, BUNDLE)
        with suppress(OSError):
            os.remove(draft)

    def _packed(self) -> bytes:
        kept = {name: (stamp, self._read(at, length)) for name, (stamp, at, length) in self._index.items()}
        if self._file:
            self._file.close()  # or Windows would not replace it
        index, body = {}, bytearray()
        for name, (stamp, code) in {**kept, **self._added}.items():
            index[name] = stamp, len(body), len(code)
            body += code
        head = marshal.dumps((EXTERNAL.MAGIC_NUMBER, index))
        return len(head).to_bytes(3, "little") + head + body


def _stamp(rel: str) -> "Stamp":
    source = os.stat(HOME + rel)
    return rel, source.st_mtime_ns, source.st_size
