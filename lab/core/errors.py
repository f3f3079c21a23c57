"""Exit codes, the errors that end a command, and the wording that error messages share."""

import difflib
import errno
import os
import signal
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

OK = 0
FINDING = 1
BAD_INPUT = 2
NO_RESULT = 3
# When a signal stops a command, the exit code is this value plus the signal's number.
SIGNALLED = 128

# The temporary folders that messages call by another name. See `shown_as`.
_FOLDER_NAMES: dict[Path, str] = {}


@dataclass(frozen=True)
class Location:
    file: Path
    line: int | None = None

    def __str__(self) -> str:
        return display_path(self.file) + (f":{self.line}" if self.line else "")


class LabError(Exception):
    exit_code = NO_RESULT

    def __init__(self, message: str, location: Location | None = None) -> None:
        super().__init__(f"{location}: {message}" if location else message)


class CheckFailed(LabError):
    """Terraform, Ansible or Docker did not behave as a check expected."""

    exit_code = FINDING


class InputError(LabError):
    """A file or a command-line argument from the user is invalid."""

    exit_code = BAD_INPUT


class Refused(InputError):
    """The input is refused because it could affect something that the run did not create."""


class ToolError(LabError):
    """A tool is missing or failed, so the lab could not reach a result."""


class Unavailable(ToolError):
    """A download source did not respond, or does not have the requested file."""


class Stopped(LabError):
    def __init__(self, signal_number: int) -> None:
        super().__init__(f"stopped by {signal.Signals(signal_number).name}")
        self.exit_code = SIGNALLED + signal_number


def as_lab_error(error: Exception) -> LabError:
    """Convert any exception to a LabError, which has an exit code and a readable message."""
    if isinstance(error, LabError):
        return error
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        what = display_path(Path(error.filename)) if error.filename else "a file"
        return ToolError(f"cannot write {what}: {error.strerror}. Free some space and try again.")
    if isinstance(error, OSError):
        return ToolError(str(error))
    if os.environ.get("LAB_DEBUG"):
        return ToolError("".join(traceback.format_exception(error)))
    return ToolError(
        f"the lab crashed: {type(error).__name__}: {error}. "
        "Please report it; LAB_DEBUG=1 shows the traceback."
    )


def worst(exit_codes: Iterable[int]) -> int:
    """The most severe exit code: a signal, then bad input, then a tool error, then a finding."""
    order = [OK, FINDING, NO_RESULT, BAD_INPUT]
    return max(exit_codes, key=lambda c: order.index(c) if c in order else c, default=OK)


def display_path(path: Path) -> str:
    """Format a path for a message: relative if it is inside the current folder, else unchanged."""
    absolute = Path(os.path.abspath(path))
    for folder, prefix in sorted(_FOLDER_NAMES.items(), reverse=True):
        if absolute.is_relative_to(folder):
            return f"{prefix}{absolute.relative_to(folder)}"
    return str(absolute.relative_to(os.getcwd()) if absolute.is_relative_to(os.getcwd()) else path)


@contextmanager
def shown_as(folder: Path, prefix: str) -> Iterator[None]:
    """Meanwhile, messages write the paths in a temporary folder with this prefix in its place."""
    _FOLDER_NAMES[folder] = prefix
    try:
        yield
    finally:
        del _FOLDER_NAMES[folder]


def suggestion(word: str, known: Iterable[str]) -> str:
    """Build the hint for an "unknown ..." error: the closest match, or else a list of choices."""
    choices = list(dict.fromkeys(known))
    if nearest := difflib.get_close_matches(word, choices, n=1, cutoff=0.7):
        return f'Did you mean "{nearest[0]}"?'
    if not choices:
        return "There is nothing to choose from."
    return f"Choose from: {', '.join(choices[:16])}{', ...' if len(choices) > 16 else '.'}"
