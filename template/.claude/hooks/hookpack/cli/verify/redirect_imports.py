"""The `sitecustomize` of each Python that the tests start. An editable install points at the project, not its copy."""

from __future__ import annotations

import os
import sys
from importlib import machinery, util

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def redirect(root: str, copy: str) -> None:
    def twin(path: str) -> str:
        real = os.path.realpath(path)
        if not (real + os.sep).startswith(root + os.sep) or "site-packages" in real:
            return path
        return copy + real[len(root) :] if os.path.exists(copy + real[len(root) :]) else path

    def redirected(find_spec: Any) -> Any:
        def find(name: str, *args: Any, **options: Any) -> Any:
            spec = find_spec(name, *args, **options)
            return util.spec_from_file_location(name, twin(spec.origin)) if spec and spec.origin else spec

        return find

    sys.path[:] = map(twin, sys.path)
    for finder in sys.meta_path:
        if "editable" in finder.__module__:
            finder.find_spec = redirected(finder.find_spec)  # type: ignore[method-assign]
    others = [folder for folder in sys.path if folder != os.path.dirname(__file__)]
    hidden = machinery.PathFinder.find_spec("sitecustomize", others)
    if hidden and hidden.loader:
        hidden.loader.exec_module(util.module_from_spec(hidden))
