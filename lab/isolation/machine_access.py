"""Finds what a planned Docker resource uses outside itself: this machine, or other objects."""

import stat
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lab.drivers.docker.engine import ObjectKind
from lab.isolation.permissions import Kind
from lab.terraform.plan import Change

BUILT_IN_NETWORKS = ("bridge", "default", "host", "none")
HARMLESS_DEVICES = ("/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom")
FILE_WRITERS = ("local_file", "local_sensitive_file")
DOCKER_KINDS: dict[str, ObjectKind] = {
    "docker_container": "container",
    "docker_network": "network",
    "docker_volume": "volume",
}
# The attributes that can have the value "host" or "container:NAME".
NAMESPACE_MODES = ("network_mode", "pid_mode", "ipc_mode")


@dataclass(frozen=True)
class Access:
    """A setting that gives a resource access to this machine."""

    kind: Kind
    # Completes a sentence that starts with the resource's address.
    description: str
    # How `lab upgrade` changes the setting, such as "privileged is left out".
    adaptation: str


@dataclass(frozen=True)
class BindMount:
    # None if the path is unknown until the apply.
    path: str | None
    read_only: bool


def accesses(change: Change) -> Iterator[Access]:
    values = change.after
    usual_driver = {"docker_volume": "local", "docker_network": "bridge"}.get(change.type)
    if usual_driver and (driver := values.get("driver")) not in (None, usual_driver):
        what = f"the {DOCKER_KINDS[change.type]} driver {driver}"
        yield Access("drivers", f"uses {what}", f"{what} is replaced by {usual_driver}")
    if change.type != "docker_container":
        return
    flags: dict[str, Kind] = {"privileged": "privileged", "publish_all_ports": "all-ports"}
    for flag, kind in flags.items():
        if values.get(flag) or change.unknown.get(flag):
            yield Access(kind, f"sets {flag}", f"{flag} is left out")
    shared = [mode for mode in NAMESPACE_MODES if values.get(mode) == "host"]
    for setting in [*shared, *(["network"] if "host" in joined_networks(values) else [])]:
        yield Access(
            "host-namespaces",
            "shares the network or the processes of this machine",
            f'{setting} "host" is left out',
        )
    for device in values.get("devices") or []:
        if (path := device.get("host_path")) not in HARMLESS_DEVICES:
            what = f"the device {path}" if path else "a device that is unknown until the apply"
            yield Access("devices", f"uses {what}", f"{what} is replaced by /dev/null")


def joined_networks(container: Mapping[str, Any]) -> list[str]:
    """The names or ids of the networks that a container lists, as far as the plan knows them."""
    advanced = [network.get("name") for network in container.get("networks_advanced") or []]
    # Provider 2 also has the attribute `networks`.
    return [name for name in (*advanced, *(container.get("networks") or [])) if name]


def referenced_objects(container: Mapping[str, Any]) -> Iterator[tuple[ObjectKind, str]]:
    for name in filter(None, [*joined_networks(container), container.get("network_mode")]):
        if name not in BUILT_IN_NETWORKS and not name.startswith("container:"):
            yield "network", name
    for mode in NAMESPACE_MODES:
        if (container.get(mode) or "").startswith("container:"):
            yield "container", container[mode].removeprefix("container:")
    for link in filter(None, container.get("links") or []):
        yield "container", link.partition(":")[0]
    for volume in container.get("volumes") or []:
        if volume.get("from_container"):
            yield "container", volume["from_container"]
        if volume.get("volume_name") and not volume["volume_name"].startswith("/"):
            yield "volume", volume["volume_name"]
    for mount in container.get("mounts") or []:
        if mount.get("type") == "volume" and mount.get("source"):
            yield "volume", mount["source"]


def bind_mounts(change: Change) -> Iterator[BindMount]:
    for name, key in (("volumes", "host_path"), ("mounts", "source")):
        unknown = change.unknown.get(name)
        if unknown is True:
            yield BindMount(None, read_only=False)
        for index, mount in enumerate(change.after.get(name) or []):
            path = mount.get(key) or mount.get("volume_name")
            pending = isinstance(unknown, list) and unknown[index].get(key)
            is_bind = mount.get("type", "bind") == "bind" and (mount.get(key) or pending)
            if is_bind or (path or "").startswith("/"):
                yield BindMount(None if pending else path, bool(mount.get("read_only")))


def volume_options(change: Change) -> Iterator[Mapping[str, str | None]]:
    """The driver options of a volume, or of each volume that a container's mounts create."""
    found = [change.after.get("driver_opts")] if change.type == "docker_volume" else []
    for mount in change.after.get("mounts") or []:
        found += [options.get("driver_options") for options in mount.get("volume_options") or []]
    yield from filter(None, found)


def exposes_socket(path: Path, engine_address: str) -> bool:
    """Whether this path is a Unix socket, or a folder that contains Docker's socket."""
    names = (engine_address.removeprefix("unix://"), "/var/run/docker.sock")
    sockets, path = (Path(name).resolve() for name in names), path.resolve()
    return is_socket(path) or any(is_socket(s) and s.is_relative_to(path) for s in sockets)


def is_socket(path: Path) -> bool:
    return stat.S_ISSOCK(file_mode(path))


def file_mode(path: Path) -> int:
    """The path's mode, or 0 if it does not exist or this user may not look at it."""
    try:
        return path.stat().st_mode
    except OSError:
        return 0
