"""Reading a container's files as tar streams. Nothing runs in it, and it may be stopped."""

import io
import posixpath
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, cast

import requests
import urllib3

from lab.drivers.docker.engine import Engine
from lab.model.errors import ToolError
from lab.model.stop import Stop

_CHUNK_BYTES = 1 << 18


class Unreadable(ToolError):
    pass


class Stream:
    """A file that can only go forwards. tarfile's own stream mode is several times slower."""

    def __init__(self, raw: Any, stop: Stop) -> None:
        raw.auto_close = False
        self._buffer = io.BufferedReader(raw, _CHUNK_BYTES)
        self._stop = stop
        self._position = 0
        self.last_read = b""

    def read(self, size: int) -> bytes:
        self._stop.check()
        self.last_read = self._buffer.read(size)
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


Member = tuple[tarfile.TarInfo, Stream]


@contextmanager
def members(
    engine: Engine, container: str, path: str | None, stop: Stop
) -> Iterator[Iterator[Member]]:
    """What lies at a path, mounts included; or with no path, the container's own disk.

    Names are made absolute. A file's content is the next `size` bytes of the stream. An open
    archive blocks `docker exec` on the container, so leave the block soon.
    """
    api = engine.api
    route = "archive" if path else "export"
    url = f"{api.base_url}/v{api.api_version}/containers/{container}/{route}"
    query = {"path": path.encode(errors="surrogateescape")} if path else {}
    try:
        with api.get(
            url, params=query, headers={"Accept-Encoding": "identity"}, stream=True, timeout=300
        ) as response:
            if not response.ok:
                raise Unreadable(response.json()["message"])
            yield _walk(Stream(response.raw, stop), posixpath.dirname(path or "/"))
    except (requests.RequestException, urllib3.exceptions.HTTPError, tarfile.TarError) as error:
        raise Unreadable(f"Docker's archive broke off: {error}") from error


def _walk(stream: Stream, parent: str) -> Iterator[Member]:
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
