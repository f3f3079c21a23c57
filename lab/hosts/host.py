"""A snapshot of one host, and the selection of hosts by name, group or glob."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from typing import Any

from lab.core.errors import InputError, ToolError, suggestion
from lab.drivers.ssh import SshAccess


@dataclass(frozen=True)
class Host:
    name: str
    container: str
    groups: tuple[str, ...] = ()
    ssh: SshAccess | None = None
    # The output of `docker inspect`. Empty if the container no longer exists.
    details: Mapping[str, Any] = field(default_factory=dict, repr=False)

    @property
    def address(self) -> str:
        networks = self.details.get("NetworkSettings", {}).get("Networks") or {}
        return next((str(n["IPAddress"]) for n in networks.values() if n.get("IPAddress")), "")

    @property
    def container_name(self) -> str:
        return str(self.details.get("Name", self.container)).lstrip("/")

    @property
    def status(self) -> str:
        return str(self.details.get("State", {}).get("Status", "gone"))

    def require_running(self) -> None:
        if self.status != "running":
            state = "has exited" if self.status == "exited" else f"is {self.status}"
            raise ToolError(f"could not look into {self.name}: its container {state}")


def with_groups(hosts: Iterable[Host], groups: Mapping[str, Sequence[str]]) -> list[Host]:
    """The hosts, with the groups from the scenario's `groups:` added to each."""
    hosts = list(hosts)
    members = {}
    for group, patterns in groups.items():
        try:
            members[group] = select(hosts, patterns) if hosts else []
        except InputError as error:
            raise InputError(f'cannot fill the group "{group}": {error}') from None
    return [
        replace(host, groups=(*host.groups, *(g for g in members if host in members[g])))
        for host in hosts
    ]


def select(hosts: Sequence[Host], patterns: Sequence[str] | None) -> list[Host]:
    """The hosts that match these names, groups or globs, or all hosts if none are given."""
    if not hosts:
        raise InputError("there are no hosts. Apply a configuration with a container first.")
    chosen: set[str] = set()
    for pattern in patterns or ["*"]:
        found = {h.name for h in hosts if fnmatchcase(h.name, pattern) or pattern in h.groups}
        if not found:
            names = [host.name for host in hosts]
            raise InputError(
                f'unknown host "{pattern}". {suggestion(pattern, names)} '
                'A group must be defined in the scenario\'s "groups".'
            )
        chosen |= found
    return [host for host in hosts if host.name in chosen]
