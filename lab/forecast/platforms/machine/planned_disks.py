"""Applies the providers' rules to a plan, and finds the resources whose change affects a disk."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from lab.forecast.platforms.machine import providers
from lab.forecast.platforms.machine.rules import Disk, Machine, Outcome, Resources
from lab.terraform.plan import Change, Plan

# A rule raises one of these if the plan has a shape that the rule does not expect.
_UNEXPECTED_SHAPE = (LookupError, TypeError, AttributeError, ValueError)
_NOT_UNDERSTOOD = Outcome("unknown", "the lab does not understand this resource's attributes")

_OVERWRITES = re.compile(r"""\boverwrite["']?\s*:\s*["']?(true|yes|on)\b""", re.IGNORECASE)
_FORMATS = re.compile(r"\b(mkfs|mke2fs|wipefs)\b")
_CHECKS_FIRST = re.compile(r"\b(blkid|lsblk|file -s)\b")


@dataclass(frozen=True, eq=False)
class PlannedMachine:
    change: Change
    machine: Machine


@dataclass(frozen=True, eq=False)
class AffectedResource:
    """A resource that the forecast lists: a machine, a volume, or one that stops a machine."""

    change: Change
    disks: Sequence[Disk]
    # The machines through which these disks can be read.
    machines: list[PlannedMachine] = field(default_factory=list)

    @property
    def is_harmless(self) -> bool:
        return all(disk.outcome.fate == "kept" for disk in self.disks)


def affected_resources(plan: Plan) -> list[AffectedResource]:
    resources = Resources(plan)
    existing = [change for change in resources.all if change.action != "create"]
    volumes = [
        AffectedResource(change, [_volume(change, resources)])
        for change in existing
        if change.type in providers.VOLUMES
    ]
    # A Change holds dictionaries, so it cannot be a key itself. Its address is not unique either.
    others = {id(v.change): v for v in volumes if v.change.destroys or not v.is_harmless}
    at_risk = {v.disks[0].id: v for v in others.values() if v.disks[0].id and not v.is_harmless}
    found = []
    for change in (change for change in existing if change.type in providers.MACHINES):
        machine = _machine(change, resources)
        disks = [_with_fate_of_volume(disk, at_risk.get(disk.id or "")) for disk in machine.disks]
        if change.action == "replace":
            disks = list(after_first_boot(disks, machine.user_data))
        planned = PlannedMachine(change, replace(machine, disks=disks))
        for disk in disks:
            if cause := disk.erased_by:
                other = others.setdefault(id(cause), AffectedResource(cause, [disk]))
                other.machines.extend({planned} - {*other.machines})
        if change.destroys or any(d.outcome.fate != "kept" and not d.erased_by for d in disks):
            found.append(AffectedResource(change, disks, [planned]))
    return [*found, *others.values()]


def after_first_boot(disks: Sequence[Disk], user_data: str | None) -> Iterator[Disk]:
    """Make the surviving disks unknown if the new machine's user data may format them."""
    text = user_data or ""
    if _OVERWRITES.search(text) and re.search(r"\b(fs|disk)_setup\b", text):
        what = "has overwrite: true"
    elif (command := _FORMATS.search(text)) and not _CHECKS_FIRST.search(text):
        what = f"runs {command[0]}"
    else:
        yield from disks
        return
    outcome = Outcome(
        "unknown",
        f"the disk survives, but the user data {what}, so the new machine may format it",
        "Make the user data format a disk only if it is blank.",
    )
    for disk in disks:
        yield replace(disk, outcome=outcome) if disk.outcome.fate == "kept" else disk


def _machine(change: Change, resources: Resources) -> Machine:
    try:
        machine = providers.MACHINES[change.type](change, resources)
    except _UNEXPECTED_SHAPE:
        is_changed = change.destroys or change.action == "update"
        return Machine([Disk("disks", None, _NOT_UNDERSTOOD, is_root=True)] if is_changed else [])
    if change.destroys and not machine.disks:
        return replace(machine, disks=[Disk("disks", None, _NOT_UNDERSTOOD, is_root=True)])
    return machine


def _volume(change: Change, resources: Resources) -> Disk:
    try:
        return providers.VOLUMES[change.type](change, resources)
    except _UNEXPECTED_SHAPE:
        is_changed = change.destroys or change.action == "update"
        outcome = _NOT_UNDERSTOOD if is_changed else Outcome("kept", "the volume does not change")
        return Disk("volume", None, outcome)


def _with_fate_of_volume(disk: Disk, volume: AffectedResource | None) -> Disk:
    if not volume or (disk.outcome.fate == "erased" and volume.disks[0].outcome.fate != "erased"):
        return disk
    own = volume.disks[0]
    outcome = own.outcome._replace(reason=f"{volume.change.address}: {own.outcome.reason}")
    labels = [*disk.labels, *own.labels]
    return replace(disk, outcome=outcome, labels=labels, erased_by=volume.change)
