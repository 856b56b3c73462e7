"""A short way to the pack's own bytecode. Python's search for some fifty modules is a tenth of a call's time.

Whatever is missing, stale or torn is left to Python's own import, which also writes the bytecode.
"""

import marshal
import os
import sys

SUFFIX = f".{sys.implementation.cache_tag}.pyc"
PACKAGE = __name__.partition(".")[0] + "."
MAGIC = sys.modules["_frozen_importlib_external"].MAGIC_NUMBER  # `importlib` is slow to import
ModuleSpec = sys.modules["_frozen_importlib"].ModuleSpec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Finder:
    def find_spec(self, name: str, folders: "Any", target: object = None) -> "Any":
        if not name.startswith(PACKAGE):
            return None
        folder, stem = folders[0], name.rpartition(".")[2]
        if not os.access(f"{folder}/{stem}.py", os.F_OK):
            folder, stem = f"{folder}/{stem}", "__init__"
        try:
            source = os.stat(f"{folder}/{stem}.py")
            with open(f"{folder}/__pycache__/{stem}{SUFFIX}", "rb", buffering=0) as file:
                data = file.read()
            stamp = (int(source.st_mtime) + (source.st_size << 32)).to_bytes(8, "little")
            if not data.startswith(MAGIC + bytes(4) + stamp):
                return None
            spec = ModuleSpec(name, self, origin=f"{folder}/{stem}.py", loader_state=marshal.loads(data[16:]))
        except (OSError, EOFError, ValueError, TypeError, OverflowError):
            return None
        spec.submodule_search_locations = [folder] if stem == "__init__" else None
        return spec

    def create_module(self, spec: object) -> None:
        return None

    def exec_module(self, module: "Any") -> None:
        module.__file__ = module.__spec__.origin
        exec(module.__spec__.loader_state, module.__dict__)
