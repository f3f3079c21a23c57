"""The result of a forecast: what happens to each path of each resource."""

import base64
import sys
from dataclasses import dataclass
from typing import Literal

from lab.core.filesystem import Entry
from lab.results.records import Record
from lab.terraform.plan import Action, Reason

# Worst first.
Fate = Literal["lost", "differs", "unknown", "restored", "kept", "noise"]
AT_RISK = ("lost", "differs", "unknown")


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

    @classmethod
    def of(cls, path: str, fate: Fate, reason: str, now: Entry | None = None) -> "PathFate":
        exact = path.encode(errors="surrogateescape")
        legible = exact.decode(errors="backslashreplace")
        encoded = None if legible == path else base64.b64encode(exact).decode()
        kind, size = (now.kind, now.size) if now else (None, 0)
        # Many paths have the same reason, so intern it to save memory.
        return cls(legible if encoded else path, fate, sys.intern(reason), kind, size, encoded)

    @property
    def exact_path(self) -> str:
        if self.path_base64:
            return base64.b64decode(self.path_base64).decode(errors="surrogateescape")
        return self.path

    @property
    def is_blocking(self) -> bool:
        return self.fate in AT_RISK and not self.accepted


class HostForecast(Record):
    """The forecast for one resource.

    A resource is listed if the apply replaces or deletes it, or if it can overwrite another
    resource's files.
    """

    address: str
    action: Action
    because: tuple[str, ...]
    reason: Reason | None = None
    name: str | None = None
    """The name of the container or the volume."""
    mounted_at: str | None = None
    """For a volume: where a container in this forecast mounts it, as CONTAINER:/PATH."""
    inspected: bool
    may_hold_data: bool = True
    """False for a resource that holds only what Terraform put there, such as a network or a key."""
    accepted: bool = False
    rehearsed: bool = False
    files: list[PathFate] = []  # noqa: RUF012
    saved: str | None = None
    doubt: str | None = None
    """Describes an effect that the lab cannot predict, such as what a provisioner will do."""

    @property
    def is_blocking(self) -> bool:
        if self.doubt and not self.accepted:
            return True
        if self.inspected:
            return any(file.is_blocking for file in self.files)
        return self.may_hold_data and not self.accepted
