"""Runs a program in a running container and streams its output, and pauses a container."""

import socket
import struct
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from typing import Any

from docker.errors import NotFound

from lab.core.errors import ToolError
from lab.core.stop import POLL_SECONDS, Stop
from lab.drivers.docker.engine import Engine, docker_errors

_FRAME_HEADER = struct.Struct(">BxxxI")
_STANDARD_OUTPUT = 1
_MAX_ERROR_BYTES = 2000


@contextmanager
def script_output(
    engine: Engine, container: str, script: str, arguments: Sequence[str], user: str, stop: Stop
) -> Iterator[Iterator[bytes]]:
    """Yield a shell script's output, which ends in a ToolError if the script fails.

    The script's input ends when the block does, or when this process dies.
    """
    # The script waits for a line, because the SDK can lose output that comes with the HTTP headers.
    command = ["sh", "-c", f"read -r _ || exit\n{script}", "sh", *arguments]
    with docker_errors():
        created = engine.api.exec_create(container, command, stdin=True, user=user)["Id"]
        stream: Any = engine.api.exec_start(created, socket=True)
    connection = getattr(stream, "_sock", stream)

    def output() -> Iterator[bytes]:
        errors = start = b""
        with suppress(OSError):
            connection.sendall(b"\n")
        while header := _receive(connection, _FRAME_HEADER.size, stop):
            channel, size = _FRAME_HEADER.unpack(header)
            data = _receive(connection, size, stop)
            if channel != _STANDARD_OUTPUT:
                errors = (errors + data)[-_MAX_ERROR_BYTES:]
            elif data:
                start = start or data
                yield data
        if code := _exit_code(engine, created, stop):
            # Docker reports a missing shell on standard output.
            said = errors or (start if start.startswith(b"OCI runtime") else b"")
            raise ToolError(" ".join(said.decode(errors="replace").split()) or f"exit code {code}")

    with closing(stream):
        connection.settimeout(POLL_SECONDS)
        try:
            yield output()
        finally:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)


def _receive(connection: socket.socket, size: int, stop: Stop) -> bytes:
    """Exactly `size` bytes, or none at the end of the stream."""
    data = b""
    while len(data) < size:
        try:
            if not (more := connection.recv(size - len(data))):
                return b""
            data += more
        except TimeoutError:
            stop.check()
        except OSError as error:
            raise ToolError(f"the connection to Docker was lost: {error}") from error
    return data


@docker_errors()
def _exit_code(engine: Engine, created: str, stop: Stop) -> int:
    for _ in range(100):
        if (code := engine.api.exec_inspect(created)["ExitCode"]) is not None:
            return int(code)
        stop.pause()
    raise ToolError("the connection to Docker was lost: a program's output ended early")


def is_paused(engine: Engine, container: str) -> bool:
    found = engine.inspect("container", container)
    return bool(found and found["State"]["Paused"])


@docker_errors()
def pause(engine: Engine, container: str) -> None:
    engine.api.pause(container)


@docker_errors()
def unpause(engine: Engine, container: str) -> None:
    with suppress(NotFound):
        if is_paused(engine, container):
            engine.api.unpause(container)
