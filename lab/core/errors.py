"""The ways in which a command can end early, each with its exit code."""

import difflib
import os
import signal
import traceback
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

OK = 0
FINDING = 1
BAD_INPUT = 2
COULD_NOT_TELL = 3
# A command that a signal stopped exits with this plus the signal's number.
SIGNALLED = 128


@dataclass(frozen=True)
class Location:
    file: Path
    line: int | None = None

    def __str__(self) -> str:
        return display_path(self.file) + (f":{self.line}" if self.line else "")


class LabError(Exception):
    exit_code = COULD_NOT_TELL

    def __init__(self, message: str, location: Location | None = None) -> None:
        super().__init__(f"{location}: {message}" if location else message)


class CheckFailed(LabError):
    """The real tools did something other than what was expected."""

    exit_code = FINDING


class InputError(LabError):
    """Something that the user wrote is wrong."""

    exit_code = BAD_INPUT


class Refused(InputError):
    """It would touch something that the run did not make."""


class ToolError(LabError):
    """A tool is missing or broke, so there is no verdict."""


class Unavailable(ToolError):
    """A place to download from did not answer, or does not have the thing."""


class Stopped(LabError):
    def __init__(self, signal_number: int) -> None:
        super().__init__(f"stopped by {signal.Signals(signal_number).name}")
        self.exit_code = SIGNALLED + signal_number


def as_lab_error(error: Exception) -> LabError:
    """Give any exception an exit code and a message fit for a user."""
    if isinstance(error, LabError):
        return error
    if isinstance(error, OSError):
        return ToolError(str(error))
    if os.environ.get("LAB_DEBUG"):
        return ToolError("".join(traceback.format_exception(error)))
    return ToolError(
        f"the lab crashed: {type(error).__name__}: {error}. "
        "Please report it; LAB_DEBUG=1 shows the traceback."
    )


def worst(exit_codes: Iterable[int]) -> int:
    """A signal goes first, then bad input, then no verdict, then a finding."""
    order = [OK, FINDING, COULD_NOT_TELL, BAD_INPUT]
    return max(exit_codes, key=lambda c: order.index(c) if c in order else c, default=OK)


def display_path(path: Path) -> str:
    """A path as the user would type it."""
    absolute = Path(os.path.abspath(path))
    return str(absolute.relative_to(os.getcwd()) if absolute.is_relative_to(os.getcwd()) else path)


def suggestion(word: str, known: Iterable[str]) -> str:
    """The sentence that follows "unknown ...": the nearest choice, or else the choices."""
    choices = list(dict.fromkeys(known))
    if nearest := difflib.get_close_matches(word, choices, n=1, cutoff=0.7):
        return f'Did you mean "{nearest[0]}"?'
    if not choices:
        return "There is none to choose from."
    return f"Choose from: {', '.join(choices[:16])}{', ...' if len(choices) > 16 else '.'}"
