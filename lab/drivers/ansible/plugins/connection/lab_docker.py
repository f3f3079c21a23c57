"""An Ansible connection for hosts without sshd. Ansible loads this file; the lab does not."""

import io
import shlex
import socket
import time
from pathlib import Path
from typing import Any

from ansible.errors import AnsibleConnectionFailure, AnsibleError
from ansible.plugins.connection import ConnectionBase
from docker.errors import DockerException
from docker.utils.socket import STDOUT, frames_iter

from lab.core.errors import ToolError
from lab.drivers.docker.clients import create_client
from lab.drivers.docker.endpoint import selected_endpoint

DOCUMENTATION = """
name: lab_docker
short_description: Run tasks through docker exec
description: Reaches the containers of a lifecycle-lab run that offer no SSH.
options:
  container:
    description: The id of the container.
    vars:
      - name: lab_container
  remote_user:
    description: The user to run tasks as, in place of the SSH login user.
    default: root
    ini:
      - section: defaults
        key: remote_user
    keyword:
      - name: remote_user
    vars:
      - name: ansible_user
      - name: ansible_ssh_user
"""

_POLL_SECONDS = 0.01


class Connection(ConnectionBase):
    transport = "lab_docker"
    has_pipelining = True
    default_user = "root"
    _api: Any = None

    def _connect(self) -> "Connection":
        self._connected = True
        return self

    def is_pipelining_enabled(self, wrap_async: bool = False) -> bool:
        return not wrap_async

    def exec_command(
        self, cmd: str, in_data: bytes | None = None, sudoable: bool = True
    ) -> tuple[int, bytes, bytes]:
        try:
            # The commands of a task share a client, because a remote engine is slow to connect to.
            self._api = self._api or create_client(selected_endpoint(), None, one_pool=True)
            container, user = self.get_option("container"), self.get_option("remote_user")
            return _execute(self._api, container, user or "root", cmd, in_data or b"")
        except (DockerException, OSError, ToolError) as error:
            raise AnsibleConnectionFailure(str(error)) from error

    def put_file(self, in_path: str, out_path: str) -> None:
        self._transfer(f"cat > {shlex.quote(out_path)}", Path(in_path).read_bytes())

    def fetch_file(self, in_path: str, out_path: str) -> None:
        Path(out_path).write_bytes(self._transfer(f"cat {shlex.quote(in_path)}", b""))

    def close(self) -> None:
        if self._api:
            self._api.close()
        self._api, self._connected = None, False

    def _transfer(self, command: str, data: bytes) -> bytes:
        code, stdout, stderr = self.exec_command(command, data)
        if code != 0:
            raise AnsibleError(stderr.decode(errors="replace"))
        return stdout


def _execute(
    api: Any, container: str, user: str, command: str, data: bytes
) -> tuple[int, bytes, bytes]:
    # The command first waits for an empty line. The SDK would drop any output that arrived together
    # with the response's headers, as it can over a network.
    script = f"read -r _; cd 2>/dev/null; {command}"
    started = api.exec_create(container, ["/bin/sh", "-c", script], stdin=True, user=user)
    stdout, stderr = io.BytesIO(), io.BytesIO()
    with api.exec_start(started, socket=True) as stream:
        raw = getattr(stream, "_sock", stream)
        raw.sendall(b"\n" + data)
        # A TLS socket's own shutdown method would also stop decrypting the output.
        socket.socket.shutdown(raw, socket.SHUT_WR)
        for which, chunk in frames_iter(stream, tty=False):
            (stdout if which == STDOUT else stderr).write(chunk)
    # The streams can end a moment before Docker has the exit code.
    while (status := api.exec_inspect(started))["Running"]:
        time.sleep(_POLL_SECONDS)
    return status["ExitCode"], stdout.getvalue(), stderr.getvalue()
