"""Builds the forecast of each affected resource, from what its machines show."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from lab.forecast.context import ForecastContext
from lab.forecast.examination import ExaminedResource, RescueDetails, RescueTarget
from lab.forecast.files.judging import SAFE_FATES
from lab.forecast.machines.disk_mapping import MappedMount
from lab.forecast.machines.file_fates import FileFates
from lab.forecast.machines.machine_files import Connector, MachineFiles
from lab.forecast.machines.planned_results import from_plan
from lab.forecast.machines.playbook_check import CheckedTask, PlaybookProof
from lab.forecast.machines.reading import Reading, Unread
from lab.results.forecast import PathFate
from lab.risk.disks.planned_disks import (
    AffectedResource,
    PlannedMachine,
)
from lab.risk.disks.rules import Disk

_NO_MACHINE = (
    "no machine in the plan has this disk, so it was not read. To read it, attach it to a machine "
    "that is in the state and in the inventory"
)
_GROUP = (
    "the state does not name the group's machines, so the lab cannot connect to them. Back up "
    "their disks by other means"
)


@dataclass
class ReadMachine:
    """The fates of one machine's files. Each file belongs to the resource that erases its disk."""

    planned: PlannedMachine
    reading: Reading
    tasks: Sequence[CheckedTask]
    hide: Callable[[str], str]

    def files_of(self, resource: AffectedResource) -> Iterator[PathFate]:
        reading, is_machine = self.reading, resource.change is self.planned.change
        proof = PlaybookProof(self.tasks, self._fates, reading.description.login_uid)
        for mount in reading.disks.mounts:
            disk = mount.disk
            if disk.outcome.fate == "kept":
                if is_machine:
                    yield PathFate.of(mount.path, "kept", f"{disk.name}: {disk.outcome.reason}")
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

    def mounts_of(self, resource: AffectedResource) -> list[MappedMount]:
        return [mount for mount in self.reading.scanned if self._belongs_to(mount.disk, resource)]

    def _belongs_to(self, disk: Disk, resource: AffectedResource) -> bool:
        if disk.erased_by:
            return disk.erased_by is resource.change
        # A disk that the plan does not have may be one of those that the lab did not find.
        is_unplanned = disk not in self.reading.planned_disks
        causes = (missing.erased_by for missing in self.reading.disks.missing)
        return resource.change is self.planned.change or (
            is_unplanned and any(cause is resource.change for cause in causes)
        )

    @cached_property
    def _fates(self) -> FileFates:
        reading = self.reading
        return FileFates(
            reading.scan,
            reading.scanned,
            reading.boot,
            reading.description.accounts,
            is_rebuilt=self.planned.change.action != "delete",
            hide=self.hide,
        )

    @cached_property
    def _by_mount(self) -> Mapping[str, Sequence[PathFate]]:
        return self._fates.by_mount()


def from_machines(
    context: ForecastContext,
    connector: Connector,
    resource: AffectedResource,
    machines: Mapping[PlannedMachine, ReadMachine | Unread],
    doubt: str | None,
) -> ExaminedResource:
    forecast = from_plan(context, resource, doubt)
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
    reading = result.reading
    files = [
        replace(file, fate="unknown", reason=doubt) if doubt and file.fate in SAFE_FATES else file
        for file in result.files_of(resource)
    ]
    if resource.change is result.planned.change:
        forecast = from_plan(context, replace(resource, disks=list(reading.planned_disks)), doubt)
    update = {"inspected": True, "name": reading.host, "files": files}
    lost = {file.exact_path for file in files if file.fate == "lost"}
    mount_points = [
        mount.path
        for mount in reading.scanned
        if not (mount.is_from_image or mount.is_in_memory)
        if any(file.path.startswith(f"{mount.path}/") for file in files)
    ]
    forecast = forecast.model_copy(update={**update, "doubt": result.doubt_of(resource)})
    source, mounts = MachineFiles(connector, reading), result.mounts_of(resource)

    def details() -> RescueDetails:
        from lab.forecast.machines.rescue_details import MachineDetails

        playbook = context.options.playbook
        return MachineDetails(forecast, result.planned, source, mounts, result.tasks, playbook)()

    return ExaminedResource(
        forecast,
        source,
        # The image's own version of a changed file is not available, so only lost files get diffs.
        lambda path, max_bytes: b"" if path in lost else None,
        RescueTarget(
            "machine",
            None if result.planned.change.action == "delete" else reading.host,
            lambda path: True,
            mount_points=mount_points,
            details=details,
        ),
    )
