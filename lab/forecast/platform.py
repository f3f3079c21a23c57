"""What the forecast needs from each kind of host. `platforms/` has one package for each."""

import tarfile
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol, TypeVar

from lab.core.filesystem import Entry
from lab.forecast.context import ForecastContext
from lab.forecast.playbook import UserPlaybook
from lab.forecast.project import UserProject
from lab.results.forecast import HostForecast
from lab.terraform.plan import Change, Plan

Observation_co = TypeVar("Observation_co", covariant=True)

# A member of a tar archive, named by its absolute path, and the pieces of its content.
ArchiveMember = tuple[tarfile.TarInfo, Iterator[bytes]]


class FileSource(Protocol):
    """A host's files as they are now."""

    def entry(self, path: str) -> Entry | None:
        """The path as the forecast listed it."""

    def archive(
        self, paths: Collection[str], meter: Callable[[int], None]
    ) -> Iterator[ArchiveMember]:
        """These paths, read anew. One that has gone is left out."""

    def read(self, path: str) -> bytes:
        """The content of a small file."""


class Rehearsal(Protocol[Observation_co]):
    """Stand-ins for the hosts that the apply creates. Each is known by its resource's address."""

    @property
    def hosts(self) -> Mapping[str, str]:
        """The name of each host, by its address."""

    def start(self) -> Mapping[str, str]:
        """Start the stand-ins and wait for their start-up. Returns why any of them failed."""

    def match(self, name: str, variables: Mapping[str, Any]) -> tuple[str, dict[str, str]] | None:
        """The address that an inventory's host has, and the variables that lead to its stand-in."""

    def observe(self) -> Observation_co:
        """The stand-ins' files at this moment."""


@dataclass(frozen=True)
class RehearsalRequest:
    # None to rehearse the start-up alone.
    playbook: UserPlaybook | None = None
    with_network: bool = False
    min_startup_seconds: float = 0


@dataclass(frozen=True)
class ForecastRequest:
    plan: Plan
    project: UserProject
    rehearsal: RehearsalRequest | None = None
    will_save: bool = False
    # Why nothing that survives the apply is sure to stay as it is, if so.
    doubt: str | None = None


@dataclass(frozen=True)
class SideEffect:
    """A part of the apply that can write anywhere, and that the lab cannot follow."""

    change: Change
    # Completes a sentence whose subject is the resource.
    description: str
    is_provisioner: bool = False


@dataclass(frozen=True)
class RescueTarget:
    """Where saved files go back to."""

    kind: Literal["container", "volume"]
    # Its name after the apply. None if the apply deletes it, or if the name is not known yet.
    name: str | None
    # Whether a file of unknown fate is one that the apply does not write, as far as is known.
    is_probably_lost: Callable[[str], bool]
    # True if a replaced container's archive holds these files too.
    is_duplicate: bool = False


@dataclass(frozen=True)
class ExaminedResource:
    """What a platform found for one resource."""

    forecast: HostForecast
    files: FileSource | None = None
    # What a small file will hold in the end: b"" if it goes, None if that cannot be shown.
    future_content: Callable[[str, int], bytes | None] = lambda path, max_bytes: None
    rescue_target: RescueTarget | None = None


@dataclass(frozen=True)
class PlatformResult:
    examinations: Sequence[ExaminedResource] = ()
    warnings: Sequence[str] = ()
    # Whether any of the platform's files outlive the apply, for a provisioner to change.
    has_surviving_files: bool = False


class Platform(Protocol):
    # The resources whose replacement or deletion this platform answers for.
    resource_types: Collection[str]

    def side_effects(self, plan: Plan) -> Iterable[SideEffect]:
        """The writes that this platform would follow, were their place known."""

    def examine(self, context: ForecastContext, request: ForecastRequest) -> PlatformResult:
        """Gets the whole plan, since any resource in it may write to a host's files."""


def host_forecast(change: Change, **fields: Any) -> HostForecast:
    return HostForecast(
        address=change.address,
        action=change.action,
        because=change.because,
        reason=change.reason,
        **fields,
    )
