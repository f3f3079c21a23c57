"""Addresses as steps, so that a prefix is a module call, a resource, or an instance of either."""

from functools import cache

from lab.terraform.address import segments
from lab.terraform.plan import Change

# Names and keys take turns, as in ("module.a", "", "random_id.b", "[0]").
Steps = tuple[str, ...]


@cache
def steps(address: str) -> Steps:
    parts, found = segments(address), list[str]()
    while parts:
        length = 3 if parts[0] == "data" else 2
        name, bracket, key = ".".join(parts[:length]).partition("[")
        found += (name, bracket + key)
        parts = parts[length:]
    return tuple(found)


def joined(parts: Steps) -> str:
    return "".join(part if n % 2 else f".{part}" for n, part in enumerate(parts))[1:]


def block_of(address: str) -> str:
    return ".".join(steps(address)[::2])


def keys_of(address: str) -> Steps:
    return tuple(filter(None, steps(address)[1::2]))


def is_index(step: str) -> bool:
    return step[1:-1].isdigit() and step[0] == "["


def is_counted(address: str) -> bool:
    return "[" in address and any(map(is_index, steps(address)))


def without_indexes(address: str) -> Steps:
    """What the addresses between which a `count` can shift an object have in common."""
    return tuple("" if is_index(step) else step for step in steps(address))


def is_managed(change: Change) -> bool:
    """Whether this is the current object of a resource that Terraform goes on managing."""
    is_data = "data." in change.address and steps(change.address)[-2].startswith("data.")
    return not (is_data or change.is_deposed or change.forgets or change.action == "forget")


def is_moved_implicitly(change: Change) -> bool:
    """Terraform itself moves an object to [0] when its block gains `count`, and back."""
    if not change.previous_address:
        return False
    old, new = steps(change.previous_address), steps(change.address)
    return old[:-1] == new[:-1] and {old[-1], new[-1]} == {"", "[0]"}
