"""Decides which hosts may be a saved machine's successor, and whether one of them is."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from lab.forecast.machines import identity
from lab.forecast.machines.identity import Candidates, HostFinder, OtherMachine
from lab.forecast.machines.observations import Description
from lab.forecast.machines.succession import Expected, hardware_of, identity_of, storage_of
from lab.rescue.manifest import Archive
from lab.restore.target import NoSuccessor
from lab.risk.disks.planned_disks import PlannedMachine, machine_in_state
from lab.terraform.plan import Change
from lab.terraform.state import State

_APPLY_FIRST = "Run the apply first"


@dataclass(frozen=True)
class WantedMachine:
    archive: Archive
    state: State | None
    # The host that the user has named. It is taken on trust, unless it is the old machine.
    into: str | None

    @cached_property
    def expected(self) -> Expected:
        successor = self.archive.successor
        return Expected.model_validate(successor.facts if successor else {})

    @property
    def is_on_trust(self) -> bool:
        return bool(self.into) or not self.archive.old

    def check_state(self) -> None:
        """Raise if no host could be confirmed, whatever it says about itself."""
        successor = self.archive.successor
        if not (self.into or successor or self.archive.target):
            raise NoSuccessor(f"the plan has no machine in its place. {self._name_the_host}")
        if self.is_on_trust or not successor or not self.expected.is_replaced:
            return
        if not self.state:
            raise NoSuccessor(
                "the lab cannot read the state, which says which machine is the new one. Pass "
                f"--live or --state FILE. {self._name_the_host}"
            )
        if not self._planned:
            raise NoSuccessor(f"the state has no {successor.address}. {_APPLY_FIRST}.")
        if self.expected.old_id and self._planned.machine.id == self.expected.old_id:
            raise NoSuccessor(
                f"{successor.address} is still the old machine in the state. {_APPLY_FIRST}."
            )

    def candidates(self, inventory: Mapping[str, Mapping[str, str]]) -> Candidates:
        if self._planned and not self.into:
            if (found := HostFinder(inventory).candidates(self._planned)).is_certain:
                return found
            names = [*found.hosts, self.archive.target]
        else:
            names = [self.into or self.archive.target]
        if hosts := [name for name in dict.fromkeys(names) if name and name in inventory]:
            return Candidates(hosts, is_certain=False)
        if self.is_on_trust:
            raise NoSuccessor(f"the inventory has no host {names[0]}. {self._name_the_host}")
        raise NoSuccessor(
            "no host in the inventory has the new machine's id, address or name. Update the "
            f"inventory. {identity.HOW_TO_MATCH}, if it has none of those."
        )

    def confirm(self, found: Description, *, is_certain: bool) -> None:
        """Raise OtherMachine unless this is the successor."""
        if not (old := self.archive.old):
            self._refuse_if_untouched_since_save(found)
            return
        has_old_hardware = all(old.facts.get(k) == v for k, v in hardware_of(found).items())
        if self.expected.is_replaced and old.facts == identity_of(found):
            raise OtherMachine(f"it is the old machine. {_APPLY_FIRST}, and update the inventory")
        if self.into:
            return
        if self.expected.is_replaced and self._planned:
            try:
                identity.confirm(self._planned, found, is_certain=is_certain, source="state")
            except OtherMachine as error:
                raise OtherMachine(f"{error}. {identity.HOW_TO_CORRECT}") from None
            return
        if not has_old_hardware:
            raise OtherMachine(f"it is not the saved machine, which the plan keeps. {self._into}")
        for path, before in self.expected.storage.items():
            if storage_of(found, path) == before:
                raise OtherMachine(f"the file system at {path} has not been erased. {_APPLY_FIRST}")

    def _refuse_if_untouched_since_save(self, found: Description) -> None:
        """A rescue from an earlier release has no identity, so only the times can tell."""
        if self.into or self.archive.mount_points or not self.archive.saved_at:
            return
        started = max([found.booted, *(record.created or 0 for record in found.instances.values())])
        if started - (found.now - found.received) < self.archive.saved_at.timestamp():
            raise OtherMachine(
                f"it has been running since before the save. {_APPLY_FIRST}. {self._into}"
            )

    @cached_property
    def _planned(self) -> PlannedMachine | None:
        if not (self.state and self.archive.successor):
            return None
        resources = [
            Change(one.address, one.type, "none", before=one.attributes, after=one.attributes)
            for one in self.state.instances
        ]
        return machine_in_state(self.archive.successor.address, resources)

    @property
    def _into(self) -> str:
        return f"To choose the host yourself, pass --into {self.archive.saved_from}=HOST"

    @property
    def _name_the_host(self) -> str:
        return f"{self._into}."
