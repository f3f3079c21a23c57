"""Moves fixed subnets, and all addresses in them, because the user's real networks use them.

A subnet moves by a change of its leading numbers: 172.20.0.5 becomes 10.213.7.5, for example. So
one replacement in the text moves a subnet, its gateway, and an address inside a longer string.
"""

import re
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network

from lab.core.errors import ToolError
from lab.drivers.docker.engine import Engine
from lab.isolation import subnets
from lab.terraform.hcl import quoted

Subnet = IPv4Network | IPv6Network


@dataclass
class MovedSubnets:
    # Maps the old start of an address, such as "172.20.0.", to the new one.
    prefixes: dict[str, str] = field(default_factory=dict)

    def add(self, fixed: Iterable[Subnet], engine: Engine, held: ExitStack) -> None:
        largest_first = sorted(fixed, key=lambda subnet: subnet.prefixlen)
        for subnet in largest_first:
            if self.moved(str(subnet)) != str(subnet):
                continue
            free: Subnet | None
            if subnet.version == 6:
                free, parts = subnets.claim_ipv6(engine, held, largest_first), 1
            elif subnet.prefixlen < 24:
                free, parts = subnets.claim_large(engine, held, largest_first), 2
            else:
                free, parts = subnets.claim(engine, held, largest_first), 3
            if not free:
                raise ToolError(
                    f"the copy needs a free subnet in place of {subnet}, and the lab found none. "
                    "Remove unused Docker networks, or run `lab clean`."
                )
            self.prefixes[_prefix(subnet, parts)] = _prefix(free, parts)

    def moved(self, text: str) -> str:
        return _replaced(text, self.prefixes)

    def restored(self, text: str) -> str:
        return _replaced(text, {new: old for old, new in self.prefixes.items()})

    def expression(self, text: str) -> str:
        """HCL that moves the addresses in the value of the expression `text`."""
        for old, new in self.prefixes.items():
            text = f"replace({text}, {quoted(f'/{_pattern(old)}/')}, {quoted(f'{new}$1')})"
        return text


def _prefix(subnet: Subnet, parts: int) -> str:
    separator = "." if subnet.version == 4 else ":"
    return "".join(part + separator for part in str(subnet).split(separator)[:parts])


def _pattern(prefix: str) -> str:
    """Build a regex that matches an address with this prefix, and captures the rest of it.

    The regex is valid both in Python and in Terraform.
    """
    if prefix.endswith(":"):
        return rf"(?i)\b{prefix}([0-9a-f]*:)"
    rest = r"\.".join([r"\d+"] * (4 - prefix.count(".")))
    return rf"\b{re.escape(prefix)}({rest})\b"


def _replaced(text: str, prefixes: dict[str, str]) -> str:
    for old, new in prefixes.items():
        text = re.sub(_pattern(old), rf"{new}\1", text)
    return text
