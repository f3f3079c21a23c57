"""The system's SSH client, run without the user's own SSH settings."""

import os
import pwd
import shutil
import socket
import subprocess
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from lab.core.errors import ToolError
from lab.core.stop import Stop
from lab.drivers.loopback import LOOPBACK

OPTIONS = (
    "-F/dev/null",
    # Skip host key checks: the hosts are new on every run, and listen only on loopback.
    "-oStrictHostKeyChecking=no",
    "-oUserKnownHostsFile=/dev/null",
    "-oIdentitiesOnly=yes",
    "-oLogLevel=ERROR",
    # Prefer a fast key exchange. The default post-quantum one takes most of the connection time.
    "-oKexAlgorithms=^curve25519-sha256",
)

_START_SECONDS = 20


@dataclass(frozen=True)
class SshAccess:
    port: int
    user: str
    key_file: Path


def require_client() -> str:
    """Return the path of ssh. Raise ToolError, with the fix, if this user cannot run it."""
    if not (path := shutil.which("ssh")):
        raise ToolError("ssh is not installed. Install the OpenSSH client (openssh-client).")
    try:
        pwd.getpwuid(user_id := os.getuid())
    except KeyError:
        raise ToolError(
            f"ssh refuses to run, because the user id {user_id} has no entry in /etc/passwd. "
            f"Add one as root, for example with: useradd --uid {user_id} lab"
        ) from None
    return path


def login_command(access: SshAccess) -> list[str]:
    identity = ["-i", str(access.key_file), "-l", access.user]
    return ["ssh", *OPTIONS, *identity, "-p", str(access.port), LOOPBACK]


def wait_for_sshd(name: str, port: int, stop: Stop, address: str = LOOPBACK) -> None:
    """Wait until sshd sends its greeting on this port.

    An open port is not enough, because Docker accepts connections before sshd has started.
    """
    deadline = time.monotonic() + _START_SECONDS
    while time.monotonic() < deadline:
        with suppress(OSError), socket.create_connection((address, port), timeout=2) as link:
            if link.recv(4) == b"SSH-":
                return
        stop.pause()
    raise ToolError(
        f"no SSH server answers in {name}. Check that its image starts sshd. "
        "To start a playbook without this wait, set wait_for_ssh: false."
    )


def close_shared_connections(control_folder: Path) -> None:
    for control_socket in control_folder.glob("*"):
        command = ["ssh", *OPTIONS, "-S", str(control_socket), "-O", "exit", LOOPBACK]
        with suppress(subprocess.TimeoutExpired):
            subprocess.run(command, capture_output=True, timeout=5, check=False)
