"""Translates the texts of checks into Japanese, for display only.

Checks are recorded in English, as the JSON has them. Each text is matched against the patterns in
check_texts.toml. What matches no pattern is a tool's output or a user's value, and stays as it is.
"""

import re
import tomllib
from functools import cache
from pathlib import Path

PATTERNS_FILE = Path(__file__).with_name("check_texts.toml")

_PLACEHOLDERS = {
    "number": r"-?\d+",
    "word": r"\S+",
    "words": r"[^\s,]+(?:, [^\s,]+)*",
    "json": r'"(?:[^"\\]|\\.)*"|\[.*\]|\{.*\}|-?[\d.]+|true|false',
    "any": r".*?",
    "subject": r".*",
    "result": r".*",
}
_SEPARATORS = {" and ": "、", ", ": "、", "; ": "、"}


def subject(english: str) -> str:
    return _by_pattern("subject", english) or english


def result(english: str) -> str:
    """Translate what a check expected or found, or the description of a planned change."""
    return _as_list(english) or english


def failure(message: str) -> str:
    """Translate the message of a step whose checks failed."""
    return "\n".join(_by_pattern("failure", line) or line for line in message.split("\n"))


def forecast_line(line: str) -> str:
    words = line.lstrip()
    return line.removesuffix(words) + (_by_pattern("forecast", words) or result(words))


@cache
def _as_list(english: str) -> str | None:
    """Translate a text that may join several. Return None unless every part is known."""
    for separator in re.finditer("|".join(_SEPARATORS), english):
        first = _by_pattern("result", english[: separator.start()])
        if first and (rest := _as_list(english[separator.end() :])):
            return first + _SEPARATORS[separator[0]] + rest
    return _by_pattern("result", english)


def _by_pattern(table: str, english: str) -> str | None:
    for pattern, kinds, japanese in _patterns()[table]:
        if match := pattern.fullmatch(english):
            return japanese.format(*map(_filled, kinds, match.groups()))
    return None


def _filled(kind: str, value: str) -> str:
    return subject(value) if kind == "subject" else result(value) if kind == "result" else value


@cache
def _patterns() -> dict[str, list[tuple[re.Pattern[str], list[str], str]]]:
    tables = tomllib.loads(PATTERNS_FILE.read_text("utf-8"))
    return {
        name: [(*_compiled(english), japanese) for english, japanese in table.items()]
        for name, table in tables.items()
    }


def _compiled(english: str) -> tuple[re.Pattern[str], list[str]]:
    """The regular expression for a pattern, and the kinds of its placeholders."""
    parts = re.split(r"{(\w+)}", english)
    regex = "".join(
        f"({_PLACEHOLDERS[part]})" if position % 2 else re.escape(part)
        for position, part in enumerate(parts)
    )
    return re.compile(regex, re.DOTALL), parts[1::2]
