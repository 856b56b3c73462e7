"""Settings files, flattened to keys with their lines. Each format is a module that is loaded when a file needs it."""

from __future__ import annotations

from hookpack.system import load

from .document import Document


def read(form: str, text: str) -> Document:
    """`form` is a module's name, and for code also the language that can read it: "calls:python"."""
    module, _, language = form.partition(":")
    document = Document(text, language)
    load(f"code.test_config.formats.{module}").read(document)
    return document
