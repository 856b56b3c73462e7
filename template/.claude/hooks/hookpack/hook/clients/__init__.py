"""The registry of clients. Each has a module of its name, the only code that knows its payloads, replies and files.

A client that was not chosen is not rendered, and a call imports only the modules that it needs.
"""

from __future__ import annotations

from hookpack.system import load
from hookpack.system.errors import PackError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.system.config import Config
    from hookpack.system.workspace import Place

    from .record import Client

DEFAULT = "claude"  # always wired


def get(name: str) -> Client:
    client: Client = load(f"hook.clients.{name}").CLIENT
    return client


def names(config: Config) -> list[str]:
    """Of the clients that are wired. Each is also the name of the client's program."""
    return [DEFAULT, *config.extra_clients]


def chosen(config: Config) -> list[Client]:
    return [get(name) for name in names(config)]


def find(name: str, config: Config) -> Client:
    if name not in names(config):
        raise PackError(f"{name} is not among extra_clients. Add it with `copier update`.")
    return get(name)


def near(place: Place, config: Config) -> list[Client]:
    """The clients of which `place` could be a file or a folder: they keep theirs hidden, or outside the project."""
    return chosen(config) if place.rel[:1] in ("", ".") or place.alias.startswith(".") else []
