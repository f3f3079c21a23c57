"""The result of an upgrade check."""

import re
from collections.abc import Collection, Iterable
from typing import Literal, get_args

from pydantic import JsonValue

from lab.results.records import Record
from lab.risk.causes.model import Cause
from lab.risk.model import Outcome, Risk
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
    """What the change does to data, apart from what the old versions would do too."""
    forced_by: tuple[str, ...] = ()
    """For a replacement: the paths of the values that force it, such as spec[0].selector."""
    caused_by: str | None = None
    """The address of a replaced resource, if this one changes only because it refers to that."""
    cause: Cause | None = None
    """Why the resource is destroyed."""
    pending_action: Action | None = None
    """What the old versions plan for this resource of the real state, if they plan a change."""
    action_in_copy: Action | None = None
    """What the copy gets instead, where the real state gets a replacement or a deletion."""

    @property
    def is_blocking(self) -> bool:
        return self.kind not in ("already", "fixed") and not self.accepted

    def only(self, attributes: Collection[str]) -> "Finding":
        """The part of this finding that is about these attributes."""
        others = set(self.because) - set(attributes)
        part = {
            "because": tuple(name for name in self.because if name not in others),
            "values": tuple(value for value in self.values if value.attribute not in others),
            "risks": tuple(
                r for r in self.risks if (r.attribute or "").split(".")[0] not in others
            ),
        }
        return self.model_copy(update=part)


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
    after_upgrade: Action | None = None
    """What the new versions plan for the resource."""


def worst_first(findings: Iterable[Finding]) -> list[Finding]:
    """Errors, then the worst loss of data, then other replacements and deletions, then the rest."""
    kinds, outcomes = get_args(FindingKind), get_args(Outcome)

    def rank(finding: Finding) -> tuple[object, ...]:
        # Most upgrades add attributes. That the lab does not know one is no sign of a loss.
        known = (risk for risk in finding.risks if risk.rule != "attribute-not-known")
        losses = (outcomes.index(risk.outcome) for risk in known if risk.stops_apply)
        return (
            finding.accepted,
            not finding.is_blocking,
            finding.kind != "error",
            min(losses, default=len(outcomes)),
            finding.action not in ("replace", "delete"),
            not any(risk.outcome == "weakened" for risk in finding.risks),
            finding.seen_in == ("copy",),
            kinds.index(finding.kind),
            # Instance 2 comes before instance 10.
            re.sub(r"\d+", lambda number: number[0].zfill(10), finding.address),
        )

    return sorted(findings, key=rank)


def in_order(adaptations: Iterable[Adaptation]) -> tuple[Adaptation, ...]:
    return tuple(sorted(adaptations, key=lambda each: (each.address, each.change)))
