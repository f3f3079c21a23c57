"""Keeps Ansible on the run's hosts, while the inventory's own connection settings are in effect.

This runs inside Ansible, and so sees the values after templating and precedence. It checks every
host of the inventory before the first play. It checks each ssh command again as it is built,
because a play can add hosts, delegate tasks and set variables of its own.
"""

import hashlib
import json
import os
import shlex
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NoReturn

import ansible.plugins.connection
from ansible import constants
from ansible._internal._datatag._tags import Origin
from ansible.errors import AnsibleError
from ansible.plugins.loader import connection_loader
from ansible.template import Templar

from lab.core.errors import ToolError
from lab.core.files import write_atomically
from lab.core.stop import Stop
from lab.drivers import ssh
from lab.drivers.ansible.destinations import (
    GUARD_VARIABLE,
    Destinations,
    OutsideTheRun,
    ssh_options,
)
from lab.drivers.loopback import LOOPBACK

_ARGUMENT_OPTIONS = ("ssh_args", "ssh_common_args", "ssh_extra_args")
# The variables that decide where a connection leads.
_ROUTING_VARIABLES = (
    *("ansible_ssh_host", "ansible_host", "ansible_ssh_port", "ansible_port"),
    *("ansible_connection", "ansible_ssh_executable"),
    *(f"ansible_{option}" for option in _ARGUMENT_OPTIONS),
)


