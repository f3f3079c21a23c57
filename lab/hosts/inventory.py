"""The Ansible inventory of a run's hosts, and the variables that keep a playbook on those hosts."""

import shlex
from collections.abc import Sequence
from typing import Any

from lab.drivers.loopback import LOOPBACK
from lab.hosts.host import Host

_PROGRAMS = ("ssh", "scp", "sftp")
# These connection settings are passed as extra variables, which have the highest precedence. That
# stops group_vars and host_vars from redirecting a connection to a real machine. Every alias of a
# setting is listed, because Ansible would let a later alias override an earlier one.
_FORCED_VARIABLES = {
    "address": ("ansible_host", "ansible_ssh_host"),
    "port": ("ansible_port", "ansible_ssh_port"),
    "user": ("ansible_user", "ansible_ssh_user"),
    "key_file": ("ansible_private_key_file", "ansible_ssh_private_key_file"),
    "ssh_args": ("ansible_ssh_args",),
    "more_args": (
        "ansible_ssh_common_args",
        *(f"ansible_{program}_extra_args" for program in _PROGRAMS),
    ),
    **{program: (f"ansible_{program}_executable",) for program in _PROGRAMS},
    "control_path": ("ansible_control_path",),
    "container": ("ansible_docker_host", "ansible_podman_host"),
}
# The variables that decide which machine a connection reaches.
CONNECTION_VARIABLES = frozenset(
    (
        *("ansible_connection", "ansible_shell_executable"),
        *("lab_connection", "lab_localhost_connection", "lab_container"),
        *(
            variable
            for setting, variables in _FORCED_VARIABLES.items()
            for variable in variables
            if setting not in ("user", "key_file")
        ),
    )
)


def inventory(hosts: Sequence[Host], ssh_args: str, allow_local: bool = False) -> dict[str, Any]:
    # Hosts outside the run get a connection that refuses every task. They also get port 0, which
    # ssh rejects without connecting, in case a task is allowed to switch to ssh.
    unreachable = {
        "kind": "lab_refused",
        "container": "",
        "address": LOOPBACK,
        "port": 0,
        "user": "root",
        "key_file": "/dev/null",
        "ssh_args": ssh_args,
        "more_args": "",
        **{program: program for program in _PROGRAMS},
        "control_path": "%(directory)s/%%p-%%r",
    }
    localhost = unreachable | {"kind": "local"} if allow_local else unreachable
    groups = {
        group: {"hosts": dict.fromkeys(names)} for group, names in group_members(hosts).items()
    }
    return {
        "all": {
            "vars": {"lab_connection": unreachable, "lab_localhost_connection": localhost},
            "hosts": {host.name: _variables(host, unreachable) for host in hosts},
            "children": groups,
        }
    }


def forced_variables(with_connection: bool) -> dict[str, str]:
    forced = _FORCED_VARIABLES | ({"kind": ("ansible_connection",)} if with_connection else {})
    return {
        variable: f"{{{{ lab_connection.{field} }}}}"
        for field, variables in forced.items()
        for variable in variables
    }


def group_members(hosts: Sequence[Host]) -> dict[str, list[str]]:
    groups = dict.fromkeys(group for host in hosts for group in host.groups)
    return {group: [host.name for host in hosts if group in host.groups] for group in groups}


def as_ini(hosts: Sequence[Host]) -> str:
    """An INI inventory as a user would save it, with the hosts' current ports."""
    lines = [
        shlex.join([h.name, *(f"{k}={v}" for k, v in connection_variables(h).items())])
        for h in hosts
    ]
    for group, names in group_members(hosts).items():
        lines += [f"\n[{group}]", *names]
    return "\n".join(lines) + "\n"


def connection_variables(host: Host) -> dict[str, object]:
    """A host's connection settings, as the ordinary Ansible variables that a user would write."""
    if not host.ssh:
        return {"ansible_connection": "lab_docker", "lab_container": host.container}
    return {
        "ansible_host": LOOPBACK,
        "ansible_port": host.ssh.port,
        "ansible_user": host.ssh.user,
        "ansible_ssh_private_key_file": str(host.ssh.key_file),
    }


def _variables(host: Host, defaults: dict[str, Any]) -> dict[str, Any]:
    defaults = defaults | {"kind": "ssh", "container": host.container}
    if not host.ssh:
        return {"lab_connection": defaults | {"kind": "lab_docker"}, **connection_variables(host)}
    own = {"port": host.ssh.port, "user": host.ssh.user, "key_file": str(host.ssh.key_file)}
    return {"lab_connection": defaults | own}
