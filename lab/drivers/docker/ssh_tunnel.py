"""Makes an ssh:// engine available on a private Unix socket, through the user's own `ssh`.

As with the `docker` command, each connection runs `docker system dial-stdio` on the engine's host.
OpenSSH carries the data, and shares one login between the connections. The SDK's own transport
needs paramiko, logs in for every connection, and cannot close the input of a `docker exec`.
"""

import itertools
import os
import select
import shlex
import shutil
import socket
import subprocess
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote, urlsplit

from lab.core.errors import ToolError
from lab.core.stop import POLL_SECONDS, Stop
from lab.drivers import process

# By default, sshd allows 10 sessions for each login. One keeps the login open, and one is spare.
_SESSIONS_PER_LOGIN = 8
_LOGIN_SECONDS = 60
_OPTIONS = (
    # Fail instead of asking for a password or about a host key. The checks themselves stay as the
    # user has configured them.
    "BatchMode=yes",
    "ConnectTimeout=30",
    "ServerAliveInterval=15",
    "ControlPersist=no",
    # These cancel settings that are meant for the user's interactive logins.
    *("RequestTTY=no", "RemoteCommand=none", "PermitLocalCommand=no"),
    *("ClearAllForwardings=yes", "ForwardAgent=no", "ForwardX11=no"),
)
_PING = b"HEAD /_ping HTTP/1.1\r\nHost: docker\r\n\r\n"
_SSH_FAILED, _COMMAND_NOT_FOUND = 255, 127


