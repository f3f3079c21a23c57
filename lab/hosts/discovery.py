"""Finds a run's hosts in Terraform's state, and asks Docker for their current status and ports."""

import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from lab.core.errors import InputError, Refused
from lab.core.stop import POLL_SECONDS
from lab.drivers.docker.compatibility import PORT_DELAY_SECONDS
from lab.drivers.docker.engine import Engine
from lab.drivers.docker.objects import owning_run
from lab.drivers.loopback import LOOPBACK
from lab.drivers.ssh import SshAccess
from lab.hosts.host import Host
from lab.terraform.configuration import Configuration
from lab.terraform.state import Instance, State

# Every host is in this group, so that the bundled playbooks work with any configuration.
EVERY_HOST = "target_nodes"

_BAD_OUTPUT_MESSAGE = (
    "the output lab_hosts must map each host's name to "
    "{ container = ..., port = ..., user = ..., key_file = ... }, or to { container = ... } alone."
)


def find_hosts(
    state: State, engine: Engine, run_id: str, root: Path, key_folder: Path
) -> list[Host]:
    """Return the hosts in the output lab_hosts or, without that output, the run's containers.

    `root` is the root module's folder. Private copies of the SSH keys go into `key_folder`.
    """
    containers = [i for i in state.instances if i.type == "docker_container"]
    declared = state.outputs.get("lab_hosts")
    if declared is None:
        declared = {
            c.attributes["name"].removeprefix(f"{run_id}-"): {"container": c.attributes["id"]}
            for c in containers
            # Skip containers that a workshop learner added and applied by hand. The lab has not
            # rewritten their code, so their names lack the run's id.
            if c.attributes["name"].startswith(f"{run_id}-")
        }
    if not isinstance(declared, dict):
        raise InputError(_BAD_OUTPUT_MESSAGE)
    return [
        _host(name.removeprefix(f"{run_id}-"), entry, containers, engine, run_id, root, key_folder)
        for name, entry in sorted(declared.items())
    ]


def declares_ssh_hosts(configuration: Configuration) -> bool:
    """Whether the output lab_hosts mentions an SSH key. This is known before any apply."""
    values = (block.attribute("value") for block in configuration.find("output.lab_hosts"))
    return any(value and "key_file" in value.value for value in values)


def _host(
    name: str,
    entry: Any,
    containers: list[Instance],
    engine: Engine,
    run_id: str,
    root: Path,
    key_folder: Path,
) -> Host:
    if not isinstance(entry, dict) or not isinstance(container := entry.get("container"), str):
        raise InputError(_BAD_OUTPUT_MESSAGE)
    candidates = {container, f"{run_id}-{container}"}
    instance = next(
        (c for c in containers if candidates & {c.attributes["id"], c.attributes["name"]}), None
    )
    container = instance.attributes["id"] if instance else container
    details = _inspect_when_ports_ready(engine, container)
    if details and owning_run(details) != run_id:
        raise Refused(
            f'refused: lab_hosts names the container "{container}", which the run did not create. '
            "Use the id of a docker_container resource."
        )
    # Leave out a group that has the same name as the host, because Ansible warns about it.
    groups = tuple(sorted({EVERY_HOST, instance.name if instance else EVERY_HOST} - {name}))
    access = None
    if entry.get("key_file") and instance and details.get("State", {}).get("Running"):
        port = _current_port(name, entry.get("port"), instance, details)
        key = _private_copy(root / Path(entry["key_file"]).expanduser(), key_folder, container)
        access = SshAccess(port, str(entry.get("user") or "root"), key)
    return Host(name, container, groups, access, details)


def _inspect_when_ports_ready(engine: Engine, container: str) -> dict[str, Any]:
    deadline = time.monotonic() + PORT_DELAY_SECONDS
    while details := engine.inspect("container", container):
        requested = details["HostConfig"].get("PortBindings") or {}
        published = details["NetworkSettings"].get("Ports") or {}
        is_waiting = (
            details["State"]["Running"] and requested and not any(map(published.get, requested))
        )
        if not is_waiting or time.monotonic() > deadline:
            break
        time.sleep(POLL_SECONDS)
    return details or {}


def _current_port(
    name: str, port_in_state: Any, instance: Instance, details: Mapping[str, Any]
) -> int:
    """Ask Docker for the SSH port. A restart changes it, so the port in the state may be stale."""
    mappings = instance.attributes.get("ports") or []
    internal = next(
        (m["internal"] for m in mappings if str(m["external"]) == str(port_in_state)), 22
    )
    for binding in (details["NetworkSettings"]["Ports"] or {}).get(f"{internal}/tcp") or []:
        if binding["HostIp"] == LOOPBACK:
            return int(binding["HostPort"])
    raise InputError(f"{name} does not publish its SSH port. Add ports {{ internal = 22 }}.")


def _private_copy(key_file: Path, folder: Path, container: str) -> Path:
    """Copy an SSH key into `folder` with mode 0600, and return the path of the copy.

    The original may be unusable: ssh refuses a key that others can read, and expands any "%" in the
    key's path.
    """
    if not key_file.is_file():
        raise InputError(f"lab_hosts names the key_file {key_file}, which does not exist.")
    copy = folder / f"{container[:12]}.key"
    with suppress(FileExistsError):
        copy.touch(mode=0o600, exist_ok=False)
    if copy.read_bytes() != (key := key_file.read_bytes()):
        copy.write_bytes(key)
    return copy
