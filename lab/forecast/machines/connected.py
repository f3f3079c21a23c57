"""Reads the affected machines through the inventory, and checks the playbook on them."""

import re
from collections.abc import Mapping, Sequence

from lab.forecast.context import ForecastContext
from lab.forecast.examination import ExaminedResource
from lab.forecast.machines.machine_files import Connector
from lab.forecast.machines.playbook_check import CheckedTask, check_playbook_on
from lab.forecast.machines.reading import MachineReader, Reading, Unread
from lab.forecast.machines.resource_results import ReadMachine, from_machines
from lab.forecast.user_ansible.inventory import UserInventory
from lab.forecast.user_ansible.playbook import UserPlaybook
from lab.risk.disks.planned_disks import AffectedResource, PlannedMachine

_IMAGE_ATTRIBUTE = re.compile(r"ami|image|template|clone|boot_disk|block_device")


def read_machines(
    context: ForecastContext,
    resources: Sequence[AffectedResource],
    inventory: UserInventory,
    doubt: str | None,
) -> tuple[list[ExaminedResource], list[str]]:
    """Returns each resource's forecast, and warnings."""
    playbook = context.options.playbook
    wanted = {
        planned: None
        for resource in resources
        for planned in resource.machines
        if not (resource.is_harmless or planned.machine.is_group)
    }
    readings = MachineReader(context, inventory).read(list(wanted)) if wanted else {}
    tasks, warnings = _check(context, playbook, readings) if playbook else ({}, [])
    machines = {
        planned: ReadMachine(planned, reading, tasks.get(reading.host, ()), context.secrets.hide)
        if isinstance(reading, Reading)
        else reading
        for planned, reading in readings.items()
    }
    connector = Connector(context, inventory)
    return [from_machines(context, connector, r, machines, doubt) for r in resources], warnings


def _check(
    context: ForecastContext,
    playbook: UserPlaybook,
    readings: Mapping[PlannedMachine, Reading | Unread],
) -> tuple[dict[str, list[CheckedTask]], list[str]]:
    hosts = [
        reading.host
        for planned, reading in readings.items()
        if isinstance(reading, Reading) and planned.change.action != "delete"
    ]
    if not hosts:
        return {}, []
    changing_values = [
        value
        for planned in readings
        for value in (
            planned.change.before.get("id"),
            planned.machine.id,
            *planned.machine.addresses,
        )
        if isinstance(value, str) and value and not value.isdecimal()
    ]
    # A volume that holds the root file system can have a new image too.
    keeps_image = not any(
        any(map(_IMAGE_ATTRIBUTE.search, planned.change.because))
        or any(disk.is_root and disk.erased_by for disk in planned.machine.disks)
        for planned in readings
    )
    return check_playbook_on(context, playbook, hosts, changing_values, keeps_image=keeps_image)
