"""Services and Compose projects, whose containers are made anew by what plans as an update."""

from collections.abc import Iterator

from lab.forecast.platform import ExaminedResource, host_forecast
from lab.terraform.plan import Plan

# Changing these leaves the running containers alone.
_HARMLESS_ATTRIBUTES: dict[str, set[str]] = {
    "docker_service": {"labels", "auth", "update_config", "rollback_config", "converge_config"},
    # Any update runs `compose up`, which acts on whatever has changed in the Compose files.
    "docker_compose": set(),
}
_DOUBT = "this update makes its containers anew, and what is on their own disks goes"


def recreated_services(plan: Plan) -> Iterator[ExaminedResource]:
    for change in plan.changes:
        harmless = _HARMLESS_ATTRIBUTES.get(change.type)
        if harmless is None or change.action != "update":
            continue
        if not (change.because and {*change.because} <= harmless):
            yield ExaminedResource(host_forecast(change, inspected=False, doubt=_DOUBT))
