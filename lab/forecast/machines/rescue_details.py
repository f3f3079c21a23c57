"""What only a save needs to know about a machine."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from lab.forecast.examination import RescueDetails
from lab.forecast.machines.disk_mapping import MappedMount
from lab.forecast.machines.machine_files import MachineFiles
from lab.forecast.machines.playbook_check import CheckedTask
from lab.forecast.machines.reading import Reading
from lab.forecast.machines.succession import Expected, identity_of, storage_of
from lab.forecast.rescue.playbook_sources import PlaybookSources
from lab.forecast.user_ansible.playbook import UserPlaybook
from lab.rescue.manifest import Identity, Successor
from lab.rescue.policy import Evidence
from lab.results.forecast import HostForecast, PathFate
from lab.results.path_groups import PACKAGE_RECORDS
from lab.risk.disks.planned_disks import PlannedMachine

# With the old version of one of these, the new machine might not boot, or not be reachable.
_DESCRIBES_THE_MACHINE = re.compile(
    r"/boot/.+|/etc/(fstab|crypttab|hostname|network/interfaces(\.d/.+)?"
    r"|(netplan|systemd/network|sysconfig/network-scripts|NetworkManager/system-connections)/.+)"
)


@dataclass(frozen=True)
class MachineDetails:
    forecast: HostForecast
    planned: PlannedMachine
    source: MachineFiles
    # The mounts whose files this resource erases.
    mounts: Sequence[MappedMount]
    tasks: Sequence[CheckedTask]
    playbook: UserPlaybook | None

    def __call__(self) -> RescueDetails:
        reading = self._reading
        old = Identity(id=self.forecast.id, facts=identity_of(reading.description))
        return RescueDetails(old, self._successor(), self.source, self._evidence, [reading.host])

    @property
    def _reading(self) -> Reading:
        return self.source.reading

    def _successor(self) -> Successor | None:
        change, found = self.planned.change, self._reading.description
        if change.action == "delete":
            return None
        users = {account.name: account.uid for account in found.accounts}
        expected = Expected(
            is_replaced=change.action == "replace",
            old_id=self.planned.machine.id,
            storage={mount.path: storage_of(found, mount.path) or [] for mount in self.mounts},
            owners={"user": users, "group": dict(found.groups)},
        )
        return Successor(
            address=change.address,
            name=self._reading.host,
            is_same_object=not (expected.is_replaced or "/" in expected.storage),
            facts=expected.model_dump(),
        )

    def _evidence(self, path: str) -> Evidence:
        file, tasks = self._files.get(path), self._tasks_by_path.get(path, ())
        if file and (file.package or PACKAGE_RECORDS.fullmatch(path)):
            return Evidence(is_package_file=True)
        if file and file.type == "file" and _DESCRIBES_THE_MACHINE.fullmatch(path):
            return Evidence("the new machine", "it describes the machine's own disks or network")
        if tasks and file and file.type == "file":
            return Evidence("the playbook", self._change(path, tasks))
        return Evidence("the new image" if file and file.fate == "differs" else None)

    def _change(self, path: str, tasks: Sequence[CheckedTask]) -> str | None:
        """What shows that the playbook is meant to write another version on the new machine."""
        whole = [task for task in tasks if task.module in ("copy", "template")]
        if unstable := next((task.unstable_input for task in whole if task.unstable_input), None):
            return f"its task uses {unstable}"
        if not (self.playbook and self._sources) or all(task.is_ok for task in whole):
            return None
        found = self._reading.description
        written = self._reading.scan.changed[path].mtime - (found.now - found.received)
        names = [path, *(str(t.arguments.get("src") or self.playbook.file) for t in whole)]
        changes = (self._sources.compare(n, b"", None, written=written, created=0) for n in names)
        return next((change for change, _ in changes if change), None)

    @cached_property
    def _sources(self) -> PlaybookSources | None:
        return PlaybookSources(self.playbook) if self.playbook else None

    @cached_property
    def _files(self) -> dict[str, PathFate]:
        return {file.exact_path: file for file in self.forecast.files}

    @cached_property
    def _tasks_by_path(self) -> dict[str, list[CheckedTask]]:
        found = defaultdict(list)
        for task in self.tasks:
            for path in task.paths:
                found[path].append(task)
        return found
