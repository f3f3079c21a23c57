"""Calls Python functions on a machine, with streams of any size as their input and output.

Over SSH with pipelining, one process on the machine answers all calls, and the lab reads and writes
the pipes of Ansible's own ssh. Over any other connection, each call is a module run, which holds
the call's input and output in memory.
"""

import base64
import fcntl
import importlib
import inspect
import io
import os
import re
import select
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from lab.core.errors import ToolError
from lab.core.stop import POLL_SECONDS, Stop
from lab.drivers.ansible import agent_program
from lab.drivers.ansible.agent_program import READY, RemoteError, Wire
from lab.drivers.ansible.machine_sessions import MachineSession

_PROGRAM = Path(agent_program.__file__)
_BUFFER_BYTES, _PIPE_BYTES = 1 << 16, 1 << 20
_IMPORT = re.compile(r"^from (lab\.[\w.]+) import ", re.MULTILINE)


class ConnectionLost(ToolError):
    pass


def module_sources(name: str) -> dict[str, str]:
    """The source of a module of the lab, after those of the lab's modules that it imports from."""
    source = inspect.getsource(importlib.import_module(name))
    needed = (module_sources(other) for other in _IMPORT.findall(source))
    return {name: text for sources in needed for name, text in sources.items()} | {name: source}


class MachineAgent:
    def __init__(self, session: MachineSession, stop: Stop) -> None:
        self.host = session.host
        self.is_closed = False
        self._session = session
        self._loaded: set[str] = set()
        self._answer: _Answer | None = None
        self._pipes: list[_Pipe] = []
        self._wire: Wire | None = None
        if descriptors := session.start_program(_PROGRAM.read_text("utf-8")):
            self._pipes = [_Pipe(descriptor, stop) for descriptor in descriptors]
            reader = io.BufferedReader(self._pipes[1], _BUFFER_BYTES)
            writer = io.BufferedWriter(self._pipes[0], _BUFFER_BYTES)
            self._wire = Wire(reader, writer, "utf-8")
            # A login script may print something first.
            if not any(line.endswith(READY) for line in reader):
                raise self._lost()

    @property
    def stays_connected(self) -> bool:
        """Whether one process answers all calls, so that a function can keep something running."""
        return self._wire is not None

    def use_stop(self, stop: Stop) -> None:
        for pipe in self._pipes:
            pipe.stop = stop

    def call(
        self, function: Callable[..., Any], request: Any = None, inputs: Iterable[Any] | None = None
    ) -> Any:
        (result,) = self.stream(function, request, inputs)
        return result

    def stream(
        self, function: Callable[..., Any], request: Any = None, inputs: Iterable[Any] | None = None
    ) -> Iterator[Any]:
        """What the function yields. What is unread at the next call is then held in memory."""
        if self._answer and not self.is_closed:
            self._answer.read_ahead()
        if self.is_closed:
            raise ConnectionLost("the connection was lost")
        sources = {} if function.__module__ in self._loaded else module_sources(function.__module__)
        call = {
            "modules": {name: text for name, text in sources.items() if name not in self._loaded},
            "module": function.__module__,
            "function": function.__name__,
            "request": request,
            "has_input": inputs is not None,
        }
        if not self._wire:
            self._send(Wire(io.BytesIO(), sent := io.BytesIO(), "utf-8"), call, inputs)
            answer = self._session.call(_PROGRAM, base64.b64encode(sent.getvalue()).decode())
            return self._receive(Wire(io.BytesIO(base64.b64decode(answer)), sent, "utf-8"))
        self._loaded.update(sources)
        self._send(self._wire, call, inputs)
        self._answer = _Answer(self._receive(self._wire))
        return self._answer

    def close(self) -> None:
        self._close_pipes()
        self._session.close()

    def _send(self, wire: Wire, call: Any, inputs: Iterable[Any] | None) -> None:
        try:
            wire.send(call)
            for value in inputs or ():
                wire.send(value)
            wire.end()
        except BrokenPipeError:
            raise self._lost() from None
        except BaseException:
            self._close_pipes()
            raise

    def _receive(self, wire: Wire) -> Iterator[Any]:
        try:
            yield from wire.values()
        except RemoteError as error:
            raise ToolError(self._session.printable(str(error))) from None
        except EOFError:
            raise self._lost() from None
        except BaseException:
            self._close_pipes()
            raise

    def _lost(self) -> ToolError:
        self._close_pipes()
        why = self._session.end_program()
        return ConnectionLost(f"the connection was lost: {why}".removesuffix(": "))

    def _close_pipes(self) -> None:
        self.is_closed = True
        for pipe in self._pipes:
            pipe.close()


class _Answer(Iterator[Any]):
    def __init__(self, values: Iterator[Any]) -> None:
        self._values = values
        self._held: deque[Any] = deque()

    def __next__(self) -> Any:
        if isinstance(
            value := self._held.popleft() if self._held else next(self._values), ToolError
        ):
            raise value
        return value

    def read_ahead(self) -> None:
        try:
            self._held.extend(self._values)
        except ToolError as error:
            self._held.append(error)


class _Pipe(io.RawIOBase):
    """One end of a pipe, which checks for an interrupt while it waits."""

    def __init__(self, descriptor: int, stop: Stop) -> None:
        self.stop, self._descriptor = stop, descriptor
        os.set_blocking(descriptor, False)
        # Only Linux can enlarge a pipe, which saves many switches between the processes.
        with suppress(AttributeError, OSError):
            fcntl.fcntl(descriptor, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
        self._poll = select.poll()
        self._poll.register(descriptor, select.POLLIN | select.POLLOUT)

    def readable(self) -> bool:
        return True

    def writable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return self._when_ready(os.readv, buffer)

    def write(self, data: Any) -> int:
        return self._when_ready(os.writev, data)

    def close(self) -> None:
        if not self.closed:
            os.close(self._descriptor)
        super().close()

    def _when_ready(self, transfer: Callable[[int, list[Any]], int], buffer: Any) -> int:
        while True:
            try:
                return transfer(self._descriptor, [buffer])
            except BlockingIOError:
                if not self._poll.poll(POLL_SECONDS * 1000):
                    self.stop.check()