class SshTunnel:
    def __init__(self, address: str, stop: Stop, parent_folder: Path | None = None) -> None:
        if not shutil.which("ssh"):
            raise ToolError(f"the engine at {address} needs the ssh command. Install OpenSSH.")
        self._address, parts = address, urlsplit(address)
        self._host = parts.hostname or ""
        self._login_options = [
            *(["-l", unquote(parts.username)] if parts.username else []),
            *(["-p", str(parts.port)] if parts.port else []),
        ]
        remote_socket = ["--host", f"unix://{parts.path}"] if parts.path.strip("/") else []
        self._remote_command = shlex.join(["docker", *remote_socket, "system", "dial-stdio"])
        # The default temporary folder can be too long for the path of a socket.
        self._folder = Path(tempfile.mkdtemp(prefix="lab-ssh-", dir=parent_folder or "/tmp"))
        self._logins: dict[int, subprocess.Popen[bytes]] = {}
        self._sessions: dict[int, subprocess.Popen[bytes]] = {}
        self._closed = threading.Event()
        self._listener = socket.socket(socket.AF_UNIX)
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self.local_address = f"unix://{self._folder}/docker"
        try:
            self._log_in(0, stop)
            self._listener.bind(str(self._folder / "docker"))
            self._listener.listen(socket.SOMAXCONN)
            self._thread.start()
        except BaseException:
            self.close()
            raise

    def real_hostname(self) -> str:
        """The host that `ssh` connects to. The address may name an alias in the user's config."""
        command = ["ssh", "-G", *self._login_options, "--", self._host]
        settings = process.run(command, Path.cwd(), os.environ, Stop(seconds=_LOGIN_SECONDS))
        pairs = dict(line.partition(" ")[::2] for line in settings.stdout.splitlines())
        return pairs.get("hostname", self._host)

    def close(self) -> None:
        self._closed.set()
        if self._thread.is_alive():
            self._thread.join()
        self._listener.close()
        for child in (*self._sessions.values(), *self._logins.values()):
            _end(child)
        shutil.rmtree(self._folder, ignore_errors=True)

    def _serve(self) -> None:
        while not self._closed.is_set():
            if select.select([self._listener], [], [], POLL_SECONDS)[0]:
                # After a failure the connection is closed, which its client reports.
                with suppress(ToolError, OSError), self._listener.accept()[0] as connection:
                    self._start_session(connection)

    def _start_session(self, connection: socket.socket) -> None:
        self._sessions = {n: child for n, child in self._sessions.items() if child.poll() is None}
        slot = next(n for n in itertools.count() if n not in self._sessions)
        login = slot // _SESSIONS_PER_LOGIN
        if login not in self._logins or self._logins[login].poll() is not None:
            self._log_in(login, Stop())
        self._sessions[slot] = subprocess.Popen(
            self._command(login, "ControlMaster=no"),
            stdin=connection.fileno(),
            stdout=connection.fileno(),
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def _log_in(self, login: int, stop: Stop) -> None:
        """Start a shared login, and wait until the engine answers through it.

        The login reads from a pipe that only the lab holds, so it ends even if the lab is killed.
        """
        if previous := self._logins.get(login):
            _end(previous)
        (self._folder / str(login)).unlink(missing_ok=True)
        with tempfile.TemporaryFile(dir=self._folder) as errors:
            # In a session of its own, ssh survives Ctrl-C, so the clean-up can still use it.
            child = self._logins[login] = subprocess.Popen(
                self._command(login, "ControlMaster=yes"),
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                start_new_session=True,
            )
            try:
                if not (answer := self._ping(child, stop)):
                    with suppress(subprocess.TimeoutExpired):
                        child.wait(_LOGIN_SECONDS)
                if not answer.startswith(b"HTTP/"):
                    errors.seek(0)
                    raise self._failure(child.poll(), answer, errors.read())
            except BaseException:
                _end(child)
                raise

    def _ping(self, child: subprocess.Popen[bytes], stop: Stop) -> bytes:
        assert child.stdin
        assert child.stdout
        with suppress(BrokenPipeError):
            child.stdin.write(_PING)
        deadline = time.monotonic() + _LOGIN_SECONDS
        while not select.select([child.stdout], [], [], POLL_SECONDS)[0]:
            stop.check()
            if self._closed.is_set() or time.monotonic() > deadline:
                raise ToolError(
                    f"Docker does not answer at {self._address} within {_LOGIN_SECONDS} s. "
                    f"Check that `{self._by_hand('docker', 'version')}` works without a prompt."
                )
        return child.stdout.read(4096)

    def _command(self, login: int, role: str) -> list[str]:
        options = (*_OPTIONS, role, f"ControlPath={self._folder / str(login)}")
        return [
            *("ssh", *(f"-o{option}" for option in options), *self._login_options),
            *("--", self._host, self._remote_command),
        ]

    def _by_hand(self, *command: str) -> str:
        return shlex.join(["ssh", *self._login_options, self._host, *command])

    def _failure(self, code: int | None, answer: bytes, errors: bytes) -> ToolError:
        text = (answer or errors).decode(errors="replace")
        said = " ".join(line.strip() for line in text.strip().splitlines()[-2:])[:400]
        if answer:
            fix = "Make the login scripts on that host print nothing when they run a command."
        elif code == _COMMAND_NOT_FOUND:
            fix = "Install the docker command on that host, in the PATH of a non-interactive login."
        elif code != _SSH_FAILED:
            fix = (
                'Start Docker on that host, and add the user to the group "docker" there. '
                f"`{self._by_hand('docker', 'version')}` must work."
            )
        elif "Host key verification failed" in text:
            fix = f"Run `{self._by_hand()}` once, and check the host's key before you accept it."
        elif "Permission denied" in text:
            fix = (
                "The lab cannot ask for a password or a passphrase. Load your key with ssh-add, "
                "or name it with IdentityFile in ~/.ssh/config."
            )
        else:
            fix = f"Check the address, and that `{self._by_hand()}` works."
        return ToolError(
            f"Docker does not answer at {self._address}. ssh said: {said or 'nothing'}\n  {fix}"
        )


def _end(child: subprocess.Popen[bytes]) -> None:
    process.kill(child)
    for pipe in filter(None, (child.stdin, child.stdout)):
        pipe.close()
