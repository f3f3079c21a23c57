"""Refuses a plan that would touch something that the run did not create."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lab.core.errors import Location, Refused
from lab.drivers.docker.engine import RUN_LABEL, Engine, ObjectKind, owning_run
from lab.isolation.configuration_policy import cannot_confine
from lab.isolation.rewriting import BUILT_IN_NETWORKS
from lab.terraform.address import without_keys
from lab.terraform.configuration import Configuration
from lab.terraform.plan import Change, Plan, has_unknown

_HARMLESS_DEVICES = ("/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom")
_DOCKER_KINDS: dict[str, ObjectKind] = {
    "docker_container": "container",
    "docker_network": "network",
    "docker_volume": "volume",
}


@dataclass(frozen=True)
class PlanGuard:
    run_id: str
    configuration: Configuration
    # A run may write inside this folder only. Relative paths are resolved from `root_module`.
    copy_folder: Path
    root_module: Path
    engine: Engine | None
    allow_unconfined: bool

    def check(self, plan: Plan) -> None:
        planned = {
            (_DOCKER_KINDS[change.type], change.after.get("name"))
            for change in plan.changes
            if change.type in _DOCKER_KINDS and change.action != "read"
        }
        for change in plan.changes:
            if change.action not in ("create", "update", "replace", "read"):
                continue
            for violation in self._violations(change, planned):
                raise Refused(f"refused: {change.address} {violation}", self._location(change))
            for access in () if self.allow_unconfined else self._machine_access(change):
                raise cannot_confine(f"refused: {change.address} {access}", self._location(change))

    def _violations(self, change: Change, planned: set[tuple[ObjectKind, Any]]) -> Iterator[str]:
        """Problems that are always refused, even with --allow-unconfined."""
        values = change.after
        if change.action == "read":
            if change.type == "docker_network" and values.get("name"):
                yield from self._foreign_object("network", values["name"], planned)
            return
        if change.type in ("local_file", "local_sensitive_file"):
            yield from self._outside_copy("writes", values.get("filename"))
        if change.type in _DOCKER_KINDS:
            labels = {
                label.get("label"): label.get("value") for label in values.get("labels") or []
            }
            if labels.get(RUN_LABEL, self.run_id) != self.run_id:
                yield f"sets the label {RUN_LABEL}, which is reserved for the lab. Remove it."
            if not (values.get("name") or f"{self.run_id}-").startswith(f"{self.run_id}-"):
                yield (
                    "has a name that does not start with the run's id. If lab_run_id is a "
                    "variable of your own, rename it: the lab reserves that name."
                )
        if change.type == "docker_volume":
            yield from self._volume_option_violations(values.get("driver_opts"))
            if has_unknown(change.unknown.get("driver_opts")):
                yield from self._outside_copy("may be backed by", None)
        if change.type == "docker_container":
            yield from self._container_violations(change, planned)

    def _container_violations(
        self, change: Change, planned: set[tuple[ObjectKind, Any]]
    ) -> Iterator[str]:
        for kind, name in _referenced_objects(change.after):
            yield from self._foreign_object(kind, name, planned)
        for path, read_only in _bind_mounts(change):
            if not read_only:
                yield from self._outside_copy("can write to", path, " Or mount it read-only.")
        for mount in change.after.get("mounts") or []:
            for options in mount.get("volume_options") or []:
                yield from self._volume_option_violations(options.get("driver_options"))

    def _machine_access(self, change: Change) -> Iterator[str]:
        """Settings that give access to this machine. --allow-unconfined permits them."""
        values = change.after
        if change.type == "docker_volume" and values.get("driver") not in (None, "local"):
            yield f"uses the volume driver {values['driver']}"
        if change.type == "docker_network" and values.get("driver") not in (None, "bridge"):
            yield f"uses the network driver {values['driver']}"
        if change.type != "docker_container":
            return
        for flag in ("privileged", "publish_all_ports"):
            if values.get(flag) or change.unknown.get(flag):
                yield f"sets {flag}"
        networks = [network.get("name") for network in values.get("networks_advanced") or []]
        modes = [values.get(mode) for mode in ("network_mode", "pid_mode", "ipc_mode")]
        if "host" in (*networks, *modes):
            yield "shares the network or the processes of this machine"
        for device in values.get("devices") or []:
            if device.get("host_path") not in _HARMLESS_DEVICES:
                yield f"uses the device {device.get('host_path')}"
        for path, _ in _bind_mounts(change):
            if path and self._exposes_socket(Path(path).resolve()):
                yield f"gets access to a Unix socket on this machine by mounting {path}"

    def _foreign_object(
        self, kind: ObjectKind, name: str, planned: set[tuple[ObjectKind, Any]]
    ) -> Iterator[str]:
        if (kind, name) in planned or not self.engine:
            return
        if (found := self.engine.inspect(kind, name)) and owning_run(found) == self.run_id:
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
            yield f"{verb} a path that is unknown until the apply. Make it known at plan time."
            return
        inside = (self.root_module / path).resolve().is_relative_to(self.copy_folder)
        if not inside and path not in _HARMLESS_DEVICES:
            yield (
                f"{verb} {path}, outside the run's copy of the configuration. "
                f"Use a path under path.module.{other_fix}"
            )

    def _volume_option_violations(self, options: Mapping[str, str | None] | None) -> Iterator[str]:
        if options and "device" in options and options.get("type") != "tmpfs":
            device = options["device"]
            yield from self._outside_copy("is backed by", device and f"/{device.lstrip('/')}")

    def _exposes_socket(self, path: Path) -> bool:
        engine_socket = self.engine.address.removeprefix("unix://") if self.engine else ""
        sockets = (Path(socket).resolve() for socket in (engine_socket, "/var/run/docker.sock"))
        return path.is_socket() or any(s.is_socket() and s.is_relative_to(path) for s in sockets)

    def _location(self, change: Change) -> Location | None:
        blocks = self.configuration.find(without_keys(change.address))
        return blocks[0].location if blocks else None


def _referenced_objects(container: Mapping[str, Any]) -> Iterator[tuple[ObjectKind, str]]:
    networks = [network.get("name") for network in container.get("networks_advanced") or []]
    for name in filter(None, [*networks, container.get("network_mode")]):
        if name not in BUILT_IN_NETWORKS and not name.startswith("container:"):
            yield "network", name
    for mode in ("network_mode", "pid_mode", "ipc_mode"):
        if (container.get(mode) or "").startswith("container:"):
            yield "container", container[mode].removeprefix("container:")
    for volume in container.get("volumes") or []:
        if volume.get("from_container"):
            yield "container", volume["from_container"]
        if volume.get("volume_name") and not volume["volume_name"].startswith("/"):
            yield "volume", volume["volume_name"]
    for mount in container.get("mounts") or []:
        if mount.get("type") == "volume" and mount.get("source"):
            yield "volume", mount["source"]


def _bind_mounts(change: Change) -> Iterator[tuple[str | None, bool]]:
    """Each bind mount's source path (None if still unknown), and whether it is read-only."""
    for name, key in (("volumes", "host_path"), ("mounts", "source")):
        unknown = change.unknown.get(name)
        if unknown is True:
            yield None, False
        for index, mount in enumerate(change.after.get(name) or []):
            path = mount.get(key) or mount.get("volume_name")
            pending = isinstance(unknown, list) and unknown[index].get(key)
            is_bind = mount.get("type", "bind") == "bind" and (mount.get(key) or pending)
            if is_bind or (path or "").startswith("/"):
                yield None if pending else path, bool(mount.get("read_only"))
