"""The inventory of a run's hosts, and the variables that keep a playbook on them."""

import shlex
from collections.abc import Sequence
from typing import Any

from lab.drivers.loopback import LOOPBACK
from lab.hosts.host import Host

# Extra variables beat all others, so no group_vars or host_vars can lead to a real machine.
# Ansible knows several names for each setting, and the later ones win.
_PINNED = {
    "address": ("ansible_host", "ansible_ssh_host"),
    "port": ("ansible_port", "ansible_ssh_port"),
    "user": ("ansible_user", "ansible_ssh_user"),
    "key_file": ("ansible_private_key_file", "ansible_ssh_private_key_file"),
    "ssh_args": ("ansible_ssh_args",),
    "more_args": ("ansible_ssh_common_args", "ansible_ssh_extra_args"),
    "control_path": ("ansible_control_path",),
}


def inventory(hosts: Sequence[Host], ssh_args: str) -> dict[str, Any]:
    # ssh refuses port 0 without connecting: the fate of any host that is not the run's.
    nowhere = {
        "kind": "ssh",
        "address": LOOPBACK,
        "port": 0,
        "user": "root",
        "key_file": "/dev/null",
        "ssh_args": ssh_args,
        "more_args": "",
        "control_path": "%(directory)s/%%p-%%r",
    }
    groups = {group: {"hosts": dict.fromkeys(names)} for group, names in members(hosts).items()}
    return {
        "all": {
            "vars": {"lab_connection": nowhere},
            "hosts": {host.name: _variables(host, nowhere) for host in hosts},
            "children": groups,
        }
    }


def pinned_variables(allow_local: bool) -> dict[str, str]:
    pinned = _PINNED if allow_local else _PINNED | {"kind": ("ansible_connection",)}
    return {
        variable: f"{{{{ lab_connection.{field} }}}}"
        for field, variables in pinned.items()
        for variable in variables
    }


def members(hosts: Sequence[Host]) -> dict[str, list[str]]:
    groups = dict.fromkeys(group for host in hosts for group in host.groups)
    return {group: [host.name for host in hosts if group in host.groups] for group in groups}


def as_ini(hosts: Sequence[Host]) -> str:
    """As a person would have saved it, with the ports of that moment."""
    lines = [shlex.join([h.name, *(f"{k}={v}" for k, v in access(h).items())]) for h in hosts]
    for group, names in members(hosts).items():
        lines += [f"\n[{group}]", *names]
    return "\n".join(lines) + "\n"


def access(host: Host) -> dict[str, object]:
    """The way to a host, in the plain variables of an inventory for people."""
    if not host.ssh:
        return {"ansible_connection": "lab_docker", "lab_container": host.container}
    return {
        "ansible_host": LOOPBACK,
        "ansible_port": host.ssh.port,
        "ansible_user": host.ssh.user,
        "ansible_ssh_private_key_file": str(host.ssh.key_file),
    }


def _variables(host: Host, defaults: dict[str, Any]) -> dict[str, Any]:
    if not host.ssh:
        return {"lab_connection": defaults | {"kind": "lab_docker"}, **access(host)}
    own = {"port": host.ssh.port, "user": host.ssh.user, "key_file": str(host.ssh.key_file)}
    return {"lab_connection": defaults | own}
