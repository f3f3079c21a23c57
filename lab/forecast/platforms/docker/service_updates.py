"""Reports updates of docker_service and docker_compose, which recreate their containers."""

from collections.abc import Iterator

from lab.forecast.platform import ExaminedResource, host_forecast
from lab.terraform.plan import Plan

# Changing these attributes does not affect the running containers.
_HARMLESS_ATTRIBUTES: dict[str, set[str]] = {
    "docker_service": {"labels", "auth", "update_config", "rollback_config", "converge_config"},
    # No attribute is harmless: any update runs `compose up`, which applies whatever has changed in
    # the Compose files.
    "docker_compose": set(),
}
_REASON = "this update recreates its containers, which erases the files on their own disks"


def recreated_services(plan: Plan) -> Iterator[ExaminedResource]:
    for change in plan.changes:
        harmless = _HARMLESS_ATTRIBUTES.get(change.type)
        if harmless is None or change.action != "update":
            continue
        if not (change.because and {*change.because} <= harmless):
            yield ExaminedResource(host_forecast(change, inspected=False, doubt=_REASON))
