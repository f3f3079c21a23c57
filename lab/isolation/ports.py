"""Replaces a configuration's fixed host ports with free ones, so that runs do not collide."""

import secrets
from collections.abc import Iterable

from lab.drivers.loopback import is_port_free
from lab.terraform.plan import Plan

# Replacement ports come from below the range that Docker and the kernel assign automatically.
_FIRST_PORT, _PORT_COUNT = 20_000, 12_000


def assign_free_ports(moved: dict[int, int], fixed: Iterable[int]) -> bool:
    """Map each fixed port that is not yet in `moved` to a free port. Return whether any was new."""
    new = sorted(set(fixed) - {0, *moved})
    for port in new:
        while port not in moved:
            candidate = _FIRST_PORT + secrets.randbelow(_PORT_COUNT)
            if candidate not in moved.values() and is_port_free(candidate):
                moved[port] = candidate
    return bool(new)


def unassigned_ports(plan: Plan) -> set[int]:
    """The fixed ports that have no replacement yet. Confinement makes them negative in the plan."""
    return {
        -port["external"]
        for change in plan.changes
        if change.type == "docker_container"
        for port in change.after.get("ports") or []
        if (port.get("external") or 0) < 0
    }
