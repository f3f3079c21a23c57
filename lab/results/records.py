"""What a run leaves behind: the source of every report, and of the JSON."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

from lab.core.errors import SIGNALLED
from lab.terraform.plan import Action, Order, Reason

Effect = Literal["unchanged", "changed", "failed", "unreachable"]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Check(Record):
    subject: str
    expected: str
    found: str
    passed: bool


class ChangeRecord(Record):
    address: str
    action: Action
    because: tuple[str, ...]
    reason: Reason | None
    order: Order | None


class ProbedHost(Record):
    """One host, as a probe found it."""

    host: str
    container: str
    address: str
    files: dict[str, bool]
    """Whether each probed path was there."""


class StepOutcome(Record):
    """What a step did and saw."""

    summary: str = ""
    checks: tuple[Check, ...] = ()
    diff: str = ""
    changes: tuple[ChangeRecord, ...] = ()
    hosts: tuple[ProbedHost, ...] = ()
    effect: Effect | None = None
    """How a playbook ended; and `failed` where Terraform failed as expected."""


class StepRecord(StepOutcome):
    number: int
    kind: str
    id: str | None
    title: str | None
    line: int | None
    status: Literal["passed", "failed", "error", "not-run"]
    seconds: float = 0
    log: str | None = None


class ToolRecord(Record):
    name: str
    version: str


class RunRecord(Record):
    id: str
    scenario: str
    title: str
    file: str
    status: Literal["passed", "failed", "error", "skipped"]
    exit_code: int
    message: str | None
    """Why the run did not pass."""
    tool: ToolRecord
    providers: dict[str, str]
    """The versions that the run started with, by source."""
    seconds: float
    steps: tuple[StepRecord, ...]
    folder: str
    """Where its logs are."""
    kept: bool

    @property
    def status_word(self) -> str:
        """For people. In JSON, a run that a signal stopped has the status "error"."""
        return "stopped" if self.exit_code > SIGNALLED else self.status
