"""Masks credentials in text that is about to be stored.

A secret always gets the same mask, and a mask is left alone. So to compare fresh text with stored text, mask it.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# How issuers begin their keys, and the names under which other secrets are assigned.
PREFIXES = (
    *("sk-", "sk_live_", "sk_test_", "rk_live_", "whsec_", "ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"),
    *("glpat-", "xoxb-", "xoxp-", "xapp-", "AKIA", "ASIA", "AIza", "ya29.", "npm_", "pypi-", "hf_", "eyJ"),
)
NAMES = ("password", "passwd", "secret", "token", "apikey", "api_key", "api-key", "access_key", "private_key")
SCHEMES = ("bearer ", "authorization: basic ")
# Without quotes, a digit tells a secret from a word, such as the rest of a test's name.
_VALUE = r"((?!masked-)(?=[^\s\"']{0,99}\d)(?=\d{0,99}[A-Za-z])[\w+/][\w+/=.~!@#%^*-]{5,})"
_ASSIGNED = rf"(?i:(?:{'|'.join(NAMES)})(?:_key)?)[\"']? ?[=:] ?"
_NOT_WORDS = r"(?=[\w-]{0,99}?(?:[A-Z]|\d\d|[a-z0-9]{16}))"
# Each alternative has one group: the secret.
PATTERN = "|".join(
    (
        r"(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:[^-]{0,8000}-----END [A-Z ]+-----|(?:\s*[\w+/=]{20,})*))",
        rf"(?<![A-Za-z0-9])((?:{'|'.join(PREFIXES)}){_NOT_WORDS}[\w-]{{16,}}(?:\.[\w-]{{16,}})*)",
        r"://[^\s/:@]{0,99}:((?!masked-)[^\s/@]+)@",
        rf"{_ASSIGNED}[\"']((?!masked-)[^\s\"'\\]{{4,}})",
        rf"(?:{_ASSIGNED}|(?i:{'|'.join(SCHEMES)})){_VALUE}",
    )
)


def _may_hold(text: str) -> bool:
    """Most text does not, and is spared the import of `re`."""
    lower = text.lower()
    signs = (*NAMES, *SCHEMES, "private key", "://")
    return any(prefix in text for prefix in PREFIXES) or any(sign in lower for sign in signs)


def spans(text: str) -> list[tuple[int, int]]:
    if not _may_hold(text):
        return []
    import re

    return [match.span(match.lastindex or 0) for match in re.finditer(PATTERN, text)]


def mask(text: str) -> str:
    pieces, done = [], 0
    for start, end in spans(text):
        import zlib

        # Enough to tell two secrets apart, and too little to confirm a guess.
        digest = zlib.crc32(text[start:end].encode("utf-8", "replace")) % 2**16
        pieces.append(f"{text[done:start]}masked-{digest:04x}")
        done = end
    return "".join(pieces) + text[done:]


def mask_all(value: Any) -> Any:
    """Each string within a JSON value, keys too."""
    if isinstance(value, dict):
        return {mask_all(key): mask_all(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [mask_all(item) for item in value]
    return mask(value) if isinstance(value, str) else value
