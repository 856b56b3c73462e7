"""Masks, bracket trees, control flow and bindings. Nothing here knows a language by name."""
