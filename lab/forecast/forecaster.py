"""Turns one plan into a forecast: risks, then disks and files, acceptance, rescue and fixes."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING

from lab.acceptance.forecast import entries_for, with_accepted
from lab.forecast.context import ForecastContext
from lab.forecast.examination import Examination, ExaminedResource, host_forecast
from lab.forecast.files import diffs
from lab.forecast.host_risks import other_hosts, with_risks
from lab.forecast.masking import masked
from lab.forecast.plans.plan_file import PlanToForecast
from lab.forecast.plans.plan_sources import PlanSource
from lab.forecast.rescue import SaveResult
from lab.forecast.side_effects.findings import SideEffects
from lab.results.documents import ForecastDocument
from lab.results.forecast import HostForecast
from lab.risk.assess import Assessor
from lab.risk.known_types import KnownTypes
from lab.risk.model import Risk
from lab.terraform.plan import Plan, describe

if TYPE_CHECKING:
    from lab.forecast.fixes.offer import FixOffer
    from lab.forecast.rescue.saving import Saver

_MAY_HAVE_FAILED = "the plan omits this resource, because of -target or because planning failed"


class Forecaster:
    def __init__(
        self,
        context: ForecastContext,
        source: PlanSource,
        to_forecast: PlanToForecast,
        saver: "Saver | None" = None,
    ) -> None:
        self._context, self._to_forecast, self._plan = context, to_forecast, to_forecast.plan
        self._source, self._saver = source, saver
        self._accepted = entries_for(source.name, source.accepted)
        self._assessor = Assessor(self._plan, source.types, context.secrets.hide)
        self._types_in_plan = {c.type for c in (*self._plan.changes, *self._plan.left_out)}

    def forecast(self) -> ForecastDocument:
        """Files that --save could not save are reported in the `error` field."""
        self._context.secrets.add(self._plan.secrets)
        if not any(change.destroys for change in self._plan.changes):
            return self._losses(None)
        from lab.forecast.fixes.offer import FixOffer

        with closing(FixOffer(self._context, self._source, self._to_forecast)) as offer:
            document = self._losses(offer)
            fixes, proofs = offer.fixes({h.address for h in document.hosts if h.is_blocking})
        hosts = tuple(
            host.model_copy(update={"cause": cause}) if cause else host
            for host in document.hosts
            for cause in [offer.causes.get(host.address)]
        )
        return document.model_copy(update={"hosts": hosts, "fixes": fixes, "fix_proofs": proofs})

    def _losses(self, offer: "FixOffer | None") -> ForecastDocument:
        context, assessor = self._context, self._assessor
        assessed, by_address = list(assessor.assess()), defaultdict(list)
        for found in assessed:
            by_address[found.change.address].append(found)
        if offer and (to_read := self._destroyed_with_files()):
            stopped = (a.change.address for a in assessed if any(r.stops_apply for r in a.risks))
            offer.start_proof({*to_read, *stopped})
        effects = SideEffects.of(assessor, context.project, self._accepted)
        examinations = [self._containers(effects.doubt), self._machines(effects.doubt)]
        resources = [
            replace(resource, forecast=with_accepted(host, self._accepted))
            for examination in examinations
            for resource in examination.resources
            for host in [with_risks(resource.forecast, by_address[resource.forecast.address])]
        ]
        rescue = self._save(resources)
        hosts = list(map(self._with_diffs_and_archive, resources, rescue.archives))
        read_types = {kind for examination in examinations for kind in examination.types}
        others = [
            *other_hosts(assessed, hosts, read_types),
            *_left_out(self._to_forecast, assessor),
        ]
        hosts += (with_accepted(host, self._accepted) for host in others)
        hosts = effects.added_to(hosts, any(e.has_surviving_files for e in examinations))
        warnings = [
            *self._to_forecast.warnings,
            *_still_to_come(self._plan),
            *_overridden_types(self._plan, assessor.types),
            *(warning for examination in examinations for warning in examination.warnings),
            *rescue.warnings,
        ]
        return ForecastDocument(
            engine=context.engine_used,
            hosts=tuple(masked(host, context.secrets) for host in hosts),
            unexamined_updates=Counter(
                c.type for c in assessor.unexamined_updates() if not by_address.get(c.address)
            ),
            warnings=tuple(warnings),
            error="\n".join(rescue.failures) or None,
        )

    def _destroyed_with_files(self) -> list[str]:
        """Reading these takes long enough to make a plan meanwhile."""
        kinds = ("docker_container", "docker_volume")
        return [c.address for c in self._plan.changes if c.destroys and c.type in kinds]

    def _containers(self, doubt: str | None) -> Examination:
        if not any(map(_is_docker, self._types_in_plan)):
            return Examination()
        from lab.forecast.containers.examination import examine_containers

        return examine_containers(self._context, self._plan, doubt)

    def _machines(self, doubt: str | None) -> Examination:
        # The lab's own types decide, because a project's types do not switch off the disk rules.
        known = map(KnownTypes().get, self._types_in_plan)
        if not any(k and k.category == "has_disks" and not _is_docker(k.name) for k in known):
            return Examination()
        from lab.forecast.machines.examination import examine_machines
        from lab.risk.disks.planned_disks import affected_resources

        affected = affected_resources(self._plan, self._context.secrets.hide)
        return examine_machines(self._context, affected, doubt)

    def _save(self, resources: Sequence[ExaminedResource]) -> SaveResult:
        if not self._saver:
            return SaveResult([None] * len(resources))
        return self._saver.save(self._context, self._source.name, resources)

    def _with_diffs_and_archive(
        self, resource: ExaminedResource, saved: str | None
    ) -> HostForecast:
        has_diffs = self._context.options.with_diffs
        files = diffs.with_diffs(resource) if has_diffs else resource.forecast.files
        return resource.forecast.model_copy(update={"files": files, "saved": saved})


def _is_docker(resource_type: str) -> bool:
    return resource_type.startswith("docker_")


def _still_to_come(plan: Plan) -> list[str]:
    deferred = [
        *(f"{c.address} ({describe(c.action)})" for c in plan.deferred if c.action != "none"),
        *(f"{action.address} (invoke)" for action in plan.deferred_actions),
    ]
    if not deferred:
        return []
    return [
        f"Terraform has deferred these changes to a later plan: {', '.join(deferred)}. "
        "This apply does not make them, so forecast the next plan too."
    ]


def _overridden_types(plan: Plan, types: KnownTypes) -> list[str]:
    changed = {change.type for change in plan.changes if change.action not in ("none", "read")}
    if names := ", ".join(sorted(filter(types.is_overridden, changed))):
        return [f"The project's own types replace what the lab knows about {names}."]
    return []


def _left_out(to_forecast: PlanToForecast, assessor: Assessor) -> Iterator[HostForecast]:
    risk = Risk("unknown", "left-out-of-plan", _MAY_HAVE_FAILED)
    for change in to_forecast.plan.left_out if to_forecast.may_have_failed else ():
        if assessor.may_hold_data(change):
            yield host_forecast(change, inspected=False, doubt=risk.reason, risks=[risk])
