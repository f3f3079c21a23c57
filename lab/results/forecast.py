"""The result of a forecast: what becomes of each path of each resource."""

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


# A host may have hundreds of thousands, and a pydantic model takes ten times the memory.
@dataclass(frozen=True, slots=True)
class PathFate:
    path: str
    """Bytes that are not UTF-8 are written as \\xNN here, and exactly in path_base64."""
    fate: Fate
    reason: str
    type: str | None = None
    """As it is now; None if it has been deleted, or if the row stands for a whole mount."""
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
        # Many paths have the same reason, and one copy of it does for all.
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
    """A resource that the apply replaces or deletes, or that can overwrite another's files."""

    address: str
    action: Action
    because: tuple[str, ...]
    reason: Reason | None = None
    name: str | None = None
    """Of the container or the volume."""
    mounted_at: str | None = None
    """For a volume: CONTAINER:/PATH, where one of the forecast's containers has it."""
    inspected: bool
    may_hold_data: bool = True
    """False for the likes of a network or a key, which are all in Terraform's hands."""
    accepted: bool = False
    rehearsed: bool = False
    files: list[PathFate] = []  # noqa: RUF012
    saved: str | None = None
    doubt: str | None = None
    """What the resource does that the lab cannot follow, such as running a provisioner."""

    @property
    def is_blocking(self) -> bool:
        if self.doubt and not self.accepted:
            return True
        if self.inspected:
            return any(file.is_blocking for file in self.files)
        return self.may_hold_data and not self.accepted
