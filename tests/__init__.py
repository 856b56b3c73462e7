"""Importing `tests.support` puts the pack under test on the path."""

import tests.support  # noqa: F401
