"""What a restore needs from a new container, volume or machine. A target decides no policy.

Paths are those of the index. Any method may raise a ToolError, which fails only this target.
"""

import tarfile
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import IO, Any, Literal, NamedTuple, Protocol

from lab.core.errors import ToolError
from lab.rescue.index import PathType, SavedPath
from lab.rescue.manifest import Database

# Called with the size of each chunk. It raises an exception if the restore is to stop.
Meter = Callable[[int], None]

_LARGE_HOLE_BYTES = 32 << 20


class NoSuccessor(ToolError):
    """The new host was not found, or is not the successor. The message says what to do."""


@dataclass(slots=True, kw_only=True)
class Found:
    """A path as it is now. The fields mean the same as those of `SavedPath`."""

    path: str
    type: PathType
    mode: int
    uid: int
    gid: int
    # Names are compared in place of numbers, if the saved path has one too.
    user: str = ""
    group: str = ""
    mtime: int = 0
    size: int = 0
    sha256: str = ""
    target: str = ""
    attributes: Mapping[str, str] = field(default_factory=dict)
    # False if the path may have attributes that the target cannot read.
    has_all_attributes: bool = True


class Upload(NamedTuple):
    saved: SavedPath
    # As in the archive. It is a hard link only if the same `put` has had the first name.
    member: tarfile.TarInfo
    # For a file, also a hard link. It can seek, reads a hole as zeros, and moves the progress bar.
    content: IO[bytes] | None

    @property
    def has_large_holes(self) -> bool:
        regions: Any = self.member.sparse
        stored = self.member.size if regions is None else sum(size for _, size in regions)
        return self.member.size - stored > _LARGE_HOLE_BYTES


@dataclass(frozen=True)
class Program:
    """A container or a service that uses restored paths."""

    name: str
    # What `stop` and `start` need. It is stored, so that a later run can start the program.
    id: str
    # stop, pause: `stop` is called before anything is written, and `start` afterwards.
    # restart: both are called afterwards.
    handling: Literal["stop", "pause", "restart"] = "stop"


class Target(Protocol):
    """A confirmed successor. Register its clean-up with `RestoreContext.on_exit`."""

    @property
    def name(self) -> str:
        """For a machine, the name in the inventory."""

    @property
    def identity(self) -> str:
        """The same in every run, also after a restart, and different for a later successor."""

    @property
    def volumes(self) -> Mapping[str, str | None]:
        """For each mount point, a name that only this volume has. None for any other mount."""

    @property
    def already_restored(self) -> Collection[str]:
        """The paths and databases that restore.py has put back into this host."""

    @property
    def notes(self) -> Sequence[str]:
        """Sentences for the report, which reads them last."""

    def wait(self) -> None:
        """Wait until the host is ready. This is called before the playbook and after it."""

    def describe(
        self, paths: Collection[str], trees: Collection[str], meter: Meter
    ) -> Iterator[Found]:
        """Those of `paths` that exist, and all that is at or under `trees`, in any order.

        A link is not followed, unless it is above the path. What cannot be read is an error.
        """

    def read(
        self, paths: Collection[str], meter: Meter
    ) -> Iterator[tuple[tarfile.TarInfo, Iterable[bytes]]]:
        """Those of the paths that exist, with absolute names and their content."""

    def programs(self, paths: Collection[str], databases: Sequence[Database]) -> Sequence[Program]:
        """The running programs that use these paths, which include the files of `databases`.

        Whatever uses a database must have the handling "stop". Raise if it cannot be stopped.
        """

    def stop(self, program: Program) -> None:
        """Do nothing if it is stopped already."""

    def start(self, program: Program) -> Collection[str]:
        """Start it unless it runs, and wait until it is ready. Raise if it does not stay up.

        Returns the names of the playbook's programs that the stop has ended, and that stay down.
        """

    def remove(self, paths: Collection[str]) -> None:
        """Remove these paths and all that is under them. A mount point is only emptied."""

    def put(self, uploads: Iterable[Upload]) -> Mapping[str, str]:
        """Write each path durably, over whatever is there. A folder keeps what is in it.

        Returns the reason for each path that could not be written.
        """
