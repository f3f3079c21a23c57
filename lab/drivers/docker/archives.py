"""Reading a container's files as tar streams. Nothing runs in it, and it may be stopped."""

import base64
import io
import json
import posixpath
import tarfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import IO, Any, cast

import requests
import urllib3

from lab.core.errors import ToolError
from lab.drivers.docker.engine import Engine

_CHUNK_BYTES = 1 << 18


class ArchiveError(ToolError):
    pass


class PathNotFound(ArchiveError):
    """The container is there, and the path is not."""


# Called with the size of each piece that is read. It may raise, to stop the reading.
Meter = Callable[[int], None]


class TarStream:
    """A file that can only go forwards. tarfile's own stream mode is several times slower."""

    def __init__(self, raw: Any, meter: Meter) -> None:
        raw.auto_close = False
        self._buffer = io.BufferedReader(raw, _CHUNK_BYTES)
        self._meter = meter
        self._position = 0
        self.last_read = b""

    def read(self, size: int) -> bytes:
        self.last_read = self._buffer.read(size)
        self._meter(len(self.last_read))
        self._position += len(self.last_read)
        return self.last_read

    def chunks(self, size: int) -> Iterator[bytes]:
        while size:
            if not (chunk := self.read(min(size, _CHUNK_BYTES))):
                raise tarfile.ReadError("it ended early")
            size -= len(chunk)
            yield chunk

    def tell(self) -> int:
        return self._position

    def seek(self, position: int) -> None:
        for _ in self.chunks(position - self._position):
            pass


Member = tuple[tarfile.TarInfo, TarStream]


@dataclass(frozen=True)
class SmallFile:
    member: tarfile.TarInfo
    content: bytes
    # To the microsecond, where the archive has whole seconds.
    modified: float


@contextmanager
def members(
    engine: Engine, container: str, path: str | None, meter: Meter
) -> Iterator[Iterator[Member]]:
    """What lies at a path, mounts included; or with no path, the container's own disk.

    Names are made absolute. A file's content is the next `size` bytes of the stream. An open
    archive of a path blocks `docker exec` on the container, so leave the block soon.
    """
    with _response(engine, container, path) as response:
        yield _walk(TarStream(response.raw, meter), posixpath.dirname(path or "/"))


def read_small_file(engine: Engine, container: str, path: str, meter: Meter) -> SmallFile:
    with _response(engine, container, path) as response:
        status = json.loads(base64.b64decode(response.headers["X-Docker-Container-Path-Stat"]))
        for member, stream in _walk(TarStream(response.raw, meter), posixpath.dirname(path)):
            modified = datetime.fromisoformat(status["mtime"]).timestamp()
            return SmallFile(member, b"".join(stream.chunks(member.size)), modified)
    raise PathNotFound(f"{path} is no file")


@contextmanager
def _response(engine: Engine, container: str, path: str | None) -> Iterator[requests.Response]:
    api = engine.api
    route = "archive" if path else "export"
    url = f"{api.base_url}/v{api.api_version}/containers/{container}/{route}"
    query = {"path": path.encode(errors="surrogateescape")} if path else {}
    try:
        with api.get(
            url, params=query, headers={"Accept-Encoding": "identity"}, stream=True, timeout=300
        ) as response:
            if not response.ok:
                message = response.json()["message"]
                is_missing = message.startswith("Could not find the file")
                raise PathNotFound(message) if is_missing else ArchiveError(message)
            yield response
    except (requests.RequestException, urllib3.exceptions.HTTPError, tarfile.TarError) as error:
        raise ArchiveError(f"Docker's archive broke off: {error}") from error


def _walk(stream: TarStream, parent: str) -> Iterator[Member]:
    with tarfile.TarFile(fileobj=cast(IO[bytes], stream), encoding="utf-8") as archive:
        while member := archive.next():
            # It would remember every member.
            archive.members.clear()  # type: ignore[attr-defined]
            member.name = posixpath.normpath(posixpath.join(parent, member.name))
            if member.islnk():
                member.linkname = posixpath.normpath(posixpath.join(parent, member.linkname))
            yield member, stream
    # tarfile takes any garbage for the end, and the files after it would pass for safe.
    if stream.last_read != bytes(tarfile.BLOCKSIZE):
        raise tarfile.ReadError("it has no proper end")
