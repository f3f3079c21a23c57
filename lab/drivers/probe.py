"""testinfra hosts that never mistake "could not look" for "absent"."""

import re
import secrets
import shlex
import socket
import struct
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from testinfra.backend.base import BaseBackend, CommandResult
from testinfra.host import Host as TestinfraHost

from lab.drivers.docker.engine import Engine, docker_errors
from lab.model.errors import ToolError
from lab.model.hosts import Host
from lab.model.stop import POLL_SECONDS, Stop

MOST_OUTPUT_BYTES = 16 << 20

_STDOUT, _STDERR = 1, 2
_FRAME_HEADER = struct.Struct(">BxxxL")


class _RootShell(BaseBackend):
    """One shell in the container, for all commands.

    With testinfra's own Docker backend, a dead container answers "no such file". Here an
    answer counts only if the shell itself signs it off. As root, no folder hides a file.
    """

    NAME = "lab"

    def __init__(self, engine: Engine, host: Host, stop: Stop) -> None:
        super().__init__(host.name)
        self._encoding = "utf-8"
        self.stop = stop
        self._received = bytearray()
        with docker_errors():
            shell = engine.api.exec_create(host.container, ["/bin/sh"], stdin=True, user="0")
            self._stream: Any = engine.api.exec_start(shell, socket=True)
        self._socket: socket.socket = getattr(self._stream, "_sock", self._stream)

    def run(self, command: str, *args: str, **kwargs: Any) -> CommandResult:
        command = self.get_command(command, *args)
        mark = secrets.token_hex(8)
        script = f"/bin/sh -c {shlex.quote(command)} </dev/null; echo {mark}$?; echo {mark} >&2\n"
        try:
            self._socket.settimeout(None)
            self._socket.sendall(script.encode())
            self._socket.settimeout(POLL_SECONDS)
            code, stdout, stderr = self._answer(mark.encode())
        except OSError as error:
            raise self._blind(str(error)) from error
        return self.result(code, command.encode(), stdout, stderr)

    def close(self) -> None:
        self._stream.close()
        self._socket.close()

    def _answer(self, mark: bytes) -> tuple[int, bytes, bytes]:
        streams = {_STDOUT: bytearray(), _STDERR: bytearray()}
        ending = re.compile(mark + rb"(\d+)\n")
        signed = None
        while not (signed and mark + b"\n" in streams[_STDERR]):
            which, size = _FRAME_HEADER.unpack(self._read(_FRAME_HEADER.size))
            streams[_STDOUT if which == _STDOUT else _STDERR] += self._read(size)
            if sum(map(len, streams.values())) > MOST_OUTPUT_BYTES:
                raise self._blind(f"the answer is over {MOST_OUTPUT_BYTES >> 20} MB")
            signed = signed or ending.search(streams[_STDOUT], len(streams[_STDOUT]) - size - 32)
        stdout, stderr = streams[_STDOUT][: signed.start()], streams[_STDERR].partition(mark)[0]
        return int(signed[1]), bytes(stdout), bytes(stderr)

    def _read(self, size: int) -> bytes:
        while len(self._received) < size:
            self.stop.check()
            with suppress(TimeoutError):
                chunk = self._socket.recv(1 << 16)
                if not chunk:
                    raise self._blind("its container has stopped, or has no /bin/sh")
                self._received += chunk
        data = bytes(self._received[:size])
        del self._received[:size]
        return data

    def _blind(self, reason: str) -> ToolError:
        return ToolError(f"could not look into {self.hostname}: {reason}")


@contextmanager
def connect(engine: Engine, host: Host, stop: Stop) -> Iterator[TestinfraHost]:
    """A fresh testinfra host: `testinfra.get_host` would hand back one from before an apply."""
    host.require_running()
    shell = _RootShell(engine, host, stop)
    try:
        connected = TestinfraHost(shell)
        shell.set_host(connected)
        yield connected
    finally:
        shell.close()


class Connections:
    """One shell for each host, for as long as its container has not been started anew."""

    def __init__(self, closing: ExitStack) -> None:
        self._closing = closing
        self._open: dict[tuple[str, str], TestinfraHost] = {}

    @contextmanager
    def looking_into(self, engine: Engine, host: Host, stop: Stop) -> Iterator[TestinfraHost]:
        """testinfra's ways to say that it could not tell are made errors."""
        host.require_running()
        key = host.container, host.details["State"]["StartedAt"]
        # A shell goes back only after a look that ended well.
        if not (connected := self._open.pop(key, None)):
            connected = self._closing.enter_context(connect(engine, host, stop))
        connected.backend.stop = stop
        try:
            yield connected
        except (AssertionError, RuntimeError, NotImplementedError) as error:
            reason = str(error).partition("\n")[0] or "testinfra does not know this system"
            raise ToolError(f"could not look into {host.name}: {reason}") from error
        self._open[key] = connected
