"""What a run tells its reporter while it is under way."""

from collections.abc import Callable
from dataclasses import dataclass

from lab.results.records import RunRecord, StepRecord
from lab.terraform.pins import Pin


@dataclass(frozen=True)
class Fetching:
    """Something is on its way into the cache."""

    subject: str
    detail: str = ""
    done: bool = False


@dataclass(frozen=True)
class Working:
    """A stage of a longer command has begun or, with its result, ended."""

    subject: str
    result: str | None = None


@dataclass(frozen=True)
class Transferring:
    """How many bytes of a long read have arrived."""

    subject: str
    bytes_done: int
    # An estimate, if there is one.
    bytes_expected: int | None = None
    done: bool = False


@dataclass(frozen=True)
class RunStarted:
    run_id: str
    scenario: str
    title: str
    pins: tuple[Pin, ...]
    step_count: int


@dataclass(frozen=True)
class StepStarted:
    run_id: str
    number: int
    kind: str
    title: str | None


@dataclass(frozen=True)
class StepFinished:
    run_id: str
    step: StepRecord


@dataclass(frozen=True)
class RunFinished:
    run: RunRecord


Event = Fetching | Working | Transferring | RunStarted | StepStarted | StepFinished | RunFinished
Listener = Callable[[Event], None]
