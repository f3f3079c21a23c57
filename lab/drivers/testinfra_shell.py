"""testinfra connections to containers. A dead container raises an error, never "no such file"."""

import os
import re
import secrets
import shlex
import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

from docker.utils.socket import STDOUT, frames_iter
from testinfra.backend.base import BaseBackend, CommandResult
from testinfra.host import Host as TestinfraHost

from lab.core.errors import ToolError
from lab.core.stop import POLL_SECONDS, Stop
from lab.drivers.docker.engine import Engine, docker_errors

MAX_OUTPUT_BYTES = 16 << 20


class _CancellableSocket:
    """Wraps a socket so that a signal or a timeout can interrupt a read.

    With a plain socket, the Docker SDK's stream decoder would wait for data forever.
    """

    def __init__(self, connection: socket.socket, stop: Stop) -> None:
        self._connection = connection
        self._stop = stop
        self._always_ready = os.open(os.devnull, os.O_RDONLY)

    def fileno(self) -> int:
        """Return a file descriptor that is always readable.

        The decoder polls this descriptor before each read. The poll returns at once, so all the
        waiting happens in `recv`, which can be interrupted.
        """
        return self._always_ready

    def recv(self, size: int) -> bytes:
        self._connection.settimeout(POLL_SECONDS)
        while True:
            self._stop.check()
            with suppress(TimeoutError):
                return self._connection.recv(size)

    def sendall(self, data: bytes) -> None:
        self._connection.settimeout(None)
        self._connection.sendall(data)

    def close(self) -> None:
        os.close(self._always_ready)
        self._connection.close()


class _RootShell(BaseBackend):
    """A testinfra backend that runs all commands through one root shell in the container.

    The shell prints a random marker after each command, and output without the marker raises an
    error. testinfra's own Docker backend would report "no such file" for a dead container.
    """

    NAME = "lab"

    def __init__(self, name: str, connection: _CancellableSocket) -> None:
        super().__init__(name)
        self._encoding = "utf-8"
        self._connection = connection
        self._frames = frames_iter(connection, tty=False)

    def run(self, command: str, *args: str, **kwargs: Any) -> CommandResult:
        command = self.get_command(command, *args)
        mark = secrets.token_hex(8)
        script = f"/bin/sh -c {shlex.quote(command)} </dev/null; echo {mark}$?; echo {mark} >&2\n"
        try:
            self._connection.sendall(script.encode())
            code, stdout, stderr = self._read_until(mark.encode())
        except OSError as error:
            raise self._error(str(error)) from error
        return self.result(code, command.encode(), stdout, stderr)

    def _read_until(self, mark: bytes) -> tuple[int, bytes, bytes]:
        stdout, stderr = bytearray(), bytearray()
        ending, ended = re.compile(mark + rb"(\d+)\n"), None
        for stream, data in self._frames:
            (stdout if stream == STDOUT else stderr).extend(data)
            if len(stdout) + len(stderr) > MAX_OUTPUT_BYTES:
                raise self._error(f"the output is over {MAX_OUTPUT_BYTES >> 20} MB")
            ended = ended or ending.search(stdout, len(stdout) - len(data) - 32)
            if ended and mark + b"\n" in stderr:
                output = bytes(stdout[: ended.start()])
                return int(ended[1]), output, bytes(stderr.partition(mark)[0])
        raise self._error("its container has stopped, or has no /bin/sh")

    def _error(self, reason: str) -> ToolError:
        return ToolError(f"could not look into {self.hostname}: {reason}")


@contextmanager
def connect(engine: Engine, container: str, name: str, stop: Stop) -> Iterator[TestinfraHost]:
    """Open a new testinfra connection to the container.

    `testinfra.get_host` is not used, because it could return a cached connection from before an
    apply.
    """
    with docker_errors():
        process = engine.api.exec_create(container, ["/bin/sh"], stdin=True, user="0")
        stream = engine.api.exec_start(process, socket=True)
    connection = _CancellableSocket(getattr(stream, "_sock", stream), stop)
    with closing(connection), closing(stream):
        shell = _RootShell(name, connection)
        host = TestinfraHost(shell)
        shell.set_host(host)
        yield host
