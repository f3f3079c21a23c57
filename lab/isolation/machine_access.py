"""Finds what a planned Docker resource uses outside itself: this machine, or other objects."""

import os
import re
import stat
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lab.drivers.docker.objects import ObjectKind
from lab.isolation import harmless
from lab.isolation.permissions import Kind
from lab.terraform.hcl import Block
from lab.terraform.plan import Change, has_unknown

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
KERNEL_FOLDERS = (Path("/proc"), Path("/sys"))
GPU_SETTINGS = ("gpus", "device_requests", "device_cgroup_rules")
# The number of files and folders after which the lab gives up looking for a socket in a mount.
MAX_SEARCHED_ENTRIES = 200_000
_RESOURCE_ATTRIBUTE = re.compile(r"(?<![\w.])(module|data|[a-z\d]+_\w+)\.[\w-]+[.\[]")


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
    for build in values.get("build") or [] if change.type == "docker_image" else []:
        yield from _privileges(build.get("security_opt"), build.get("cgroup_parent"))
    if change.type == "docker_container":
        yield from _container_accesses(change)


def _container_accesses(change: Change) -> Iterator[Access]:
    values = change.after
    yield from _privileges(values.get("security_opts"), values.get("cgroup_parent"))
    yield from _capabilities(change)
    if any(volume.get("selinux_relabel") for volume in values.get("volumes") or []):
        yield Access("privileged", "sets selinux_relabel", "selinux_relabel is left out")
    if (driver := values.get("log_driver") or "") not in harmless.LOG_DRIVERS:
        what = f"the log driver {driver}"
        yield Access("network", f"sends its output through {what}", f"{what} is replaced by local")
    for name in ("cgroupns_mode", "userns_mode"):
        if values.get(name) == "host":
            yield Access("host-namespaces", f'sets {name} to "host"', f'{name} "host" is left out')
    for name in filter(values.get, GPU_SETTINGS):
        yield Access("devices", f"sets {name}", f"{name} is left out")
    if (runtime := values.get("runtime") or "") not in harmless.RUNTIMES:
        what = f"the runtime {runtime}"
        yield Access("devices", f"uses {what}", f"{what} is left out")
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


def _privileges(options: list[str | None] | None, cgroup_parent: str | None) -> Iterator[Access]:
    for option in options or []:
        if option and not re.search(harmless.SECURITY_OPTION, option):
            # A seccomp profile is a whole JSON document.
            what = f"the security option {option.partition('{')[0].strip()}"
            yield Access("privileged", f"sets {what}", f"{what} is left out")
    if cgroup_parent:
        yield Access("privileged", "sets cgroup_parent", "cgroup_parent is left out")


def _capabilities(change: Change) -> Iterator[Access]:
    for block in change.after.get("capabilities") or []:
        for name in block.get("add") or []:
            if name and not re.search(harmless.CAPABILITY, name):
                what = f"the capability {name}"
                yield Access("privileged", f"adds {what}", f"{what} is left out")


def unknown_accesses(change: Change, blocks: Sequence[Block]) -> Iterator[Access]:
    """The settings that may give access, since they are unknown until the apply.

    `blocks` is the resource's code.
    """
    kinds: dict[str, Kind] = {
        **dict.fromkeys(("capabilities", "security_opts", "cgroup_parent"), "privileged"),
        **dict.fromkeys(("cgroupns_mode", "userns_mode"), "host-namespaces"),
        **dict.fromkeys(("runtime", *GPU_SETTINGS), "devices"),
        "log_driver": "network",
    }
    for name, kind in kinds.items() if change.type == "docker_container" else ():
        # The provider computes these when they are null, and a plan shows that as unknown too.
        if name in ("security_opts", "runtime", "log_driver") and change.unknown.get(name) is True:
            code = (found.value for block in blocks if (found := block.attribute(name)))
            if not any(map(_RESOURCE_ATTRIBUTE.search, code)):
                continue
        if has_unknown(change.unknown.get(name)):
            yield Access(
                kind,
                f"sets {name} to a value that is unknown until the apply",
                f"{name} is unknown until the apply, and only a harmless value is kept",
            )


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


def may_contain_socket(top: Path) -> bool:
    """Whether a folder has a socket or a FIFO, which a read-only mount does not protect.

    True also if the lab cannot tell, because the folder is too large or a part is unreadable.
    """
    folders, count = [str(top)], 0
    while folders and stat.S_ISDIR(file_mode(top)):
        try:
            entries = list(os.scandir(folders.pop()))
            others = [e for e in entries if not (e.is_symlink() or e.is_file())]
            count += len(entries)
            if count > MAX_SEARCHED_ENTRIES or not all(entry.is_dir() for entry in others):
                return True
        except FileNotFoundError:
            continue
        except OSError:
            return True
        folders += (entry.path for entry in others)
    return False


def is_kernel_folder(path: Path) -> bool:
    return any(map(path.is_relative_to, KERNEL_FOLDERS))


def is_socket(path: Path) -> bool:
    return stat.S_ISSOCK(file_mode(path))


def file_mode(path: Path) -> int:
    """The path's mode, or 0 if it does not exist or this user may not look at it."""
    try:
        return path.stat().st_mode
    except OSError:
        return 0
