"""The result of a forecast: what happens to each path of each resource."""

import base64
import sys
from dataclasses import dataclass
from typing import Literal

from lab.core.filesystem import Entry
from lab.results.records import Record
from lab.risk.causes.model import Cause
from lab.risk.model import SUMMARY_RULES, DiskFate, Risk, Store
from lab.terraform.plan import Action, Reason

# Worst first.
Fate = Literal["lost", "differs", "unknown", "restored", "kept", "noise"]
AT_RISK = ("lost", "differs", "unknown")
# The kinds of file on a machine, with the hardest to replace first.
Group = Literal["data", "configuration", "cron", "users", "packages"]
# The start of the reason of a path that is unknown only because of another resource's doubt.
MAY_CHANGE = "the apply may change this path"


# This is a dataclass because a pydantic model takes ten times the memory, and a host may have
# hundreds of thousands of paths.
@dataclass(frozen=True, slots=True)
class PathFate:
    path: str
    """Bytes that are not UTF-8 are written as \\xNN. path_base64 then has the exact bytes."""
    fate: Fate
    reason: str
    type: str | None = None
    """The current file type. None if the path was deleted, or if it represents a whole mount."""
    size: int = 0
    path_base64: str | None = None
    accepted: bool = False
    diff: str | None = None
    group: Group | None = None
    """For a file on a machine: what kind of file it is."""
    package: str | None = None
    """For a file in the group `packages`: the package that it belongs to."""

    @classmethod
    def of(
        cls,
        path: str,
        fate: Fate,
        reason: str,
        now: Entry | None = None,
        group: Group | None = None,
        package: str | None = None,
    ) -> "PathFate":
        exact = path.encode(errors="surrogateescape")
        legible = exact.decode(errors="backslashreplace")
        encoded = None if legible == path else base64.b64encode(exact).decode()
        kind, size = (now.kind, now.size) if now else (None, 0)
        # Many paths have the same reason, so intern it to save memory.
        shown, reason = legible if encoded else path, sys.intern(reason)
        return cls(shown, fate, reason, kind, size, encoded, group=group, package=package)

    @property
    def exact_path(self) -> str:
        if self.path_base64:
            return base64.b64decode(self.path_base64).decode(errors="surrogateescape")
        return self.path

    @property
    def is_unread(self) -> bool:
        """True for a path at risk that stands for a mount or a disk whose files are not listed."""
        return self.fate in ("lost", "unknown") and not self.type

    @property
    def is_blocking(self) -> bool:
        return self.fate in AT_RISK and not self.accepted


class DiskForecast(Record):
    name: str
    id: str | None = None
    """The provider's id of the disk, if the state has one."""
    fate: DiskFate
    reason: str
    advice: str | None = None
    """How to keep the data."""
    rule: str | None = None
    """For a disk at risk: the id by which lab-accepted.yml can accept that."""


class AcceptedBy(Record):
    """An entry of lab-accepted.yml that accepts a loss."""

    entry: str
    """Where the entry is, as FILE:LINE."""
    what: str
    """What the entry names: a path, a group of files, or the whole resource."""
    paths: int = 0
    """How many paths at risk the entry accepts."""
    why: str | None = None


class HostForecast(Record):
    """The forecast for one resource.

    A resource is listed if the apply replaces or deletes it, if its change has a risk, or if it
    can overwrite another resource's files.
    """

    address: str
    type: str | None = None
    id: str | None = None
    """The id that the object has now. Null if it has none, or if the id is sensitive."""
    plan: str | None = None
    """In a forecast of several plans: the name of the plan that changes this resource."""
    action: Action
    because: tuple[str, ...]
    reason: Reason | None = None
    cause: Cause | None = None
    """Why the resource is destroyed."""
    name: str | None = None
    """The name of the container or the volume, or the machine's name in the inventory."""
    mounted_at: str | None = None
    """For a volume: where a container in this forecast mounts it, as CONTAINER:/PATH."""
    inspected: bool
    may_hold_data: bool = True
    """False if the plan shows that the change puts no data at risk."""
    note: str | None = None
    """For a database, a bucket or the like: what it is, and why its data is at risk."""
    store: Store | None = None
    risks: tuple[Risk, ...] = ()
    advice: str | None = None
    """For a database, a bucket or the like: how to keep it."""
    left_behind: bool = False
    """True if the resource is replaced, and the old object is forgotten instead of destroyed."""
    disks: tuple[DiskForecast, ...] = ()
    """For a machine, all its disks. For a volume, the volume itself."""
    accepted: bool = False
    accepted_by: tuple[AcceptedBy, ...] = ()
    rehearsed: bool = False
    rehearsal_error: str | None = None
    """For a container whose rehearsal failed: the error of its start-up or of the playbook."""
    files: list[PathFate] = []  # noqa: RUF012
    saved: str | None = None
    doubt: str | None = None
    """Describes an effect that the lab cannot predict, such as what a provisioner will do."""
    doubt_is_provisioner: bool = False

    @property
    def own_risks(self) -> list[Risk]:
        """The risks that `disks`, `files` and `doubt` do not show already."""
        return [risk for risk in self.risks if risk.rule not in SUMMARY_RULES]

    @property
    def is_blocking(self) -> bool:
        if (self.doubt and not self.accepted) or any(r.stops_apply for r in self.own_risks):
            return True
        if self.inspected:
            return any(file.is_blocking for file in self.files)
        return self.may_hold_data and not self.accepted


class PlanRecord(Record):
    name: str
    """The path of the plan, or of the root module that the lab planned."""
    accept_file: str
    """The file that the plan's accepted losses come from. It may not exist."""
    shares_accept_file: bool = False
    """True if other plans use that file too, or may: it is outside this plan's root module."""
    error: str | None = None
    """Why this plan has no forecast."""
