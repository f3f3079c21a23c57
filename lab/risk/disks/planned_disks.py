"""Applies the providers' rules to a plan, and finds the resources whose change affects a disk."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from lab.risk.disks import providers
from lab.risk.disks.rules import Disk, Machine, Outcome, Resources, Script
from lab.risk.disks.script_effects import NewMachine, NextMachines, after_scripts, can_format
from lab.risk.disks.scripts import NOT_UNDERSTOOD
from lab.risk.model import UNEXPECTED_SHAPE
from lab.risk.wording import how_to_keep, why_destroyed
from lab.terraform.plan import Change, Plan

_NOT_UNDERSTOOD = Outcome("unknown", "the lab does not understand this resource's attributes")


@dataclass(frozen=True, eq=False)
class PlannedMachine:
    change: Change
    machine: Machine
    # The scripts that the apply runs on the machine, and its disks' fates if there were none.
    scripts: Sequence[Script] = ()
    disks_without_scripts: Sequence[Disk] = ()

    def disks_given(self, user_data: bytes, hide: Callable[[str], str]) -> Sequence[Disk]:
        """The disks' fates, once the machine has shown the user data that the plan does not."""
        if not (user_data and any(script.is_on_the_machine for script in self.scripts)):
            return self.machine.disks
        scripts = [
            s._replace(content=user_data) if s.is_on_the_machine else s for s in self.scripts
        ]
        return after_scripts(self.disks_without_scripts, scripts, hide)


@dataclass(frozen=True, eq=False)
class AffectedResource:
    """A resource that the forecast lists: a machine, a volume, or one that acts on a machine."""

    change: Change
    disks: list[Disk]
    # The machines through which these disks can be read.
    machines: list[PlannedMachine] = field(default_factory=list)

    @property
    def is_harmless(self) -> bool:
        return all(disk.outcome.fate == "kept" for disk in self.disks)


def affected_resources(plan: Plan, hide: Callable[[str], str] = str) -> list[AffectedResource]:
    resources = Resources(plan, hide)
    existing = [change for change in resources.all if change.action != "create"]
    machines = [(c, _machine(c, resources)) for c in existing if c.type in providers.MACHINES]
    on_next_machine = NextMachines(resources, _formatting_machines(machines, resources)).applied_to
    volumes = [
        AffectedResource(change, [on_next_machine(_volume(change, resources))])
        for change in existing
        if change.type in providers.VOLUMES
    ]
    # A Change holds dictionaries, so it cannot be a key itself. Its address is not unique either.
    others = {id(v.change): v for v in volumes if v.change.destroys or not v.is_harmless}
    at_risk = {v.disks[0].id: v for v in others.values() if v.disks[0].id and not v.is_harmless}
    found = []
    for change, machine in machines:
        disks = [
            on_next_machine(_with_fate_of_volume(disk, at_risk.get(disk.id or "")))
            for disk in _after_actions(machine.disks, change, resources)
        ]
        is_any_kept = any(disk.outcome.fate == "kept" for disk in disks)
        scripts = _scripts(change, resources) if is_any_kept else []
        machine = replace(machine, disks=after_scripts(disks, scripts, hide))
        planned = PlannedMachine(change, machine, scripts, disks)
        for disk in machine.disks:
            if cause := disk.erased_by:
                other = others.setdefault(id(cause), AffectedResource(cause, []))
                other.disks.extend(
                    [] if cause.type in providers.VOLUMES and other.disks else [disk]
                )
                other.machines.extend({planned} - {*other.machines[-1:]})
        at_own_risk = (d.outcome.fate != "kept" and not d.erased_by for d in machine.disks)
        if change.destroys or change.forgets or any(at_own_risk):
            found.append(AffectedResource(change, list(machine.disks), [planned]))
    overwriting = (
        AffectedResource(change, [overwritten])
        for kind, rule in providers.CREATIONS.items()
        for change in resources.of_type(kind)
        if change.action == "create" and (overwritten := rule(change))
    )
    return [*found, *others.values(), *overwriting]


