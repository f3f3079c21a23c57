"""The details for a host that offers no more than the files that the forecast listed."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from lab.core.filesystem import is_within
from lab.forecast.examination import ArchiveMember, FileSource, RescueDetails, RescueTarget
from lab.forecast.rescue.live_host import Place
from lab.rescue.manifest import Identity, Successor
from lab.rescue.policy import Evidence
from lab.results.forecast import HostForecast


@dataclass(frozen=True)
class _ListedHost:
    source: FileSource
    listed: Sequence[str]

    def tree(self, path: str, meter: Callable[[int], None]) -> Iterator[ArchiveMember]:
        inside = {path, *(one for one in self.listed if is_within(one, path))}
        return self.source.archive(sorted(inside), meter)

    def places(self, path: str) -> Sequence[Place]:
        return ()


def details_from_listing(
    host: HostForecast, source: FileSource, target: RescueTarget
) -> RescueDetails:
    files = {file.exact_path: file for file in host.files}

    def evidence(path: str) -> Evidence:
        file = files.get(path)
        return Evidence(
            writer="the new image" if file and file.fate == "differs" else None,
            is_package_file=bool(file and file.group == "packages"),
        )

    successor = Successor(address=host.address, name=target.name) if target.name else None
    live = _ListedHost(source, list(files))
    return RescueDetails(Identity(id=host.id), successor, live, evidence, [host.name or ""])
