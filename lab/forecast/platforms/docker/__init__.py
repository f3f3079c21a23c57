"""Docker containers and volumes.

`survey` asks the engine, `effects` works out what the apply writes, `rehearsal` runs stand-ins,
and `verdicts` compares. Each takes the result of the one before it, and changes none of it.
"""

from collections.abc import Collection, Iterator

from lab.drivers.docker.stand_ins import StandIns
from lab.forecast.context import ForecastContext
from lab.forecast.platform import ForecastRequest, PlatformResult, SideEffect
from lab.forecast.platforms.docker.examinations import Examiner
from lab.forecast.platforms.docker.local_files import LocalFiles, has_unknown_path
from lab.forecast.platforms.docker.reader import Reader
from lab.forecast.platforms.docker.rehearsal import DockerRehearsal
from lab.forecast.platforms.docker.services import recreated_services
from lab.forecast.platforms.docker.specs import ContainerSpec, starts_again
from lab.forecast.platforms.docker.survey import Survey, Surveyor
from lab.forecast.platforms.docker.verdicts import Evidence, Observation
from lab.forecast.rehearsal import RehearsalResult, rehearse
from lab.terraform.plan import Plan


class DockerPlatform:
    resource_types: Collection[str] = ("docker_container", "docker_volume")

    def side_effects(self, plan: Plan) -> Iterator[SideEffect]:
        for change in plan.changes:
            is_new_container = change.type == "docker_container" and change.creates
            if has_unknown_path(change) or (
                is_new_container and ContainerSpec(plan, change).writes_to_unknown_place
            ):
                yield SideEffect(change, "writes to a place that is not known before the apply")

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
        in_use = (c.before.get("image") for c in plan.changes if c.type == "docker_container")
        stand_ins = StandIns(context.engine, context.folder.id, [*filter(None, in_use)])
        reader = Reader(context, stand_ins)
        with context.stage("Reading containers and volumes"):
            survey = Surveyor(reader, stand_ins, request).survey(local_files)
        rehearsed, rehearsal = RehearsalResult[Observation](), None
        if request.rehearsal and survey.new:
            rehearsal = DockerRehearsal(reader, stand_ins, survey, request.rehearsal)
            rehearsed = rehearse(context, rehearsal, request.rehearsal)
        examiner = Examiner(
            plan, Evidence(survey, rehearsed, request.doubt), reader, stand_ins, rehearsal
        )
        return PlatformResult(
            [*examiner.examinations(), *services],
            [*rehearsed.warnings, *examiner.warnings()],
            has_surviving_files or _has_surviving_data(survey),
        )

    def _needs_engine(self, plan: Plan, local_files: LocalFiles) -> bool:
        containers = [c for c in (*plan.changes, *plan.left_out) if c.type == "docker_container"]
        has_mounts = any(c.before.get("volumes") or c.before.get("mounts") for c in containers)
        return (
            any(change.destroys and change.type in self.resource_types for change in plan.changes)
            or any(map(starts_again, containers))
            or any(c.creates and ContainerSpec(plan, c).has_shared_storage for c in containers)
            or (has_mounts and bool(local_files.written or local_files.deleted))
        )


def _has_surviving_data(survey: Survey) -> bool:
    return any(
        not (survey.applied.contents.is_erased(root) or survey.before.is_empty(root))
        for root in survey.before.listings
    )
