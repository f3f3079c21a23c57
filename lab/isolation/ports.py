"""Host ports: free ones in place of fixed ones, and holding one that a host has left."""

import secrets
from collections.abc import Iterable

from lab.drivers.loopback import is_port_free
from lab.terraform.plan import Plan

# Below the range from which Docker and the kernel hand out ports.
_FIRST, _COUNT = 20_000, 12_000


def move(moved: dict[int, int], fixed: Iterable[int]) -> bool:
    """Give each fixed port a free one. Returns whether any was new."""
    new = sorted(set(fixed) - {0, *moved})
    for port in new:
        while port not in moved:
            candidate = _FIRST + secrets.randbelow(_COUNT)
            if candidate not in moved.values() and is_port_free(candidate):
                moved[port] = candidate
    return bool(new)


def unmoved(plan: Plan) -> set[int]:
    """The fixed ports that only the plan could tell; confinement makes them negative."""
    return {
        -port["external"]
        for change in plan.changes
        if change.type == "docker_container"
        for port in change.after.get("ports") or []
        if (port.get("external") or 0) < 0
    }
