"""Matches the run's hosts with the hosts in the user's own inventory."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from lab.drivers.ansible.project import InventoryHost
from lab.drivers.loopback import LOOPBACK
from lab.hosts.host import Host

_THIS_MACHINE = (LOOPBACK, "localhost")


def inventory_names(
    hosts: Sequence[Host], inventory: Mapping[str, InventoryHost], moved_ports: Mapping[int, int]
) -> dict[str, str]:
    """Map each host's name to its name in the inventory, or to itself if no entry matches."""
    names = {host.name: host.name for host in hosts}
    for host in hosts:
        for name, entry in () if host.name in inventory else inventory.items():
            if name not in names.values() and _leads_to(host, name, entry, moved_ports):
                names[host.name] = name
                break
    return names


def with_inventory_groups(
    hosts: Sequence[Host], inventory: Mapping[str, InventoryHost], names: Mapping[str, str]
) -> list[Host]:
    return [
        replace(host, groups=tuple(dict.fromkeys((*host.groups, *entry.groups))))
        if (entry := inventory.get(names[host.name]))
        else host
        for host in hosts
    ]


def _leads_to(host: Host, name: str, entry: InventoryHost, moved_ports: Mapping[int, int]) -> bool:
    """Whether the entry has the container's name, hostname, address or published SSH port."""
    address = entry.variables.get("ansible_docker_host") or entry.variables.get("ansible_host")
    if (address or name) in _THIS_MACHINE:
        port = str(entry.variables.get("ansible_port"))
        bindings = host.details.get("HostConfig", {}).get("PortBindings") or {}
        published = {binding["HostPort"] for found in bindings.values() for binding in found or ()}
        return port.isdecimal() and str(moved_ports.get(int(port))) in published
    hostname = host.details.get("Config", {}).get("Hostname")
    return name == hostname or (bool(address) and address in (host.name, hostname, host.address))
