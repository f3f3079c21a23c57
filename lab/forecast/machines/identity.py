"""Finds a plan's machine in the inventory, and confirms that the host really is that machine."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from lab.core.errors import ToolError
from lab.forecast.machines.disk_mapping import has_label
from lab.forecast.machines.observations import Description
from lab.risk.disks.planned_disks import PlannedMachine
from lab.terraform.address import segments

# The user can set these two variables for a host. The others come from inventory plugins.
RESOURCE_VARIABLE, FIRST_BOOT_VARIABLE = "lab_resource", "lab_first_boot"
_ADDRESS_VARIABLES = ("ansible_host", "ansible_ssh_host")
_ID_VARIABLES = ("instance_id", "ec2_instance_id", "ansible_aws_ssm_instance_id", "id")
VARIABLES = (RESOURCE_VARIABLE, FIRST_BOOT_VARIABLE, *_ADDRESS_VARIABLES, *_ID_VARIABLES)

HOW_TO_MATCH = f"Set the variable {RESOURCE_VARIABLE} of its host to the resource's address"
HOW_TO_CORRECT = (
    f"Correct this host's address in the inventory, or set the variable {RESOURCE_VARIABLE} of the "
    "right host to the resource's address"
)


class OtherMachine(ToolError):
    """The host that answered is not the machine in the plan."""


@dataclass(frozen=True)
class Candidates:
    hosts: Sequence[str]
    # False if the hosts only have a matching name, or if there are several of them.
    is_certain: bool


class HostFinder:
    def __init__(self, inventory: Mapping[str, Mapping[str, str]]) -> None:
        self._by_resource: dict[str, list[str]] = defaultdict(list)
        self._by_value: dict[str, list[str]] = defaultdict(list)
        for host, variables in inventory.items():
            if RESOURCE_VARIABLE in variables:
                self._by_resource[variables[RESOURCE_VARIABLE]].append(host)
                continue
            values = (variables.get(name) for name in (*_ADDRESS_VARIABLES, *_ID_VARIABLES))
            for value in {host, *filter(None, values)}:
                self._by_value[value].append(host)

    def candidates(self, planned: PlannedMachine) -> Candidates:
        machine, change = planned.machine, planned.change
        if hosts := self._by_resource.get(change.address):
            return Candidates(hosts, len(hosts) == 1)
        # A short numeric id, as Proxmox has, could be any host's `id` variable.
        resource_id = str(change.before.get("id") or "")
        ids = [machine.id, None if resource_id.isdecimal() else resource_id]
        if hosts := self._hosts_with(ids) or self._hosts_with(machine.addresses):
            return Candidates(hosts, len(hosts) == 1)
        # For aws_instance.web["blue"], try "blue" and "web" too.
        own_names = re.findall(r'[^\[\]"]+', segments(change.address)[-1])[::-1]
        return Candidates(self._hosts_with(machine.names) or self._hosts_with(own_names), False)

    def _hosts_with(self, values: Sequence[str | None]) -> list[str]:
        found = (host for value in values if value for host in self._by_value.get(value, ()))
        return list(dict.fromkeys(found))


def confirm(
    planned: PlannedMachine, found: Description, *, is_certain: bool, source: str = "plan"
) -> None:
    """Raise an error unless there is evidence that the host is the machine in the plan or state."""
    machine = planned.machine
    if machine.id and machine.id_pattern:
        # The hardware's ids come first. cloud-init's id can be left over from the image.
        reported = [
            value
            for value in (*found.hardware_ids, found.cloud_id)
            if value and re.fullmatch(machine.id_pattern, value, re.IGNORECASE)
        ]
        if reported and reported[0].lower() == machine.id.lower():
            return
        if reported:
            raise OtherMachine(
                f"it is the machine {reported[0]}, but the {source} is for {machine.id}"
            )
    # A label that contains a disk's id is unique, but a device path is not.
    has_planned_disk = any(
        has_label(device, [label for label in disk.labels if _contains_id(label, disk.id)])
        for disk in machine.disks
        for device in found.devices.values()
    )
    has_address = bool({*found.addresses} & {*machine.addresses} - {"127.0.0.1"})
    if not (has_planned_disk or has_address or (is_certain and not machine.id_pattern)):
        raise OtherMachine(
            f"it has neither the id, nor an address, nor a disk of the machine in the {source}"
        )


def _contains_id(label: str, disk_id: str | None) -> bool:
    start = (disk_id or "").replace("-", "")[:16]
    return len(start) >= 8 and start.lower() in label.replace("-", "").lower()
