"""Finds the ports and addresses at which this machine reaches the run's hosts, and nothing else."""

import socket
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress

from lab.core.errors import ToolError
from lab.drivers.ansible.destinations import Destinations
from lab.drivers.loopback import LOOPBACK, reserve_port
from lab.hosts.host import Host
from lab.terraform.state import State


def destinations(hosts: Sequence[Host], states: Iterable[State], held: ExitStack) -> Destinations:
    """A port that only `states` still have is reserved until `held` is closed, if it is free."""
    running = [host for host in hosts if host.status == "running"]
    ports = {port for host in running for port in _published_ports(host)}
    closed = []
    for port in {port for state in states for port in _recorded_ports(state)} - ports:
        with suppress(ToolError):
            held.enter_context(reserve_port(port))
            closed.append(port)
    addresses = [address for host in running for address in _local_addresses(host)]
    return Destinations(sorted(ports), sorted(closed), addresses)


def _published_ports(host: Host) -> Iterator[int]:
    for port, bindings in (host.details["NetworkSettings"].get("Ports") or {}).items():
        for binding in bindings or ():
            if port.endswith("/tcp") and binding["HostIp"] in (LOOPBACK, "0.0.0.0", ""):
                yield int(binding["HostPort"])


def _recorded_ports(state: State) -> Iterator[int]:
    for container in (i for i in state.instances if i.type == "docker_container"):
        yield from (p["external"] for p in container.attributes.get("ports") or () if p["external"])


def _local_addresses(host: Host) -> Iterator[str]:
    """With Docker Desktop or a rootless engine, a container's address may be another machine's.

    An interface that is named after the network shows that the address leads to the container.
    """
    interfaces = {name for _, name in socket.if_nameindex()}
    for network in (host.details["NetworkSettings"].get("Networks") or {}).values():
        if network.get("IPAddress") and f"br-{network.get('NetworkID', '')[:12]}" in interfaces:
            yield network["IPAddress"]
