"""Collects secrets, such as sensitive values and Vault's contents, and masks them in text.

Mask a value or a tool's output where it enters a report, and never the lab's own words. A secret
may be an ordinary word, and a gap in a known sentence would both garble it and give the word away.
"""

import re
import threading
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from lab.core.printed_forms import SHORT, printed_forms

MASK = "(sensitive)"

_ADDING = threading.Lock()
# A short secret must not continue a word. The end of an escape such as \n or %20 is no word.
_WHOLE_WORD_START = re.compile(r"(?<![A-Za-z0-9])|(?<=\\[nrt])|(?<=%[0-9A-F]{2})")
_WHOLE_WORD_END = re.compile(r"(?![A-Za-z0-9])")
_ORDINARY_WORD = re.compile(r"[A-Za-z][a-z]{,11}|.{,3}")
# The parts of a message that are values: quoted text, a path or an address, and an assignment.
_VALUE_IN_MESSAGE = r""""(?:[^"\\]|\\.)*"|(?<!\S)[^\s"/=]*[/=][^\s"]*"""

_Span = tuple[int, int]


@dataclass
class Secrets:
    # The printed forms of the secrets that a paused lesson may store beside Terraform's state.
    texts: frozenset[str] = field(default=frozenset(), repr=False)

    def __post_init__(self) -> None:
        self._transient: set[str] = set()
        self._made_up: set[str] = set()
        self._index: _Index | None = None

    @property
    def has_transient(self) -> bool:
        return bool(self._transient)

    def declare_made_up(self, values: Iterable[str]) -> None:
        """Never mask these. A longer secret that contains one of them is still masked whole."""
        with _ADDING:
            self._made_up |= _forms_of(values)
            self._transient -= self._made_up
            self.texts, self._index = self.texts - self._made_up, None

    def add(self, values: Iterable[Any]) -> None:
        forms = _forms_of(values) - self._made_up
        with _ADDING:
            if not forms <= self.texts:
                self.texts, self._index = self.texts | forms, None

    def add_transient(self, values: Iterable[Any]) -> None:
        """Add secrets that must never be written to disk, such as those that Vault protects."""
        forms = _forms_of(values) - self._made_up
        with _ADDING:
            if not forms <= self._transient:
                self._transient |= forms
                self._index = None

    def hide(self, text: str) -> str:
        """Mask the secrets in a value, or in what a tool printed."""
        return _masked(text, self._find(text))

    def hide_in_message(self, message: str, quotes: Iterable[str] = ()) -> str:
        """Mask the secrets in one of the lab's own sentences, which may quote values.

        A secret that could be one of the lab's words or counts is masked only inside a value: one
        of `quotes`, text in double quotes, a path, or an assignment. Others are masked anywhere.
        """
        if not (found := self._find(message)):
            return message
        is_value = bytearray(len(message))
        patterns = [rf"(?<!\w){re.escape(quote)}(?!\w)" for quote in filter(None, quotes)]
        for pattern in (_VALUE_IN_MESSAGE, *patterns):
            for value in re.finditer(pattern, message):
                is_value[value.start() : value.end()] = b"\1" * len(value[0])
        return _masked(
            message,
            [
                (start, end)
                for start, end in found
                if is_value[start] or not _ORDINARY_WORD.fullmatch(message, start, end)
            ],
        )

    def _find(self, text: str) -> list[_Span]:
        with _ADDING:
            if not (self.texts or self._transient):
                return []
            index = self._index = self._index or _Index([*self.texts, *self._transient])
        return index.find(text)


class _Index:
    """Finds all secrets in one pass over a text, by looking up the characters at each position.

    Any run of white space counts as one space, because tools indent, wrap and join lines.
    """

    def __init__(self, texts: Iterable[str]) -> None:
        # The mask is listed too, so that masking a text twice leaves the first masks whole.
        self._texts = {" ".join(text.split()) for text in (*texts, MASK)} - {""}
        self._lengths: dict[str, set[int]] = defaultdict(set)
        for text in self._texts:
            self._lengths[text[: SHORT + 1]].add(len(text))
        self._short_lengths = {len(text) for text in self._texts if len(text) <= SHORT}

    def find(self, text: str) -> list[_Span]:
        flat = re.sub(r"\s+", " ", text)
        if not (spans := [*self._long_spans(flat), *self._short_spans(flat)]):
            return []
        # The positions in `flat` from which it lags behind `text`, and by how much.
        positions, lags = [0], [0]
        for gap in re.finditer(r"\s{2,}", text):
            lags.append(lags[-1] + len(gap[0]) - 1)
            positions.append(gap.end() - lags[-1])

        def in_text(position: int) -> int:
            return position + lags[bisect_right(positions, position) - 1]

        return [(in_text(start), in_text(end - 1) + 1) for start, end in spans]

    def _long_spans(self, text: str) -> Iterator[_Span]:
        for start in range(len(text) - SHORT):
            for length in self._lengths.get(text[start : start + SHORT + 1], ()):
                if start + length <= len(text) and text[start : start + length] in self._texts:
                    yield start, start + length

    def _short_spans(self, text: str) -> Iterator[_Span]:
        for word in _WHOLE_WORD_START.finditer(text) if self._short_lengths else ():
            for length in self._short_lengths:
                start, end = word.start(), word.start() + length
                is_secret = end <= len(text) and text[start:end] in self._texts
                if is_secret and _WHOLE_WORD_END.match(text, end):
                    yield start, end


def _masked(text: str, spans: Iterable[_Span]) -> str:
    """Replace each span with the mask. Spans that overlap get one mask."""
    parts, done = [], 0
    for start, end in sorted(spans):
        if start >= done:
            parts += [text[done:start], MASK]
        done = max(done, end)
    return "".join([*parts, text[done:]])


def marked_values(value: Any, marks: Any) -> list[Any]:
    """Return the parts of `value` that `marks` flags as `true`.

    `marks` has the same shape as `value`. A plan's after_sensitive is an example.
    """
    if marks is True:
        return [value]
    if isinstance(marks, dict) and isinstance(value, dict):
        pairs = [(value.get(name), mark) for name, mark in marks.items() if mark]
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


def _forms_of(values: Iterable[Any]) -> set[str]:
    texts = {text for value in values for text in _leaves(value) if text.strip()}
    return {form for text in texts for form in printed_forms(text)}
