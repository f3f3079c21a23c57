"""Recognises passwords and tokens that nobody has marked as sensitive."""

import re
from collections.abc import Iterable
from typing import Any

_WORDS = (
    r"pass(word|wd|phrase)|secret|token|credential|connection.?string|authorization"
    r"|(private|api|access|auth|account|master|license|signing).?key|(?<![a-z])(pass|pwd?|psk|dsn)"
)
# The name ends with the word, since secret_id and password_length are no secrets.
_NAME = re.compile(
    rf"({_WORDS})s?(.?(\d+|hash|value|string|data|base(64)?|b64|pem|key|wo))*$"
    r"|password(?!.?length)",
    re.IGNORECASE,
)
_IN_TEXT = re.compile(
    r"://[^/\s]*:\S*@|://[^/\s@]{16,}@|^[\w.-]+:[^\s/]+@(tcp\(|[\w.-]+/)"
    r"|PRIVATE KEY-|\bBearer \S"
    rf"|({_WORDS}|[?&]sig(nature)?)s?(_key)?\\?[\"']?(\s*=|:\s|(?<=[\"']):)|--({_WORDS}) \S",
    re.IGNORECASE,
)


def is_credential(path: Iterable[object], value: Any) -> bool:
    """Whether a value has a name like a password's, or has one inside, as a URL may."""
    if any(isinstance(step, str) and _NAME.search(step) for step in path):
        return value not in (None, "", [], {}) and not isinstance(value, bool)
    if isinstance(value, dict):
        # A list of variables or headers has each name beside its value.
        names = value.get("name"), value.get("key")
        is_named = "value" in value and is_credential(names, value["value"])
        return is_named or any(is_credential((k,), v) for k, v in value.items())
    if isinstance(value, list):
        return any(is_credential((), part) for part in value)
    return isinstance(value, str) and bool(_IN_TEXT.search(value))
