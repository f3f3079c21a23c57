"""Finds a new container in the user's inventory, which may still lead to the old one or another."""

from collections.abc import Mapping
from ipaddress import ip_address
from typing import TYPE_CHECKING, Any

from lab.core.errors import ToolError
from lab.rescue.manifest import Archive

if TYPE_CHECKING:
    from lab.drivers.docker.engine import Engine
    from lab.drivers.docker.inspection import Container

_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")
_CONTAINER_CONNECTIONS = ("docker", "docker_api", "podman")


def inventory_names(
    engine: "Engine", container_id: str, archive: Archive, hosts: Mapping[str, Mapping[str, Any]]
) -> list[str]:
    from lab.drivers.docker.inspection import Inspector

    if not (container := Inspector(engine).container(container_id)):
        raise ToolError("the container was removed during the restore.")
    leads = {name: leads_to(container, name, hosts[name], engine.host_names) for name in hosts}
    recorded = [name for name in archive.inventory_hosts or [container.name] if name in hosts]
    names = [name for name in recorded if leads[name] is not False]
    names = names or [name for name in hosts if leads[name]]
    if not names and (recorded or archive.inventory_hosts):
        name = (recorded or archive.inventory_hosts)[0]
        ports = ", ".join(sorted({port for _, port in container.published_ports})) or "none"
        raise ToolError(
            f"the inventory has no entry {name} that leads to the new container {container.name} "
            f"(addresses: {', '.join(container.addresses) or 'none'}; published ports: {ports}). "
            "Update the inventory, or add --no-playbook."
        )
    return names


def leads_to(
    container: "Container", name: str, variables: Mapping[str, Any], engine_hosts: frozenset[str]
) -> bool | None:
    """None if the entry does not show where it leads, as with a DNS name or a template."""
    address = str(variables.get("ansible_docker_host") or variables.get("ansible_host") or name)
    connection = str(variables.get("ansible_connection", "")).rpartition(".")[2]
    port = str(variables.get("ansible_port", variables.get("ansible_ssh_port", "")))
    if "{{" in address + connection + port:
        return None
    if connection == "local":
        return False
    is_named = address == container.name or (
        len(address) >= 12 and container.id.startswith(address)
    )
    if is_named or address in container.addresses or connection in _CONTAINER_CONNECTIONS:
        return is_named or address in container.addresses
    is_published = port in {published for _, published in container.published_ports}
    if port and container.network_mode != "host" and address in (*_THIS_MACHINE, *engine_hosts):
        return is_published
    # The address of one of its neighbours, which an apply can hand to another container.
    is_neighbour = any(_is_nearby(address, own) for own in container.addresses)
    return False if is_neighbour and not is_published else None


def _is_nearby(address: str, other: str) -> bool:
    try:
        return ip_address(address).packed[:-2] == ip_address(other).packed[:-2]
    except ValueError:
        return False
