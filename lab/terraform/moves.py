"""Follows the `moved` blocks of a configuration, for addresses without keys."""

from collections.abc import Iterable, Iterator

from lab.terraform.address import without_keys
from lab.terraform.configuration import Configuration
from lab.terraform.hcl import Block


def other_addresses(configuration: Configuration, addresses: Iterable[str]) -> dict[str, str]:
    """Map each earlier or later address of these resources to the one that was given."""
    moves = list(_moves(configuration))
    given = {address: address for address in addresses}
    found = dict(given)
    for pairs in (moves, [(new, old) for old, new in moves]):
        reached = given
        # A chain of moves uses each of them at most once.
        for _ in pairs:
            reached = {
                to + address.removeprefix(start): first
                for address, first in reached.items()
                for start, to in pairs
                if start != to and f"{address}.".startswith(f"{start}.")
            }
            found = reached | found
    return {address: first for address, first in found.items() if address not in given}


def target(block: Block, name: str) -> str:
    """The address in the `from` or `to` of a moved, import or removed block."""
    return without_keys(found.value.strip('"')) if (found := block.attribute(name)) else ""


def _moves(configuration: Configuration) -> Iterator[tuple[str, str]]:
    for block in configuration.blocks():
        for address in configuration.addresses_of(block) if block.name == "moved" else ():
            prefix = address.removesuffix("moved")
            yield prefix + target(block, "from"), prefix + target(block, "to")
