"""The records of a finished run. Every report, including the JSON, is built from them."""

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


class ActionRecord(Record):
    """An invocation of one of Terraform's actions."""

    address: str
    resource: str | None
    """The resource that triggers the action. Null if an invoke step asked for it."""
    event: str | None
    """The event that triggers the action, such as after_create."""


class ProbedHost(Record):
    """What a probe step found on one host."""

    host: str
    container: str
    address: str
    files: dict[str, bool]
    """Whether each probed path existed."""


class StepOutcome(Record):
    """What a step did and what it found."""

    summary: str = ""
    checks: tuple[Check, ...] = ()
    diff: str = ""
    changes: tuple[ChangeRecord, ...] = ()
    actions: tuple[ActionRecord, ...] = ()
    """The actions in the step's plan. An apply that fails may not get to all of them."""
    hosts: tuple[ProbedHost, ...] = ()
    effect: Effect | None = None
    """The result of a playbook step. A Terraform step that fails as expected also has `failed`."""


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


class EngineRecord(Record):
    """The container engine that was used. The same code may plan differently on other engines."""

    name: str
    """Either Docker Engine or Podman."""
    version: str

    def __str__(self) -> str:
        return f"{self.name} {self.version}"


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
    """The provider versions that the run started with, by provider source."""
    engine: EngineRecord | None = None
    """Null if the run did not use Docker."""
    seconds: float
    steps: tuple[StepRecord, ...]
    folder: str
    """The folder that contains the run's logs."""
    kept: bool

    @property
    def status_word(self) -> str:
        """Return "stopped" if a signal stopped the run, and `status` otherwise.

        This word is only for display: the JSON gives a stopped run the status "error".
        """
        return "stopped" if self.exit_code > SIGNALLED else self.status
