"""The progress events that a running command sends to its listener."""

from collections.abc import Callable
from dataclasses import dataclass

from lab.results.records import EngineRecord, RunRecord, StepRecord
from lab.terraform.pins import Pin


@dataclass(frozen=True)
class Fetching:
    """Something is being downloaded or built for the cache."""

    subject: str
    detail: str = ""
    done: bool = False


@dataclass(frozen=True)
class StageProgress:
    """A stage of a long command has started or, if `result` is set, has finished."""

    subject: str
    result: str | None = None


@dataclass(frozen=True)
class Transferring:
    """The progress of a long transfer, in bytes."""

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
    engine: EngineRecord | None = None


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


Event = (
    Fetching | StageProgress | Transferring | RunStarted | StepStarted | StepFinished | RunFinished
)
Listener = Callable[[Event], None]
