"""Builds the forecast of each affected resource, from the plan and from what its machines show."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from lab.core.errors import ToolError
from lab.drivers.ansible.machine_sessions import MachineSession
from lab.forecast.context import ForecastContext
from lab.forecast.inventory import UserInventory
from lab.forecast.platform import ExaminedResource, RescueTarget, host_forecast
from lab.forecast.platforms.machine import guest
from lab.forecast.platforms.machine.file_fates import FileFates
from lab.forecast.platforms.machine.machine_files import MachineFiles
from lab.forecast.platforms.machine.observations import Description
from lab.forecast.platforms.machine.planned_disks import (
    AffectedResource,
    PlannedMachine,
    after_first_boot,
)
from lab.forecast.platforms.machine.playbook_check import CheckedTask, PlaybookProof
from lab.forecast.platforms.machine.reading import Reading, Unread
from lab.forecast.platforms.machine.rules import Disk, may_differ
from lab.results.forecast import DiskForecast, HostForecast, PathFate

_NO_MACHINE = "no machine in the plan has this volume attached, so it was not read"
_GROUP = "the state does not name the group's machines, so they were not read"


def from_plan(context: ForecastContext, resource: AffectedResource) -> HostForecast:
    hide = context.secrets.hide
    disks = [
        DiskForecast(
            name=hide(disk.name),
            id=disk.id and hide(disk.id),
            fate=disk.outcome.fate,
            reason=hide(disk.outcome.reason),
            advice=disk.outcome.advice if disk.outcome.fate != "kept" else None,
        )
        for disk in resource.disks
    ]
    return host_forecast(
        resource.change, inspected=False, may_hold_data=not resource.is_harmless, disks=disks
    )


@dataclass
class ReadMachine:
    """The fates of one machine's files. Each file belongs to the resource that erases its disk."""

    planned: PlannedMachine
    reading: Reading
    tasks: Sequence[CheckedTask]

    def files_of(self, resource: AffectedResource) -> Iterator[PathFate]:
        reading, is_machine = self.reading, resource.change is self.planned.change
        proof = PlaybookProof(self.tasks, self._fates, reading.description.login_uid)
        for mount in reading.disks.mounts:
            disk = self._after_first_boot(mount.disk)
            if mount.disk.outcome.fate == "kept":
                if is_machine:
                    is_kept = disk.outcome.fate == "kept"
                    reason = f"{disk.name}: {disk.outcome.reason}"
                    yield PathFate.of(mount.path, "kept" if is_kept else "unknown", reason)
            elif self._belongs_to(disk, resource):
                if mount.is_from_image and reading.boot_doubt:
                    reason = f"the lab cannot list all the changes: {reading.boot_doubt}"
                    yield PathFate.of(mount.path, "unknown", reason)
                files = self._by_mount.get(mount.path, ())
                yield from files if disk.outcome.fate == "unknown" else map(proof.applied_to, files)
        for name, disk in reading.disks.unmounted.items():
            if name not in reading.scan.blank_devices and self._belongs_to(disk, resource):
                reason = f"this device is not mounted and not blank, and it is on {disk.name}"
                yield PathFate.of(f"/dev/{name}", "unknown", reason)

    def doubt_of(self, resource: AffectedResource) -> str | None:
        names = [d.name for d in self.reading.disks.missing if self._belongs_to(d, resource)]
        return f"the lab did not find this on the machine: {', '.join(names)}" if names else None

    def confirm_unchanged(self, session: MachineSession) -> None:
        now, before = Description.parse(session.call(guest.DESCRIBE)), self.reading.description
        if (now.hardware_ids, now.cloud_id) != (before.hardware_ids, before.cloud_id):
            raise ToolError("the host is no longer the machine that the forecast read")

    def _belongs_to(self, disk: Disk, resource: AffectedResource) -> bool:
        if disk.erased_by:
            return disk.erased_by is resource.change
        # A disk that the plan does not have may be one of those that the lab did not find.
        is_unplanned = disk not in self.planned.machine.disks
        causes = (missing.erased_by for missing in self.reading.disks.missing)
        return resource.change is self.planned.change or (
            is_unplanned and any(cause is resource.change for cause in causes)
        )

    def _after_first_boot(self, disk: Disk) -> Disk:
        """The plan may show only a hash of the user data, but the machine has the text."""
        change = self.planned.change
        is_same = not any(
            may_differ(change, name) for name in change.configured if "user_data" in name
        )
        if change.action == "replace" and is_same and not self.planned.machine.user_data:
            found = self.reading.description
            return next(after_first_boot([disk], found.cloud_config + found.user_data))
        return disk

    @cached_property
    def _fates(self) -> FileFates:
        reading = self.reading
        return FileFates(
            reading.scan,
            reading.scanned,
            reading.boot,
            reading.description.accounts,
            is_rebuilt=self.planned.change.action != "delete",
        )

    @cached_property
    def _by_mount(self) -> Mapping[str, Sequence[PathFate]]:
        return self._fates.by_mount()


def from_machines(
    context: ForecastContext,
    inventory: UserInventory,
    resource: AffectedResource,
    machines: Mapping[PlannedMachine, ReadMachine | Unread],
) -> ExaminedResource:
    forecast = from_plan(context, resource)
    if resource.is_harmless:
        return ExaminedResource(forecast)
    # A volume that several machines share is read through any one of them.
    results = [machines[planned] for planned in resource.machines if planned in machines]
    results.sort(key=lambda result: isinstance(result, Unread))
    result = results[0] if results else Unread(None, _GROUP if resource.machines else _NO_MACHINE)
    if isinstance(result, Unread):
        files = [PathFate.of("/", "unknown", result.reason)]
        update = {"inspected": True, "name": result.host, "files": files}
        return ExaminedResource(forecast.model_copy(update=update))
    reading, files = result.reading, list(result.files_of(resource))
    update = {"inspected": True, "name": reading.host, "files": files}
    lost = {file.exact_path for file in files if file.fate == "lost"}
    mount_points = [
        mount.path
        for mount in reading.scanned
        if not mount.is_from_image and any(f.path.startswith(f"{mount.path}/") for f in files)
    ]
    return ExaminedResource(
        forecast.model_copy(update={**update, "doubt": result.doubt_of(resource)}),
        MachineFiles(
            context, inventory, reading.host, reading.scan.changed, result.confirm_unchanged
        ),
        # The image's own version of a changed file is not available, so only lost files get diffs.
        lambda path, max_bytes: b"" if path in lost else None,
        RescueTarget(
            "machine",
            None if result.planned.change.action == "delete" else reading.host,
            lambda path: True,
            mount_points=mount_points,
        ),
    )
