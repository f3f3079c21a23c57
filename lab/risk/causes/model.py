"""Why a resource is destroyed."""

from dataclasses import dataclass
from typing import Literal

CauseKind = Literal[
    "attribute", "renamed", "index-shift", "removed", "tainted", "requested", "trigger"
]
ChangedBy = Literal["code", "outside", "data-source"]
Detail = Literal[
    # A renamed object has another name, module, kind of key (count or for_each), or key. Or
    # it has several equal candidates, or has swapped its address with another object.
    "name",
    "module",
    "repetition",
    "key",
    "ambiguous",
    "swap",
    # A removed one has lost its block, module, index, key or kind of key, or it is deposed.
    "block",
    "index",
    "deposed",
]


@dataclass(frozen=True, slots=True)
class Link:
    """One step on the way from a destroyed resource to the origin of its change."""

    address: str
    attribute: str | None = None
    """The path of the attribute that changes, such as settings.disk_size."""
    old: str | None = None
    new: str | None = None
    """Both values are for display: they are quoted, masked and shortened."""
    path: tuple[str | int, ...] = ()
    """The attribute's path in the plan's values, such as ("settings", 0, "disk_size")."""


@dataclass(frozen=True, slots=True)
class Cause:
    kind: CauseKind
    origin: str
    """The address where the chain starts. It is the resource's own if nothing else leads to it."""
    explanation: str
    """The whole chain, as one sentence."""
    chain: tuple[Link, ...] = ()
    """From the resource itself to the origin."""
    changed_by: ChangedBy | None = None
    """What changed the origin: the code or a variable, someone outside Terraform, or a look-up."""
    detail: Detail | None = None
    """Which part of its address a renamed or a removed object has lost."""
    variable: str | None = None
    """The root module's variable that has the origin's new value, such as var.size."""
    others: tuple["Cause", ...] = ()
    """Further chains, each of which is enough to destroy the resource."""
    needs_code: bool = False
    """True if the chain stops at something that only the configuration's files can show."""
