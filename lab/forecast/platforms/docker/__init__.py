"""The forecast for Docker containers and volumes.

`affected_resources` reads the engine, `apply_simulation` works out what the apply writes,
`rehearsal` runs stand-ins, and `container_fates` and `storage_fates` compare the files before and
after. Each stage takes the result of the previous stage and does not modify that result.
"""

from collections.abc import Collection, Iterator

from lab.drivers.docker.temporary_objects import TemporaryObjects
from lab.forecast.context import ForecastContext
from lab.forecast.platform import ForecastRequest, PlatformResult, SideEffect
from lab.forecast.platforms.docker.affected_resources import (
    AffectedResourceReader,
    AffectedResources,
)
from lab.forecast.platforms.docker.container_fates import ForecastEvidence, StandInSnapshot
from lab.forecast.platforms.docker.container_spec import (
    ContainerSpec,
    creates_container,
    restarts_container,
)
from lab.forecast.platforms.docker.filesystem_reader import FilesystemReader
from lab.forecast.platforms.docker.local_files import LocalFiles, has_unknown_path
from lab.forecast.platforms.docker.rehearsal import DockerRehearsal
from lab.forecast.platforms.docker.resource_results import ResultBuilder
from lab.forecast.platforms.docker.service_updates import recreated_services
from lab.forecast.rehearsal import RehearsalResult, rehearse
from lab.terraform.plan import Plan


class DockerPlatform:
    resource_types: Collection[str] = ("docker_container", "docker_volume")

    def side_effects(self, plan: Plan) -> Iterator[SideEffect]:
        for change in plan.changes:
            if has_unknown_path(change) or (
                creates_container(change) and ContainerSpec(plan, change).writes_to_unknown_path
            ):
                yield SideEffect(change, "writes to a path that is not known before the apply")

    def examine(self, context: ForecastContext, request: ForecastRequest) -> PlatformResult:
        plan, local_files = request.plan, LocalFiles.of(request.plan, request.project)
        services = list(recreated_services(plan))
        has_surviving_files = any(
            change.type in (*self.resource_types, "docker_service", "docker_compose")
            and change.action in ("none", "update", "forget")
            for change in (*plan.changes, *plan.left_out)
        )
        if not self._needs_engine(plan, local_files):
            return PlatformResult(services, has_surviving_files=has_surviving_files)
        images_in_use = (
            c.before.get("image") for c in plan.changes if c.type == "docker_container"
        )
        temporary = TemporaryObjects(
            context.engine, context.folder.id, [*filter(None, images_in_use)]
        )
        reader = FilesystemReader(context, temporary)
        with context.stage("Reading containers and volumes"):
            affected = AffectedResourceReader(reader, temporary, request).read(local_files)
        rehearsed, rehearsal = RehearsalResult[StandInSnapshot](), None
        if request.rehearsal and affected.new:
            rehearsal = DockerRehearsal(reader, temporary, affected, request.rehearsal)
            rehearsed = rehearse(context, rehearsal, request.rehearsal)
        results = ResultBuilder(
            plan, ForecastEvidence(affected, rehearsed, request.doubt), reader, temporary, rehearsal
        )
        return PlatformResult(
            [*results.examinations(), *services],
            [*rehearsed.warnings, *results.warnings()],
            has_surviving_files or _has_surviving_data(affected),
        )

    def _needs_engine(self, plan: Plan, local_files: LocalFiles) -> bool:
        containers = [c for c in (*plan.changes, *plan.left_out) if c.type == "docker_container"]
        has_mounts = any(c.before.get("volumes") or c.before.get("mounts") for c in containers)
        return (
            any(change.destroys and change.type in self.resource_types for change in plan.changes)
            or any(map(restarts_container, containers))
            or any(c.creates and ContainerSpec(plan, c).has_shared_storage for c in containers)
            or (has_mounts and bool(local_files.written or local_files.deleted))
        )


def _has_surviving_data(affected: AffectedResources) -> bool:
    return any(
        not (affected.simulation.contents.is_erased(root) or affected.before.is_empty(root))
        for root in affected.before.listings
    )
