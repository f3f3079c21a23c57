"""Builds the forecast of a machine or a volume from the plan alone."""

from lab.forecast.context import ForecastContext
from lab.forecast.examination import host_forecast
from lab.results.forecast import DiskForecast, HostForecast
from lab.risk.disks.planned_disks import AffectedResource
from lab.risk.model import disk_rule


def from_plan(
    context: ForecastContext, resource: AffectedResource, doubt: str | None
) -> HostForecast:
    """`doubt` says why whatever survives may still change, as when a provisioner runs."""
    disks = []
    for disk in resource.disks:
        fate, reason, advice = disk.outcome
        if fate == "kept":
            fate, reason, advice = ("unknown", doubt, None) if doubt else (fate, reason, None)
        disk_id = disk.id and context.secrets.hide(disk.id)
        rule = disk_rule(fate, disk.is_root)
        disks.append(
            DiskForecast(
                name=disk.name, id=disk_id, fate=fate, reason=reason, advice=advice, rule=rule
            )
        )
    return host_forecast(
        resource.change, inspected=False, may_hold_data=not resource.is_harmless, disks=disks
    )
