"""Runs on the user's machine, and calls the functions that the lab sends. See machine_agent.py.

Each direction carries a series of values, which are bytes or JSON, and then an end mark. The lab
sends a call and its input. The answer is what the function returns or yields, and its end mark has
the error, if there was one. This file must run on Python 3.8, with the standard library alone.
"""

from __future__ import annotations

import base64
import io
import json
import signal
import struct
import sys
from collections.abc import Iterator
from typing import IO, Any

READY = b"lab agent ready\n"
_HEADER = struct.Struct("!cI")
_BYTES, _JSON, _END = b"B", b"J", b"E"


class RemoteError(Exception):
    """The function on the other side raised an exception."""


class Wire:
    def __init__(self, reader: IO[bytes], writer: IO[bytes], encoding: str) -> None:
        self._reader, self._writer = reader, writer
        # With the file system's encoding, a path keeps its bytes whatever the locale is.
        self._encoding = encoding

    def send(self, value: Any) -> None:
        if isinstance(value, bytes):
            self._write(_BYTES, value)
        else:
            text = json.dumps(value, ensure_ascii=False)
            self._write(_JSON, text.encode(self._encoding, "surrogateescape"))

    def end(self, error: str = "") -> None:
        self._write(_END, error.encode(errors="backslashreplace"))
        self._writer.flush()

    def values(self) -> Iterator[Any]:
        while True:
            kind, size = _HEADER.unpack(self._read(_HEADER.size))
            data = self._read(size)
            if kind == _END:
                if data:
                    raise RemoteError(data.decode())
                return
            yield data if kind == _BYTES else json.loads(self._text(data))

    def _text(self, data: bytes) -> str:
        return data.decode(self._encoding, "surrogateescape")

    def _write(self, kind: bytes, data: bytes) -> None:
        self._writer.write(_HEADER.pack(kind, len(data)))
        self._writer.write(data)

    def _read(self, size: int) -> bytes:
        if len(data := self._reader.read(size)) < size:
            raise EOFError
        return data


def _answer(wire: Wire) -> None:
    values = wire.values()
    call, failure = next(values), ""
    # A function can set a repeating alarm, which ends this process if the lab falls silent.
    if interval := signal.getitimer(signal.ITIMER_REAL)[1]:
        signal.setitimer(signal.ITIMER_REAL, interval, interval)
    try:
        for name, source in call["modules"].items():
            module = sys.modules[name] = type(sys)(name)
            exec(source, vars(module))
        function = getattr(sys.modules[call["module"]], call["function"])
        result = function(call["request"], *([values] if call["has_input"] else []))
        for value in result if isinstance(result, Iterator) else [result]:
            wire.send(value)
    except EOFError:
        raise
    except Exception as error:
        failure = f"{type(error).__name__}: {error}"
    for _ in values:
        pass
    wire.end(failure)


def serve() -> None:
    """Answer calls until the connection ends."""
    with open(1, "wb", 1 << 16, closefd=False) as output:
        output.write(READY)
        output.flush()
        wire = Wire(sys.stdin.buffer, output, sys.getfilesystemencoding())
        try:
            while True:
                _answer(wire)
        except EOFError:
            return


def run(request: str) -> str:
    """Answer one call, over a connection that cannot stay open."""
    output = io.BytesIO()
    _answer(Wire(io.BytesIO(base64.b64decode(request)), output, sys.getfilesystemencoding()))
    return base64.b64encode(output.getvalue()).decode()


if __name__ == "__main__":
    serve()
