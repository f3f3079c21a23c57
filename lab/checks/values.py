"""What a text or a value is expected to be, and the judgement of it."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, JsonValue, model_validator

from lab.results.records import Check
from lab.terraform.address import follow
from lab.user_files.fields import Fields, Text, Texts, invalid

ABSENT = "absent"

# The same value, as it was after the step with this id.
EarlierValue = Callable[[str], Any]


def _compiles(pattern: str) -> str:
    try:
        re.compile(pattern)
    except re.error as error:
        raise invalid(f"this is no regular expression: {error}.") from None
    return pattern


class TextRules(Fields):
    contains: Texts | None = None
    """Every one of these is in it."""
    lacks: Texts | None = None
    """None of these is in it."""
    matches: Annotated[Text, AfterValidator(_compiles)] | None = None
    """This regular expression is found in it. ^ and $ match at each line."""

    def verdicts(self, text: str) -> Iterator[tuple[str, bool]]:
        for part in self.contains or ():
            yield f"contains {as_json(part)}", part in text
        for part in self.lacks or ():
            yield f"lacks {as_json(part)}", part not in text
        if self.matches:
            yield f"matches /{self.matches}/", bool(re.search(self.matches, text, re.MULTILINE))


class ValueRules(TextRules):
    """A bare value is short for `{equals: VALUE}`, and the word `absent` for `{absent: true}`."""

    equals: JsonValue = None
    """It is exactly this."""
    absent: bool | None = None
    """It is missing, null or empty."""
    same_as: Text | None = None
    """It is as it was after the step with this id."""
    differs_from: Text | None = None
    """It is there, and is not as it was after the step with this id."""

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if self.equals is None:
            self.require_any(*ValueRules.model_fields)
        return self

    @property
    def recalled(self) -> list[str]:
        return [step for step in (self.same_as, self.differs_from) if step]

    def as_text(self) -> Self:
        """For something that is always text, where `stdout: 1` means "1"."""
        is_text = self.equals is None or isinstance(self.equals, str)
        return self if is_text else self.model_copy(update={"equals": as_json(self.equals)})

    def judge(self, subject: str, value: Any, recall: EarlierValue | None = None) -> Check:
        verdicts = list(self._verdicts(value, recall or (lambda _: None)))
        return combine_rules(subject, verdicts, ABSENT if value is None else as_json(value))

    def _verdicts(self, value: Any, recall: EarlierValue) -> Iterator[tuple[str, bool]]:
        if self.equals is not None:
            same_kind = isinstance(value, bool) == isinstance(self.equals, bool)
            yield as_json(self.equals), same_kind and value == self.equals
        if self.absent is not None:
            yield ABSENT if self.absent else "present", (value in (None, "", [], {})) == self.absent
        for expected, passed in self.verdicts(value if isinstance(value, str) else as_json(value)):
            yield expected, passed and value is not None
        if self.same_as:
            earlier = recall(self.same_as)
            yield f'the same as at "{self.same_as}"', value is not None and value == earlier
        if self.differs_from:
            yield f'not as at "{self.differs_from}"', _differ(value, recall(self.differs_from))


def _differ(value: Any, earlier: Any) -> bool:
    # With nothing to compare, a misspelt name would pass.
    return value is not None and earlier is not None and value != earlier


def _expand(given: Any) -> Any:
    if isinstance(given, dict):
        return given
    return {"absent": True} if given in (ABSENT, None) else {"equals": given}


ExpectedValue = Annotated[
    ValueRules,
    BeforeValidator(
        _expand, json_schema_input_type=ValueRules | str | float | bool | list[Any] | None
    ),
]


def combine_rules(subject: str, verdicts: list[tuple[str, bool]], found: str) -> Check:
    """One check from several rules. What was seen is kept only where it explains a failure."""
    broken = [rule for rule, passed in verdicts if not passed]
    expected = " and ".join(broken or [rule for rule, _ in verdicts])
    return Check(
        subject=subject, expected=expected, found=found if broken else expected, passed=not broken
    )


def compare(subject: str, expected: object, found: object) -> Check:
    return Check(
        subject=subject, expected=str(expected), found=str(found), passed=expected == found
    )


def failed(subject: str, expected: str, found: str) -> Check:
    return Check(subject=subject, expected=expected, found=found, passed=False)


def as_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def judge_paths(
    subject: str, expected: Mapping[str, ValueRules], values: Any, earlier: EarlierValue
) -> Iterator[Check]:
    """Judge paths into nested values. `earlier` gives the whole of them after another step."""
    for path, rules in expected.items():
        try:
            value = follow(values, path)
        except LookupError as missing:
            yield failed(f"{subject} {path}", "a value to check", f'there is no "{missing}"')
        else:
            yield rules.judge(f"{subject} {path}", value, partial(_recall, earlier, path))


def _recall(earlier: EarlierValue, path: str, step_id: str) -> Any:
    with suppress(LookupError):
        return follow(earlier(step_id), path)
    return None
