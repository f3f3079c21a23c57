"""Brings the losses that have one origin together, and lets general advice give way to a fix."""

import re
from collections import defaultdict
from collections.abc import Sequence

from lab.results.documents import ForecastDocument
from lab.results.forecast import HostForecast

_GENERAL_ADVICE = re.compile(
    r"(To keep [^.,]+, (?:undo the change or )?)(?:restore its block|(?<= or )add ignore_changes"
    r"|run terraform untaint).*?\.(?=\s|$)"
)
_MOST_RENAMED = 20


def by_origin(hosts: Sequence[HostForecast]) -> list[list[HostForecast]]:
    """Each group has the place of its first resource."""
    groups = defaultdict(list)
    for number, host in enumerate(hosts):
        groups[host.plan, host.cause.origin if host.cause else number].append(host)
    return list(groups.values())


def shared_origin(group: Sequence[HostForecast]) -> str | None:
    if group[1:] and (cause := group[0].cause):
        return f"The next {len(group):,} changes have one origin: {cause.origin}"
    return None


def without_most_renamed(hosts: Sequence[HostForecast]) -> list[HostForecast]:
    """A module that is renamed can have thousands of resources, all with the same story."""
    renamed = [h for h in hosts if h.cause and h.cause.kind == "renamed" and not h.files]
    hidden = {id(host) for host in renamed[_MOST_RENAMED:] if not host.accepted_by}
    return [host for host in hosts if id(host) not in hidden]


def pointing_to_fixes(forecast: ForecastDocument) -> Sequence[HostForecast]:
    kept = {(fix.plan, address) for fix in forecast.fixes for address in fix.keeps}
    return [_pointing(h) if (h.plan, h.address) in kept else h for h in forecast.hosts]


def _pointing(host: HostForecast) -> HostForecast:
    def advice(text: str | None) -> dict[str, str | None]:
        return {"advice": text and _GENERAL_ADVICE.sub(r"\1use the fix below.", text)}

    disks = tuple(disk.model_copy(update=advice(disk.advice)) for disk in host.disks)
    return host.model_copy(update={**advice(host.advice), "disks": disks})
