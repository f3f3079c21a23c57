"""Refuses a plan that would touch something that the run did not create."""

from collections.abc import Iterator
from collections.abc import Set as AbstractSet
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lab.core.errors import Location
from lab.drivers.docker.objects import RUN_LABEL, ObjectKind, owning_run
from lab.isolation import actions, dockerfiles, machine_access
from lab.isolation.machine_access import DOCKER_KINDS, FILE_WRITERS, HARMLESS_DEVICES
from lab.isolation.network.guard import CutOffGuard
from lab.isolation.own_paths import OwnPaths
from lab.isolation.permissions import (
    Kind,
    Permissions,
    Refusal,
    needs_network,
    needs_permission,
    refuse,
)
from lab.terraform.address import without_keys
from lab.terraform.configuration import Configuration
from lab.terraform.plan import Change, Plan, has_unknown
from lab.terraform.providers import plain_source

if TYPE_CHECKING:
    from lab.drivers.docker.engine import Engine

PlannedObjects = AbstractSet[tuple[ObjectKind, Any]]


@dataclass(frozen=True)
class PlanGuard:
    run_id: str
    configuration: Configuration
    own_paths: OwnPaths
    # Relative paths are resolved from this folder.
    root_module: Path
    engine: "Engine | None"
    permissions: Permissions
    # Whether the rewritten code redirects every path into the run's folder, and leaves out every
    # privilege. If so, even a value that is unknown until the apply is safe.
    is_adapted: bool = False
    # None if the run may use the network.
    cut_off: CutOffGuard | None = None

    def check(self, plan: Plan) -> None:
        planned = planned_objects(plan)
        refusals = [
            refusal
            for change in plan.changes
            if change.action in ("create", "update", "replace", "read")
            for refusal in self.refusals(change, planned)
        ]
        refuse([*refusals, *self._action_refusals(plan), *self._old_name_refusals(plan)])

    def _action_refusals(self, plan: Plan) -> Iterator[Refusal]:
        for action in plan.actions:
            source, address = plain_source(action.provider), without_keys(action.address)
            location = self._location(address)
            if found := actions.refusal(source, action.type, [address], self.permissions, location):
                yield Refusal(f"refused: {found.message}", location)

    def _old_name_refusals(self, plan: Plan) -> Iterator[Refusal]:
        for address, file, _ in dockerfiles.using_old_names(plan, self.root_module, self.run_id):
            yield Refusal(
                f"refused: {address} starts from an image that the run builds under another name, "
                f"and {file} is outside the run's copy. Use a context under path.module.",
                self._location(address),
            )

    def _location(self, address: str) -> Location | None:
        blocks = self.configuration.find(without_keys(address))
        return blocks[0].location if blocks else None

    def refusals(self, change: Change, planned: PlannedObjects = frozenset()) -> Iterator[Refusal]:
        location = self._location(change.address)
        for violation in self._violations(change, planned):
            yield Refusal(f"refused: {change.address} {violation}", location)
        for kind, description in self._accesses(change):
            if not self.permissions.allows(kind, change.address):
                what = f"refused: {change.address} {description}"
                yield needs_permission(what, location, without_keys(change.address), kind)
        if self.cut_off and not self.permissions.allows("network", change.address):
            for gap in self.cut_off.gaps(change):
                what = f"refused: {change.address} {gap}"
                yield needs_network(what, location, without_keys(change.address))

    def _accesses(self, change: Change) -> Iterator[tuple[Kind, str]]:
        """The kinds of access to this machine that --allow can permit."""
        found = list(machine_access.accesses(change))
        if not self.is_adapted:
            blocks = self.configuration.find(without_keys(change.address))
            found += machine_access.unknown_accesses(change, blocks)
        yield from ((access.kind, access.description) for access in found)
        engine_address = self.engine.address if self.engine else ""
        for mount in machine_access.bind_mounts(change):
            if not mount.path or self.own_paths.contain(path := Path(mount.path)):
                continue
            is_searched = mount.read_only and not machine_access.is_kernel_folder(path)
            if machine_access.exposes_socket(path, engine_address):
                yield "sockets", f"gets access to a Unix socket on this machine by mounting {path}"
            elif is_searched and machine_access.may_contain_socket(path):
                yield "sockets", f"mounts {path}, in which the lab cannot rule out a Unix socket"

    def _violations(self, change: Change, planned: PlannedObjects) -> Iterator[str]:
        """Describe the problems in this change that no --allow option can permit."""
        values = change.after
        if change.action == "read":
            if change.type == "docker_network" and values.get("name"):
                yield from self._foreign_object("network", values["name"], planned)
            return
        if change.type in FILE_WRITERS:
            yield from self._outside_copy("writes", values.get("filename"))
        if change.type not in DOCKER_KINDS:
            return
        labels = {label.get("label"): label.get("value") for label in values.get("labels") or []}
        if labels.get(RUN_LABEL, self.run_id) != self.run_id:
            yield f"sets the label {RUN_LABEL}, which is reserved for the lab. Remove it."
        if not (values.get("name") or f"{self.run_id}-").startswith(f"{self.run_id}-"):
            yield (
                "has a name that does not start with the run's id. If lab_run_id is a "
                "variable of your own, rename it: the lab reserves that name."
            )
        for options in machine_access.volume_options(change):
            if "device" in options and options.get("type") != "tmpfs":
                device = options["device"]
                yield from self._outside_copy("is backed by", device and f"/{device.lstrip('/')}")
        if has_unknown(change.unknown.get("driver_opts")):
            yield from self._outside_copy("may be backed by", None)
        for kind, name in machine_access.referenced_objects(values):
            yield from self._foreign_object(kind, name, planned)
        for mount in machine_access.bind_mounts(change):
            # Skip sockets: a read-only mount does not protect one, so `_accesses` requires `--allow
            # sockets` for them instead.
            if not (mount.read_only or (mount.path and machine_access.is_socket(Path(mount.path)))):
                yield from self._outside_copy("can write to", mount.path, ", or mount it read-only")

    def _foreign_object(
        self, kind: ObjectKind, name: str, planned: PlannedObjects
    ) -> Iterator[str]:
        if (kind, name) in planned or not self.engine:
            return
        found = self.engine.inspect(kind, name)
        if found and (owning_run(found) == self.run_id or _is_default_bridge(kind, found)):
            return
        original_name = name.removeprefix(f"{self.run_id}-")
        # A missing volume is safe: Docker creates it, and its name has the run's prefix.
        if kind != "volume" or original_name == name or self.engine.inspect(kind, original_name):
            yield (
                f'uses the {kind} "{original_name}", which the run did not create. '
                f"Declare it as a docker_{kind} resource, and refer to that resource."
            )

    def _outside_copy(self, verb: str, path: str | None, other_fix: str = "") -> Iterator[str]:
        if path is None:
            if not self.is_adapted:
                yield f"{verb} a path that is unknown until the apply. Make it known at plan time."
        elif path not in HARMLESS_DEVICES and not self.own_paths.contain(self.root_module / path):
            yield (
                f"{verb} {path}, outside the run's copy of the configuration. "
                f"Use a path under path.module{other_fix}."
            )


def planned_objects(plan: Plan) -> PlannedObjects:
    """The kind and the name of each Docker object that the configuration manages."""
    return {
        (DOCKER_KINDS[change.type], change.after.get("name"))
        for change in plan.changes
        if change.type in DOCKER_KINDS and change.action != "read"
    }


def _is_default_bridge(kind: ObjectKind, details: dict[str, Any]) -> bool:
    return kind == "network" and details.get("Name") == "bridge"