class ConnectionGuard:
    def __init__(self) -> None:
        settings = json.loads(os.environ[GUARD_VARIABLE])
        self._destinations = Destinations(**settings["destinations"])
        self._report = Path(settings["report"])
        self._allows_local = settings["allows_local"]

    def check_inventory(self, loader: Any, inventory: Any, variables: Any) -> dict[str, Any]:
        """Refuse any host that is outside the run. Return each SSH host's address and port."""
        # Loading the plugin defines its options.
        connection_loader.get("ssh", class_only=True)
        found = {}
        for name, host in list(inventory.hosts.items()):
            own = variables.get_vars(host=host)
            try:
                if destination := self._destination(name, own, Templar(loader, own)):
                    found[name] = destination
            except OutsideTheRun as error:
                self._refuse(name, error, _origin(own, error.culprit))
        return found

    def wait_for_sshd(self, name: str, address: str, port: int) -> None:
        try:
            if port not in self._destinations.closed_ports:
                ssh.wait_for_sshd(name, port, Stop(), _ipv4(address))
        except ToolError as error:
            self._end({"error": str(error)})

    def watch_connections(self) -> None:
        base = ansible.plugins.connection.ConnectionBase
        original = base.__init__

        def __init__(connection: Any, play_context: Any, *arguments: Any, **options: Any) -> None:
            file = Path(sys.modules[type(connection).__module__].__file__ or "")
            is_built_in = file.parent == Path(ansible.plugins.connection.__path__[0])
            # confined_playbook.py blocks the local connection when a task really uses it.
            if not (is_built_in and file.stem in ("ssh", "local")):
                self._refuse(play_context.remote_addr, _other_connection(file.stem))
            original(connection, play_context, *arguments, **options)
            if file.stem == "ssh":
                self._watch_ssh(connection)

        base.__init__ = __init__

    def _destination(
        self, name: str, variables: Mapping[str, Any], templar: Templar
    ) -> tuple[str, int] | None:
        values = {"inventory_hostname": name}
        for variable in variables.keys() & _ROUTING_VARIABLES:
            try:
                values[variable] = templar.template(variables[variable])
            except AnsibleError as error:
                raise OutsideTheRun(
                    f"has a template in {variable} that cannot be resolved before the play, so it "
                    f"could lead outside the run: {error}",
                    str(variables[variable]),
                ) from None
        kind = str(values.get("ansible_connection", constants.DEFAULT_TRANSPORT))
        kind = kind.removeprefix("ansible.builtin.").removeprefix("ansible.legacy.")
        if kind == "local" and self._allows_local:
            return None
        if kind != "ssh":
            raise _other_connection(kind)

        def option(key: str) -> Any:
            return constants.config.get_config_value(
                key, plugin_type="connection", plugin_name="ssh", variables=values
            )

        try:
            _check_program(option("ssh_executable"))
            first, *last = (shlex.split(option(key) or "") for key in _ARGUMENT_OPTIONS)
            port = [] if option("port") is None else [f"-oPort={option('port')}"]
        except (AnsibleError, ValueError) as error:
            raise OutsideTheRun(f"has a connection setting that is not valid: {error}") from None
        address, arguments = str(option("host")), [*first, *port, *last[0], *last[1]]
        return address, self._destinations.checked_port(address, arguments)

    def _watch_ssh(self, connection: Any) -> None:
        build_command, get_option = connection._build_command, connection.get_option

        def checked_command(program: str, subsystem: str, *last: Any) -> list[bytes]:
            command = list(map(os.fsdecode, build_command(program, subsystem, *last)))
            # sshpass may come before the program, and the remote command after the address.
            start = command.index(program) + 1
            end = len(command) - (1 if last[0] == "-O" else 2)
            arguments, address = command[start:end], command[end]
            try:
                _check_program(program)
                self._destinations.checked_port(address, arguments)
            except OutsideTheRun as error:
                self._refuse(address, error)
            # ssh takes the first value of an option, and reads no option after "--".
            own = [*ssh.OPTIONS, "-4", f"-oControlPath={self._control_path(address, arguments)}"]
            checked = [*command[:start], *own, *arguments, "--", *command[end:]]
            return list(map(os.fsencode, checked))

        connection._build_command = checked_command
        # With "piped", files go through ssh too, and neither scp nor sftp is started.
        connection.get_option = lambda name, *more, **options: (
            "piped" if name == "ssh_transfer_method" else get_option(name, *more, **options)
        )

    def _control_path(self, address: str, arguments: list[str]) -> Path:
        """A socket for this playbook and login alone. An earlier login would hide a bad key."""
        login = [o for o in ssh_options(arguments) if o[0] in ("port", "user", "identityfile")]
        name = hashlib.sha256(repr((self._report, address, login)).encode()).hexdigest()[:12]
        (folder := Path(os.environ["ANSIBLE_SSH_CONTROL_PATH_DIR"])).mkdir(0o700, exist_ok=True)
        return folder / name

    def _refuse(self, host: str, error: OutsideTheRun, origin: Any = None) -> NoReturn:
        place = {"file": origin.path, "line": origin.line_num} if origin and origin.path else {}
        self._end({"host": host, "refusal": f'refused: the host "{host}" {error}', **place})

    def _end(self, report: Mapping[str, Any]) -> NoReturn:
        # The lab stops Ansible when it sees this file. A task could ignore the error, or retry.
        write_atomically(self._report, json.dumps(report))
        raise AnsibleError(report.get("refusal") or report["error"])


def _ipv4(address: str) -> str:
    """Docker publishes a port on 127.0.0.1. Another program may have the same port on ::1."""
    return LOOPBACK if address == "localhost" else address


def _check_program(program: str) -> None:
    if program != "ssh":
        raise OutsideTheRun(f'would run "{program}" in place of ssh. Remove that setting.', program)


def _other_connection(kind: str) -> OutsideTheRun:
    fix = "Use ssh, or pass --allow local-tasks." if kind == "local" else "Use ssh."
    message = f'uses the connection "{kind}", which could lead outside the run. {fix}'
    return OutsideTheRun(message, kind)


def _origin(variables: Mapping[str, Any], culprit: str) -> Any:
    """Where the connection setting is written that contains this text."""
    settings = (variables.get(name) for name in _ROUTING_VARIABLES)
    return next((Origin.get_tag(s) for s in settings if s and culprit and culprit in str(s)), None)
