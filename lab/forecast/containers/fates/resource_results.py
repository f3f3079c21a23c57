"""Builds each resource's result: its paths' fates, a file reader, and where to restore files."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import cache, cached_property, partial

from lab.drivers.docker.temporary_objects import TemporaryObjects
from lab.forecast.containers.fates import rescue_details
from lab.forecast.containers.fates.container_fates import (
    ContainerFates,
    ForecastEvidence,
    restart_fates,
)
from lab.forecast.containers.fates.rescue_evidence import ContainerEvidence
from lab.forecast.containers.fates.storage_fates import OverwrittenFiles, StorageFates
from lab.forecast.containers.reading.file_content import (
    ContentSource,
    DockerFileSource,
    future_content,
)
from lab.forecast.containers.reading.filesystem_reader import FilesystemReader
from lab.forecast.containers.reading.old_containers import OldContainer
from lab.forecast.containers.rehearsal.docker_rehearsal import DockerRehearsal
from lab.forecast.containers.simulation.container_filesystem import ContainerFilesystem
from lab.forecast.containers.simulation.storage import Storage, StorageContents
from lab.forecast.examination import ExaminedResource, RescueDetails, RescueTarget, host_forecast
from lab.forecast.files.judging import PLAYBOOK
from lab.forecast.rescue.playbook_sources import PlaybookSources
from lab.results.forecast import AT_RISK, HostForecast, PathFate
from lab.terraform.plan import Change, Plan

_MAY_BE_ANOTHER_VOLUME = (
    "the lab read a volume of this name, but nothing in the plan shows that the apply uses the "
    "same engine. Set host in the provider block"
)


class ResultBuilder:
    def __init__(
        self,
        plan: Plan,
        evidence: ForecastEvidence,
        reader: FilesystemReader,
        temporary: TemporaryObjects,
        rehearsal: DockerRehearsal | None,
    ) -> None:
        self._changes = {c.address: c for c in sorted(plan.changes, key=lambda c: not c.is_deposed)}
        self._evidence = evidence
        self._affected = evidence.affected
        self._reader = reader
        self._rehearsal = rehearsal
        self._container_of_image = cache(temporary.create_container)
        self._containers = [ContainerFates(evidence, old) for old in evidence.affected.destroyed]
        self._storage_fates = StorageFates(evidence, self._containers)

    def examinations(self, unconfirmed_volumes: Collection[str]) -> Iterator[ExaminedResource]:
        yield from map(self._container, self._containers)
        for change, storage in self._affected.destroyed_volumes:
            yield self._volume(change, storage, change.address not in unconfirmed_volumes)
        yield from filter(None, map(self._restarted, self._affected.restarted))
        yield from map(self._overwritten, self._storage_fates.overwritten_files())
        for change, why in self._affected.unreadable:
            files = [PathFate.of("/", "unknown", f"it could not be read: {why}")]
            name = change.before.get("name")
            yield ExaminedResource(host_forecast(change, name=name, inspected=False, files=files))

    def warnings(self) -> Iterator[str]:
        for old in self._affected.destroyed:
            if not old.container.is_running and "ports" in old.change.because:
                yield (
                    f"{old.change.address} is stopped, which is enough to make Terraform replace "
                    "it. Start the container, and run the forecast again."
                )
        for new in self._affected.new:
            if new.predecessor and not new.image and not new.doubts:
                yield (
                    f"The new image of {new.address} is not on the engine yet, or its name is "
                    "not known before the apply. For a definite answer, pull or build the "
                    "image first."
                )

    def _container(self, container_fates: ContainerFates) -> ExaminedResource:
        old, new = container_fates.old, container_fates.new
        forecast = host_forecast(
            old.change,
            name=old.container.name,
            inspected=True,
            rehearsed=bool(new and new.address in self._evidence.rehearsed.addresses),
            rehearsal_error=self._evidence.rehearsed.errors.get(new.address) if new else None,
            files=container_fates.fates(),
        )
        source = DockerFileSource(self._reader, container_fates.now, old.container, old.own_disk)
        future = partial(
            future_content,
            container_fates.stages[-1].lookup,
            self._content_sources(container_fates),
        )
        target = RescueTarget(
            "container",
            new.spec.name if new else None,
            container_fates.is_probably_lost,
            details=partial(self._details, container_fates, forecast, source, future),
        )
        return ExaminedResource(forecast, source, future, target)

    def _details(
        self,
        fates: ContainerFates,
        forecast: HostForecast,
        source: DockerFileSource,
        future: Callable[[str, int], bytes | None],
    ) -> RescueDetails:
        is_played = forecast.rehearsed and fates.stages[-1].name == PLAYBOOK
        evidence = ContainerEvidence(fates, source, future, self._playbook_sources, is_played)
        matched = self._rehearsal.inventory_hosts if self._rehearsal else {}
        hosts = [name for name, key in matched.items() if fates.new and key == fates.new.address]
        return rescue_details.of_container(
            source, fates.old.container, fates.new, evidence.gather(forecast.files), hosts
        )

    @cached_property
    def _playbook_sources(self) -> PlaybookSources | None:
        playbook = self._reader.context.options.playbook
        return PlaybookSources(playbook) if playbook else None

    def _restarted(self, old: OldContainer) -> ExaminedResource | None:
        if not (fates := restart_fates(old)):
            return None
        name = old.container.name
        filesystem = ContainerFilesystem(old.own_disk.get, (), StorageContents())
        source = DockerFileSource(self._reader, filesystem, old.container)
        details = partial(rescue_details.of_restarted, source, old.change, old.container)
        return ExaminedResource(
            host_forecast(old.change, name=name, inspected=True, files=fates),
            source,
            rescue_target=RescueTarget("container", name, _not_known_to_be_lost, details=details),
        )

    def _volume(self, change: Change, storage: Storage, is_confirmed: bool) -> ExaminedResource:
        fates = self._storage_fates.for_destroyed_volume(storage)
        if not (is_confirmed or any(fate.fate in AT_RISK for fate in fates)):
            fates.insert(0, PathFate.of("/", "unknown", _MAY_BE_ANOTHER_VOLUME))
        forecast = host_forecast(
            change,
            name=change.before["name"],
            mounted_at=self._storage_fates.mounted_at(storage),
            inspected=True,
            files=fates,
        )
        is_duplicate = all(
            self._storage_fates.is_in_replaced_container(storage.host_path + fate.exact_path)
            for fate in fates
            if fate.fate in AT_RISK
        )
        source = DockerFileSource(self._reader, self._storage_fates.volume_filesystem(storage))
        survives = storage.host_path not in self._affected.erasures
        details = partial(rescue_details.of_volume, source, change, survives=survives)
        return ExaminedResource(
            forecast,
            source,
            rescue_target=RescueTarget(
                "volume",
                change.after.get("name"),
                _not_known_to_be_lost,
                is_duplicate,
                details=details,
            ),
        )

    def _overwritten(self, found: OverwrittenFiles) -> ExaminedResource:
        container, change = found.container, self._changes[found.address]
        after = replace(container.now, contents=self._affected.simulation.contents)
        sources: list[ContentSource] = [
            self._planned_contents,
            partial(self._in_stand_in, found.address),
        ]
        source = DockerFileSource(self._reader, container.now)
        details = partial(rescue_details.of_overwritten_files, source, change, container.name)
        return ExaminedResource(
            host_forecast(change, name=container.name, inspected=True, files=list(found.fates)),
            source,
            partial(future_content, self._evidence.stages(after)[-1].lookup, sources),
            RescueTarget("container", container.name, _not_known_to_be_lost, details=details),
        )

    def _content_sources(self, container_fates: ContainerFates) -> list[ContentSource]:
        """Where to look for a file's content after the apply, in order.

        The places are the uploads and local_file resources, the stand-in (the rehearsal's temporary
        container), the new image, and the new container's mounts.
        """
        new = container_fates.new

        def in_image(path: str) -> Iterator[bytes]:
            if new and new.image:
                yield self._reader.read_small_file(
                    self._container_of_image(new.image), path
                ).content

        def in_mount(path: str) -> Iterator[bytes]:
            mount = container_fates.after.mount_of(path)
            if (
                mount
                and mount.storage
                and mount.storage.host_path in self._affected.before.listings
            ):
                yield DockerFileSource(self._reader, container_fates.after).read(path)

        in_stand_in = partial(self._in_stand_in, new.address if new else "")
        return [self._planned_contents, in_stand_in, in_image, in_mount]

    def _planned_contents(self, path: str) -> Iterator[bytes]:
        yield from (one.content or b"" for new in self._affected.new for one in new.layout.uploads)
        yield from (file.content or b"" for file in self._affected.local_files.written)

    def _in_stand_in(self, address: str, path: str) -> Iterator[bytes]:
        if self._rehearsal and (container := self._rehearsal.container_of(address)):
            yield self._reader.read_small_file(container, path).content


def _not_known_to_be_lost(path: str) -> bool:
    return False
