"""Collects the values that Terraform marks as sensitive, and masks them in text."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

MASK = "(sensitive)"

# Shorter secrets are not masked: hiding every "1" or "no" would only garble the text.
_MIN_LENGTH = 4


@dataclass
class Secrets:
    texts: frozenset[str] = field(default=frozenset(), repr=False)

    def add(self, values: Iterable[Any]) -> None:
        found = {
            form for value in values for text in _leaves(value) for form in _printed_forms(text)
        }
        self.texts |= {text for text in found if len(text) >= _MIN_LENGTH}

    def hide(self, text: str) -> str:
        for secret in sorted(self.texts, key=len, reverse=True):
            text = text.replace(secret, MASK)
        return text


def marked_values(value: Any, marks: Any) -> list[Any]:
    """Return the parts of `value` that `marks` flags as `true`.

    `marks` has the same shape as `value`. A plan's after_sensitive is an example.
    """
    if marks is True:
        return [value]
    if isinstance(marks, dict) and isinstance(value, dict):
        pairs = [(value.get(name), mark) for name, mark in marks.items()]
    elif isinstance(marks, list) and isinstance(value, list):
        pairs = list(zip(value, marks, strict=False))
    else:
        return []
    return [found for part, mark in pairs for found in marked_values(part, mark)]


def _leaves(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _leaves(part)
    elif value is not None and not isinstance(value, bool):
        yield str(value)


def _printed_forms(text: str) -> Iterator[str]:
    """The forms in which a tool may print a secret: whole or line by line, raw or JSON-escaped."""
    for part in (text, *map(str.strip, text.splitlines())):
        yield part
        yield json.dumps(part)[1:-1]
        yield json.dumps(part, ensure_ascii=False)[1:-1]
