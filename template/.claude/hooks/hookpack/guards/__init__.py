"""One module per guard, each with `ADVICE` and `check(action) -> list[Finding]`.

A guard never prints, exits or asks which client called.
"""
