"""Why a resource is destroyed."""

from dataclasses import dataclass
from typing import Literal

CauseKind = Literal[
    "attribute", "renamed", "index-shift", "removed", "tainted", "requested", "trigger"
]


@dataclass(frozen=True, slots=True)
class Link:
    """One step on the way from a destroyed resource to the origin of its change."""

    address: str
    attribute: str | None = None
    """The path of the attribute that changes, such as settings.disk_size."""
    old: str | None = None
    new: str | None = None


@dataclass(frozen=True, slots=True)
class Cause:
    kind: CauseKind
    origin: str
    """The address where the chain starts. It is the resource's own if nothing else leads to it."""
    explanation: str
    """The whole chain, as one sentence."""
    chain: tuple[Link, ...] = ()
    """From the resource itself to the origin."""
    changed_by: Literal["code", "outside", "data-source"] | None = None
    """What changed the origin: the code or a variable, someone outside Terraform, or a look-up."""
