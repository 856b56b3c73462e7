"""What a guard may know of the clients that are wired. For the type checker alone: `hook.clients` supplies it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Protocol

from hookpack.system.config import Config
from hookpack.system.workspace import Place

from . import Change, Command


class Client(Protocol):
    wiring: str
    files: tuple[str, ...]
    settings: tuple[str, ...]

    def is_settings(self, place: Place) -> bool: ...
    def was_declined(self, call_id: str, transcript: str) -> bool: ...
    def faults(self, change: Change) -> Iterable[str]: ...
    def switches(self, command: Command) -> list[str]: ...


class Clients(Protocol):
    DEFAULT: str

    def get(self, name: str) -> Client: ...
    def names(self, config: Config) -> list[str]: ...
    def chosen(self, config: Config) -> Sequence[Client]: ...
    def near(self, place: Place, config: Config) -> Sequence[Client]: ...
