"""Picks a subnet for each of a run's networks. Docker's default pools fit only 30 networks."""

import random
import re
import socket
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path

import psutil

from lab.drivers.docker.engine import Engine
from lab.drivers.loopback import LOOPBACK
from lab.terraform.configuration import Configuration

# The second pool (reserved for benchmarking) is the fallback if a VPN routes all of 10.0.0.0/8.
_POOLS = (IPv4Network("10.212.0.0/14"), IPv4Network("198.18.0.0/15"))
_FIRST_CLAIM_PORT = 18_000
_CUSTOM_ADDRESSING = ("count", "for_each", "driver", "ipam_driver", "ipv6")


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


def claim(engine: Engine, held: ExitStack) -> IPv4Network | None:
    """Find a free subnet. No other lab process will pick it while `held` is open."""
    taken = [*_local_networks(), *engine.subnets()]
    candidates = list(enumerate(net for pool in _POOLS for net in pool.subnets(new_prefix=24)))
    candidates.sort(key=lambda entry: (not entry[1].subnet_of(_POOLS[0]), random.random()))
    for number, subnet in candidates:
        if not any(map(subnet.overlaps, taken)):
            # A bound port works as a lock across all users, and is released when its process ends.
            lock = socket.socket(type=socket.SOCK_DGRAM)
            with suppress(OSError):
                lock.bind((LOOPBACK, _FIRST_CLAIM_PORT + number))
                # Check again: another process may have created the network and released the lock.
                if not any(map(subnet.overlaps, engine.subnets())):
                    held.enter_context(lock)
                    return subnet
            lock.close()
    return None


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
