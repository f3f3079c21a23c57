"""The result of an upgrade check."""

from collections.abc import Iterable, Sequence
from typing import Literal, get_args

from pydantic import JsonValue

from lab.results.records import Record
from lab.risk.model import Risk
from lab.terraform.plan import Action

# Worst first.
FindingKind = Literal["error", "perpetual", "on-upgrade", "already", "fixed"]
# The check of the real state, and the check of an applied copy.
Half = Literal["state", "copy"]


class Difference(Record):
    attribute: str
    old: JsonValue
    """The value in the state."""
    new: JsonValue
    """The planned value."""


class Finding(Record):
    address: str
    action: Action | None
    """The planned action, or null if the finding is an error."""
    because: tuple[str, ...] = ()
    kind: FindingKind
    values: tuple[Difference, ...] = ()
    only_when_created: bool = False
    """True if the change affects only a resource that the new version created from scratch."""
    first_apply: Action | None = None
    """For a `fixed` finding, what the first apply after the upgrade does to the resource."""
    accepted: bool = False
    why: str | None = None
    """The reason that lab-accepted.yml gives for accepting the finding."""
    message: str | None = None
    log: str | None = None
    location: str | None = None
    """For an error: the file and the line, as FILE:LINE."""
    seen_in: tuple[Half, ...] = ()
    """The halves of the check that found this."""
    type: str | None = None
    risks: tuple[Risk, ...] = ()
    """What the change does to data."""

    @property
    def is_blocking(self) -> bool:
        return self.kind not in ("already", "fixed") and not self.accepted


class Adaptation(Record):
    """Something that the copy of the configuration left out or redirected, and so did not test."""

    address: str
    change: str


class NotTested(Record):
    """A resource that one half of the check could not judge."""

    address: str
    half: Half
    reason: str


class ToolMessage(Record):
    """An error or a warning from Terraform or a provider."""

    address: str
    location: str | None = None
    """The file and the line, as FILE:LINE."""
    message: str


class PendingChange(Record):
    """A change that the old versions plan too, and that is therefore not a finding."""

    address: str
    action: Action
    because: tuple[str, ...] = ()


def worst_first(findings: Iterable[Finding]) -> list[Finding]:
    order: Sequence[str] = get_args(FindingKind)
    return sorted(findings, key=lambda f: (f.accepted, order.index(f.kind), f.address))


def in_order(adaptations: Iterable[Adaptation]) -> tuple[Adaptation, ...]:
    return tuple(sorted(adaptations, key=lambda each: (each.address, each.change)))
