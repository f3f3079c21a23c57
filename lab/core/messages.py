"""Keeps error messages readable: shortens long ones, and collects several into one."""

from collections.abc import Iterator
from contextlib import contextmanager

from lab.core.errors import InputError

_KEPT_AT_START, _KEPT_AT_END = 200, 500
_MAX_ERRORS = 20


def shortened(text: str) -> str:
    """Cut the middle of a long message, because the cause of a failure is usually at the end."""
    if len(text) <= _KEPT_AT_START + _KEPT_AT_END:
        return text
    return f"{text[:_KEPT_AT_START]} [...] {text[-_KEPT_AT_END:]}"


class InputErrors:
    """Collects the mistakes in a user's input, so that they can all be fixed in one go."""

    def __init__(self) -> None:
        self.found: list[InputError] = []

    @contextmanager
    def collecting(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.found.append(error)

    def raise_if_any(self) -> None:
        if self.found:
            raise self.as_one()

    def as_one(self) -> InputError:
        messages = list(dict.fromkeys(map(str, self.found)))
        if len(messages) > _MAX_ERRORS:
            messages[_MAX_ERRORS:] = [f"There are {len(messages) - _MAX_ERRORS} more errors."]
        return type(self.found[0])("\n".join(messages))
