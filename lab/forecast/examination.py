"""What the examination of containers or of machines returns."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, Protocol

from lab.core.filesystem import Entry
from lab.results.forecast import HostForecast
from lab.terraform.plan import Change

if TYPE_CHECKING:
    from tarfile import TarInfo

    from lab.forecast.rescue.live_host import LiveHost
    from lab.rescue.manifest import Identity, Successor
    from lab.rescue.policy import Evidence

# A member of a tar archive, named by its absolute path, and its content in chunks.
ArchiveMember = tuple["TarInfo", Iterator[bytes]]


class FileSource(Protocol):
    """A host's files as they are now."""

    def entry(self, path: str) -> Entry | None:
        """The path's state at the time when the forecast listed it."""

    def has_changed(self, path: str, digest: str) -> bool:
        """Whether a file that `archive` just read, with this SHA-256, differs from its listing."""

    def archive(
        self, paths: Collection[str], meter: Callable[[int], None]
    ) -> Iterator[ArchiveMember]:
        """Read these paths again. A path that no longer exists is skipped."""

    def read_each(self, paths: Collection[str]) -> Mapping[str, bytes]:
        """The content of these small files. A file that cannot be read any more is left out."""


@dataclass(frozen=True)
class RescueTarget:
    """The container, volume or machine that saved files are restored into."""

    kind: Literal["container", "volume", "machine"]
    # The name after the apply. None if the apply deletes the target, or the name is not known yet.
    name: str | None
    # Decides whether restore.py restores an `unknown` path by default. Returns True if the apply
    # erases the file and is not known to write another at that path.
    is_probably_lost: Callable[[str], bool]
    # True if these files are also saved in the archive of a replaced container that mounts them.
    # restore.py then skips this archive by default.
    is_duplicate: bool = False
    # For a machine: where the volumes that the saved files come from are mounted.
    mount_points: Sequence[str] = ()
    # Returns the facts that only a save needs.
    details: Callable[[], "RescueDetails"] = field(kw_only=True)


@dataclass(frozen=True)
class RescueDetails:
    old: "Identity"
    successor: "Successor | None"
    live: "LiveHost"
    # What is known about the version of a path that the new host will have.
    evidence: Callable[[str], "Evidence"]
    inventory_hosts: Sequence[str] = ()
    # Takes the content of /etc/hosts, and returns the lines that were added by hand.
    hand_made_hosts: Callable[[bytes], list[str]] = lambda content: []
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class ExaminedResource:
    """The forecast for one Terraform resource, with the means to read and save its files."""

    forecast: HostForecast
    files: FileSource | None = None
    # Returns the content that a small file will have after the apply, including what a trial run
    # of the playbook wrote. Returns b"" if the file is erased, and None if it is not available.
    future_content: Callable[[str, int], bytes | None] = lambda path, max_bytes: None
    rescue_target: RescueTarget | None = None


@dataclass(frozen=True)
class Examination:
    # The types whose replacement or deletion was examined.
    types: Collection[str] = ()
    resources: Sequence[ExaminedResource] = ()
    warnings: Sequence[str] = ()
    # True if any files survive the apply. A side effect, such as a provisioner, could change them.
    has_surviving_files: bool = False


def host_forecast(change: Change, **fields: Any) -> HostForecast:
    return HostForecast(
        address=change.address,
        type=change.type,
        id=None if change.before.get("id") is None else str(change.before["id"]),
        action=change.action,
        because=change.because,
        reason=change.reason,
        **fields,
    )