def machine_in_state(address: str, resources: Sequence[Change]) -> PlannedMachine | None:
    """How an existing machine can be recognised. `resources` are those of a state, unchanged."""
    change = next((one for one in resources if one.address == address), None)
    if not (change and change.type in providers.MACHINES):
        return None
    return PlannedMachine(change, _machine(change, Resources(Plan(tuple(resources)))))


def _machine(change: Change, resources: Resources) -> Machine:
    is_removed = change.action in ("replace", "delete")
    try:
        machine = providers.MACHINES[change.type](replace(change, forgets=False), resources)
    except UNEXPECTED_SHAPE:
        is_at_risk = is_removed or _provider_changes_anything(change, resources)
        return Machine([Disk("disks", None, _NOT_UNDERSTOOD, is_root=True)] if is_at_risk else [])
    if is_removed and not machine.disks:
        return replace(machine, disks=[Disk("disks", None, _NOT_UNDERSTOOD, is_root=True)])
    return replace(machine, disks=[_if_forgotten(d, change, "machine") for d in machine.disks])


def _provider_changes_anything(machine: Change, resources: Resources) -> bool:
    """Without its rule, the lab cannot tell which other resources can stop or wipe a machine."""
    provider = machine.type.partition("_")[0]
    kinds = chain(
        (action.type for action in resources.plan.actions),
        (c.type for c in resources.all if c.creates or c.destroys or c.action == "update"),
    )
    return any(kind.partition("_")[0] == provider for kind in kinds)


def _volume(change: Change, resources: Resources) -> Disk:
    try:
        disk = providers.VOLUMES[change.type](replace(change, forgets=False), resources)
    except UNEXPECTED_SHAPE:
        is_changed = change.action in ("replace", "delete", "update")
        outcome = _NOT_UNDERSTOOD if is_changed else Outcome("kept", "the volume does not change")
        return Disk("volume", None, outcome)
    return _if_forgotten(disk, change, "volume")


def _scripts(change: Change, resources: Resources) -> list[Script]:
    try:
        rule = providers.SCRIPTS.get(change.type)
        return list(rule(change, resources)) if rule else []
    except UNEXPECTED_SHAPE:
        return [Script("its start-up configuration", None, why_unreadable=NOT_UNDERSTOOD)]


def _if_forgotten(disk: Disk, change: Change, noun: str) -> Disk:
    """A replacement that forgets the old object leaves behind what it would otherwise erase."""
    if not change.forgets or disk.outcome.fate == "kept":
        return disk
    reason = f"{why_destroyed(change, noun)}, and the old {noun} remains outside Terraform"
    return replace(disk, outcome=Outcome("left-behind", reason, how_to_keep(change, noun)))


def _after_actions(disks: Sequence[Disk], machine: Change, resources: Resources) -> Sequence[Disk]:
    """Apply the actions that name the machine and do more than switch it off or on."""
    for action, cause in resources.actions_on(machine):
        if action.type in providers.POWER_ACTIONS:
            continue
        doubt = Outcome("unknown", f"the lab has no rule for what {action.type} does to a machine")
        rebuilt = Outcome("erased", "the action rebuilds the machine from an image")
        root = rebuilt if action.type.endswith(("_rebuild", "_reimage")) else doubt
        disks = [
            replace(disk, outcome=root if disk.is_root else doubt, erased_by=cause)
            if disk.outcome.fate == "kept"
            else disk
            for disk in disks
        ]
    return disks


def _formatting_machines(
    machines: Sequence[tuple[Change, Machine]], resources: Resources
) -> Iterator[NewMachine]:
    old_disks = {id(change): machine.disks for change, machine in machines}
    for change in resources.all:
        if change.creates and can_format(scripts := _scripts(change, resources)):
            yield NewMachine(change, scripts, old_disks.get(id(change), ()))


def _with_fate_of_volume(disk: Disk, volume: AffectedResource | None) -> Disk:
    if not volume or (disk.outcome.fate == "erased" and volume.disks[0].outcome.fate != "erased"):
        return disk
    own = volume.disks[0]
    outcome = own.outcome._replace(reason=f"{volume.change.address}: {own.outcome.reason}")
    labels = [*disk.labels, *own.labels]
    return replace(disk, outcome=outcome, labels=labels, erased_by=volume.change)
