"""Everything that a forecast needs to know from the engine, gathered in one pass."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from lab.core.errors import ToolError
from lab.core.filesystem import is_within
from lab.drivers.docker.inspection import Container, Inspector
from lab.drivers.docker.stand_ins import StandIns
from lab.drivers.parallel import on_each
from lab.forecast.platform import ForecastRequest
from lab.forecast.platforms.docker.effects import Applied
from lab.forecast.platforms.docker.local_files import LocalFiles
from lab.forecast.platforms.docker.new_containers import NewContainer, NewContainerReader, is_donor
from lab.forecast.platforms.docker.old_containers import OldContainer, OldContainerReader
from lab.forecast.platforms.docker.reader import Reader
from lab.forecast.platforms.docker.specs import ContainerSpec, starts_again
from lab.forecast.platforms.docker.storage import Contents, Mount, Storage
from lab.forecast.platforms.docker.storage_reader import StorageReader
from lab.forecast.platforms.docker.volumes import Erasure, Volumes
from lab.terraform.plan import Change


@dataclass(frozen=True)
class Survey:
    # The containers that the apply replaces or deletes.
    ending: Sequence[OldContainer] = ()
    # The containers that stay, and that share a volume or a folder with something that changes.
    staying: Sequence[OldContainer] = ()
    new: Sequence[NewContainer] = ()
    # The stopped containers that the apply starts again.
    restarting: Sequence[OldContainer] = ()
    # The volumes that the apply replaces or deletes.
    volumes: Sequence[tuple[Change, Storage]] = ()
    # Each resource that could not be read, and why.
    unreadable: Sequence[tuple[Change, str]] = ()
    local_files: LocalFiles = field(default_factory=LocalFiles)
    erasures: Mapping[str, Erasure] = field(default_factory=dict)
    before: Contents = field(default_factory=Contents)
    applied: Applied = field(default_factory=lambda: Applied(Contents(), {}, {}))

    def successor(self, old: OldContainer) -> NewContainer | None:
        return next((new for new in self.new if new.predecessor is old.container), None)


class Surveyor:
    def __init__(self, reader: Reader, stand_ins: StandIns, request: ForecastRequest) -> None:
        self._reader = reader
        self._stand_ins = stand_ins
        self._request = request
        self._inspector = Inspector(reader.context.engine)
        self._unreadable: list[tuple[Change, str]] = []

    def survey(self, local_files: LocalFiles) -> Survey:
        plan, root = self._request.plan, self._request.project.root
        existing = self._existing_containers()
        destroyed_containers = [
            (change, container) for change, container in existing if change.destroys
        ]
        volumes = Volumes(self._inspector, plan, destroyed_containers)
        old_reader = OldContainerReader(self._reader, self._inspector, volumes, root)
        new_reader = NewContainerReader(self._reader, self._stand_ins, volumes, local_files, root)

        ending = self._read_each(destroyed_containers, old_reader.ending)
        new = self._new_containers(new_reader, destroyed_containers)
        destroyed_volumes = self._destroyed_volumes(volumes)
        changing = _storages(one.layout.mounts for one in ending)
        changing += _storages(one.layout.mounts for one in new)
        changing += [storage for _, storage in destroyed_volumes]
        local_paths = [file.location for file in (*local_files.written, *local_files.deleted)]
        places = [*(storage.location for storage in changing), *local_paths]
        sharing = [
            (change, container)
            for change, container in existing
            if not change.destroys and _overlap(map(volumes.mount_now, container.mounts), places)
        ]
        staying = self._read_each(sharing, old_reader.staying)
        stopped = [(c, found) for c, found in existing if starts_again(c) and not found.is_running]
        restarting = self._read_each(stopped, old_reader.restarting)
        changing += [
            storage
            for storage in _storages(one.layout.mounts for one in staying)
            if any(is_within(path, storage.location) for path in local_paths)
        ]

        storage_reader = StorageReader(self._reader, self._request, volumes.erasures, ending, new)
        before, applied = storage_reader.read(changing, local_files)
        return Survey(
            ending,
            staying,
            new,
            restarting,
            destroyed_volumes,
            self._unreadable,
            local_files,
            volumes.erasures,
            before,
            applied,
        )

    def _existing_containers(self) -> list[tuple[Change, Container]]:
        plan, found = self._request.plan, []
        for change in (*plan.changes, *plan.left_out):
            if change.type != "docker_container" or not change.before or change.action == "read":
                continue
            if container := self._inspector.container(change.before.get("id") or "-"):
                found.append((change, container))
            elif change.destroys or change.before.get("volumes") or change.before.get("mounts"):
                self._unreadable.append((change, self._not_here("container")))
        return found

    def _destroyed_volumes(self, volumes: Volumes) -> list[tuple[Change, Storage]]:
        found = []
        for change in self._request.plan.changes:
            if change.type != "docker_volume" or not change.before:
                continue
            if not (storage := volumes.named(change.before.get("name") or "-")):
                self._unreadable.append((change, self._not_here("volume")))
            elif change.destroys:
                found.append((change, storage))
        return found

    def _not_here(self, kind: str) -> str:
        return (
            f"the {kind} is not on the engine at {self._reader.context.engine.address}. Either the "
            "plan is stale, or DOCKER_HOST must name the engine that the plan is for"
        )

    def _read_each(
        self,
        containers: Sequence[tuple[Change, Container]],
        read: Callable[[Change, Container], OldContainer],
    ) -> list[OldContainer]:
        def attempt(found: tuple[Change, Container]) -> OldContainer | str:
            try:
                return read(*found)
            except ToolError as error:
                return self._reader.context.describe_failure(error)

        results = on_each(containers, attempt)
        for (change, _), result in zip(containers, results, strict=True):
            if isinstance(result, str):
                self._unreadable.append((change, result))
        return [result for result in results if isinstance(result, OldContainer)]

    def _new_containers(
        self, reader: NewContainerReader, destroyed_containers: Sequence[tuple[Change, Container]]
    ) -> list[NewContainer]:
        plan, rehearsal = self._request.plan, self._request.rehearsal
        specs = [
            ContainerSpec(plan, c)
            for c in plan.changes
            if c.type == "docker_container" and c.creates
        ]

        def predecessor(spec: ContainerSpec) -> Container | None:
            """A resource that is renamed with no `moved` block is deleted and created."""
            for change, container in destroyed_containers:
                is_renamed = change.action == "delete" and container.name == spec.name
                if change is spec.change or (is_renamed and spec.change.action == "create"):
                    return container
            return None

        def gives_to(donor: ContainerSpec, taker: ContainerSpec) -> bool:
            return donor is not taker and any(is_donor(donor, name) for name in taker.donors)

        waiting = [
            spec
            for spec in specs
            if predecessor(spec)
            or spec.has_shared_storage
            or (rehearsal and rehearsal.with_network)
            or any(gives_to(spec, other) for other in specs)
        ]
        done: list[NewContainer] = []
        while waiting:
            ready = [
                s for s in waiting if not any(gives_to(other, s) for other in waiting)
            ] or waiting
            done.extend(on_each(ready, lambda spec: reader.read(spec, predecessor(spec), done)))
            waiting = [spec for spec in waiting if all(spec is not other for other in ready)]
        return done


def _storages(mount_lists: Iterable[Sequence[Mount]]) -> list[Storage]:
    return [mount.storage for mounts in mount_lists for mount in mounts if mount.storage]


def _overlap(mounts: Iterable[Mount], places: Sequence[str]) -> bool:
    return any(
        is_within(location, storage.location) or is_within(storage.location, location)
        for storage in _storages([list(mounts)])
        for location in places
    )
