"""Replaces a configuration's fixed host ports with free ones, so that runs do not collide."""

import re
import secrets
import threading
from collections.abc import Iterable, Iterator, Mapping

from lab.drivers.loopback import LOOPBACK, is_port_free
from lab.isolation.expressions import operand, with_value
from lab.terraform.address import without_keys
from lab.terraform.configuration import Configuration
from lab.terraform.hcl import Block, Splice
from lab.terraform.plan import Plan

# Replacement ports come from below the range that Docker and the kernel assign automatically.
_FIRST_PORT, _PORT_COUNT = 20_000, 12_000
# In a table of moved ports, this key holds the distance by which all unlisted ports are moved.
_SHIFT = -1
# Matches a port expression that the lab has already rewritten. Such expressions are read back when
# a workshop learner edits the run's copy of the configuration.
_WRAPPED = re.compile(
    r"(?s)\[for v in \[(.*)\] : v == null \? null : lookup\(\{ \"0\" = 0.*\]\[0\]"
)

# A port looks free until its container starts, so parallel runs also avoid each other's choices.
_chosen: set[int] = set()
_choosing = threading.Lock()


def literal_ports(configuration: Configuration) -> set[int]:
    return {
        int(external.value)
        for block in configuration.blocks("resource")
        for ports in block.nested("ports")
        if (external := ports.attribute("external")) and external.value.isdecimal()
    }


def assign_free_ports(moved: dict[int, int], fixed: Iterable[int]) -> bool:
    """Map each fixed port that is not yet in `moved` to a free port. Return whether any was new."""
    new = sorted(set(fixed) - {0, *moved})
    with _choosing:
        if len(_chosen) > _PORT_COUNT // 2:
            _chosen.clear()
        for port in new:
            while port not in moved:
                candidate = _FIRST_PORT + secrets.randbelow(_PORT_COUNT)
                if candidate not in {*_chosen, *moved.values()} and is_port_free(candidate):
                    moved[port] = candidate
                    _chosen.add(candidate)
    return bool(new)


def unassigned_ports(plan: Plan, configuration: Configuration) -> Iterator[int]:
    """Find the fixed host ports in the plan that have not been given a free port yet.

    The expression that `confine` writes turns such a port negative, which is how it is recognised.
    """
    for change in plan.changes:
        if change.type != "docker_container":
            continue
        externals = [port.get("external") for port in change.after.get("ports") or []]
        yield from (-port for port in externals if port and port < 0)
        # A port that is unknown until the apply cannot be listed in the table in advance.
        is_pending = None in externals or change.unknown.get("ports") is True
        blocks = configuration.find(without_keys(change.address)) if is_pending else []
        if any(map(_computes_ports, blocks)):
            yield _SHIFT


def confine(container: Block, moved: Mapping[int, int]) -> Iterator[Splice]:
    listed = {0: 0} | {fixed: free for fixed, free in moved.items() if fixed != _SHIFT}
    table = ", ".join(f'"{fixed}" = {free}' for fixed, free in listed.items())
    shift = moved.get(_SHIFT)
    otherwise = f"{_FIRST_PORT} + (v + {shift}) % {_PORT_COUNT}" if shift else "0 - v"
    for ports in container.nested("ports"):
        ip = ports.attribute("ip")
        if not ip or ip.literal != LOOPBACK:
            yield from ports.setting("ip", f'"{LOOPBACK}"')
        if external := ports.attribute("external"):
            wrapped = _WRAPPED.fullmatch(external.value)
            lookup = f"v == null ? null : lookup({{ {table} }}, tostring(v), {otherwise})"
            yield external.assignment(
                with_value(wrapped[1] if wrapped else operand(external), lookup)
            )


def _computes_ports(container: Block) -> bool:
    externals = (ports.attribute("external") for ports in container.nested("ports"))
    return any(external and not external.value.isdecimal() for external in externals)
