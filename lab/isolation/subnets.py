"""Picks a subnet for each of a run's networks. Docker's default pools fit only 30 networks."""

import random
import re
import socket
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Network
from pathlib import Path
from typing import TypeVar

import psutil

from lab.drivers.docker.engine import Engine
from lab.drivers.loopback import LOOPBACK
from lab.terraform.configuration import Configuration

# The second pool (reserved for benchmarking) is the fallback if a VPN routes all of 10.0.0.0/8.
_POOLS = (IPv4Network("10.212.0.0/14"), IPv4Network("198.18.0.0/15"))
# The pools for fixed subnets that are larger than a /24, and for IPv6 subnets.
_LARGE_POOL, _IPV6_POOL = IPv4Network("10.224.0.0/11"), IPv6Network("fc00::/8")
# A process locks a subnet by binding a UDP port. Each kind of subnet has its own range of ports,
# which starts at one of these numbers.
_SMALL_LOCKS, _LARGE_LOCKS, _IPV6_LOCKS = 18_000, 19_600, 19_700
_CUSTOM_ADDRESSING = ("count", "for_each", "driver", "ipam_driver", "ipv6")

Subnet = TypeVar("Subnet", IPv4Network, IPv6Network)
AnySubnets = Iterable[IPv4Network | IPv6Network]


def networks_without_subnet(configuration: Configuration) -> set[str]:
    """The root module's single-instance networks whose subnet Docker would otherwise choose."""
    networks = [
        block
        for block in configuration.blocks("resource", configuration.root)
        if block.labels[0] == "docker_network"
    ]
    custom = [
        block
        for block in networks
        if block.nested("ipam_config") or any(map(block.attribute, _CUSTOM_ADDRESSING))
    ]
    return {block.labels[1] for block in networks} - {block.labels[1] for block in custom}


def claim(engine: Engine, held: ExitStack, avoid: AnySubnets = ()) -> IPv4Network | None:
    """Find a free /24. No other lab process will pick it while `held` is open."""
    subnets = [net for pool in _POOLS for net in pool.subnets(new_prefix=24)]
    candidates = _shuffled(subnets, _SMALL_LOCKS)
    candidates.sort(key=lambda entry: not entry[1].subnet_of(_POOLS[0]))
    return _claim_first(candidates, engine, held, avoid)


def claim_large(engine: Engine, held: ExitStack, avoid: AnySubnets) -> IPv4Network | None:
    candidates = _shuffled(_LARGE_POOL.subnets(new_prefix=16), _LARGE_LOCKS)
    return _claim_first(candidates, engine, held, avoid)


def claim_ipv6(engine: Engine, held: ExitStack, avoid: AnySubnets) -> IPv6Network | None:
    candidates = _shuffled(_IPV6_POOL.subnets(new_prefix=16), _IPV6_LOCKS)
    return _claim_first(candidates, engine, held, avoid)


def _shuffled(subnets: Iterable[Subnet], first_port: int) -> list[tuple[int, Subnet]]:
    return sorted(enumerate(subnets, first_port), key=lambda _: random.random())


def _claim_first(
    candidates: list[tuple[int, Subnet]], engine: Engine, held: ExitStack, avoid: AnySubnets
) -> Subnet | None:
    taken = [*_local_networks(), *engine.subnets(), *avoid]
    for port, subnet in candidates:
        if not _overlaps(subnet, taken):
            # A bound port works as a lock across all users, and is released when its process ends.
            lock = socket.socket(type=socket.SOCK_DGRAM)
            with suppress(OSError):
                lock.bind((LOOPBACK, port))
                # Check again: another process may have created the network and released the lock.
                if not _overlaps(subnet, engine.subnets()):
                    held.enter_context(lock)
                    return subnet
            lock.close()
    return None


def _overlaps(subnet: IPv4Network | IPv6Network, others: AnySubnets) -> bool:
    return any(other.version == subnet.version and subnet.overlaps(other) for other in others)


def _local_networks() -> Iterator[IPv4Network]:
    """The networks that must stay reachable: this machine's interfaces, routes and DNS servers."""
    for addresses in psutil.net_if_addrs().values():
        for address in addresses:
            if address.family == socket.AF_INET:
                yield IPv4Network((address.address, address.netmask or 32), strict=False)
    with suppress(OSError):
        for route in map(str.split, Path("/proc/net/route").read_text().splitlines()[1:]):
            base, mask = (IPv4Address(bytes.fromhex(route[column])[::-1]) for column in (1, 7))
            # A default route, or a VPN's pair of /1 routes, covers every address, so skip it.
            if (network := IPv4Network(f"{base}/{mask}")).prefixlen > 1:
                yield network
    with suppress(OSError):
        settings = Path("/etc/resolv.conf").read_text()
        yield from map(IPv4Network, re.findall(r"(?m)^nameserver\s+([\d.]+)\s*$", settings))
