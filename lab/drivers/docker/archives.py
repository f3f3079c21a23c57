"""Reads a container's files as tar streams. Runs nothing in the container, which may be stopped."""

import base64
import io
import json
import posixpath
import re
import tarfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from typing import IO, Any, cast

import requests
import urllib3

from lab.core.errors import ToolError
from lab.drivers.docker.engine import Engine

_CHUNK_BYTES = 1 << 18
# The engine reports a path's type in the bits of Go's os.FileMode.
_LINK_BIT, _TYPE_BITS = 1 << 27, 0x8F280000


class ArchiveError(ToolError):
    pass


class PathNotFound(ArchiveError):
    """The container exists, but the path does not."""


# Called with the size of each chunk that is read. It may raise an exception to stop the read.
Meter = Callable[[int], None]


def askable_path(path: str) -> str:
    """For a path that is not UTF-8, Docker gives an empty archive. It is in its folder's."""
    found = re.search("[\udc80-\udcff]", path)
    return posixpath.dirname(path[: found.start()]) if found else path


class TarStream:
    """Wraps an HTTP response as a file object that can seek, but only forwards.

    This lets tarfile read the response without its stream mode, which is several times slower.
    """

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
                raise tarfile.ReadError("the archive ended in the middle of a file")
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
    # The mtime to the microsecond. The mtime in `member` has only whole seconds.
    modified: float


@dataclass(frozen=True)
class PathStatus:
    is_file: bool
    size: int
    modified: float
    # The target of a symbolic link, as it is written in the link.
    link: str | None = None


@contextmanager
def members(
    engine: Engine, container: str, path: str | None, meter: Meter
) -> Iterator[Iterator[Member]]:
    """Stream the tar members under `path`, including the files in mounts.

    If `path` is None, stream the container's whole file system, without its mounts. Member names
    are absolute. To get a file's content, read `member.size` bytes from the stream.

    Keep the `with` block short: `docker exec` on the container blocks while the archive of a path
    is open.
    """
    with _response(engine, container, path) as response:
        yield _walk(TarStream(response.raw, meter), posixpath.dirname(path or "/"))


def read_small_file(engine: Engine, container: str, path: str, meter: Meter) -> SmallFile:
    with _response(engine, container, path) as response:
        for member, stream in _walk(TarStream(response.raw, meter), posixpath.dirname(path)):
            modified = datetime.fromisoformat(_stat_header(response)["mtime"]).timestamp()
            return SmallFile(member, b"".join(stream.chunks(member.size)), modified)
    raise PathNotFound(f"{path} is not a file")


def status(engine: Engine, container: str, path: str) -> PathStatus:
    """Describe one path without downloading it. This does not follow a link."""
    with _response(engine, container, path, "HEAD") as response:
        found = _stat_header(response)
    link = None
    if found["mode"] & _LINK_BIT:
        # The header has the target as resolved inside the container, which is of no use here.
        link = read_small_file(engine, container, path, lambda size: None).member.linkname
    modified = datetime.fromisoformat(found["mtime"]).timestamp()
    return PathStatus(not found["mode"] & _TYPE_BITS, found["size"], modified, link)


def real_path(engine: Engine, container: str, path: str) -> str:
    """The path with all its links resolved, as far as it exists."""
    real = "/"
    for name in filter(None, path.split("/")):
        real = posixpath.join(real, name)
        with suppress(PathNotFound), _response(engine, container, real, "HEAD") as response:
            real = _stat_header(response).get("linkTarget") or real
    return real


def _stat_header(response: requests.Response) -> Any:
    return json.loads(base64.b64decode(response.headers["X-Docker-Container-Path-Stat"]))


@contextmanager
def _response(
    engine: Engine, container: str, path: str | None, method: str = "GET"
) -> Iterator[requests.Response]:
    api = engine.api
    route = "archive" if path else "export"
    url = f"{api.base_url}/v{api.api_version}/containers/{container}/{route}"
    query = {"path": path.encode(errors="surrogateescape")} if path else {}
    try:
        with api.request(
            method,
            url,
            params=query,
            headers={"Accept-Encoding": "identity"},
            stream=method == "GET",
            timeout=300,
        ) as response:
            if not response.ok and method == "HEAD":
                # Only the answer to a GET says whether the path or the container is missing.
                with _response(engine, container, path):
                    raise ArchiveError(f"{path} changed while the lab was reading it")
            if not response.ok:
                message = response.json()["message"]
                is_missing = message.startswith("Could not find the file")
                raise PathNotFound(message) if is_missing else ArchiveError(message)
            yield response
    except (requests.RequestException, urllib3.exceptions.HTTPError, tarfile.TarError) as error:
        raise ArchiveError(f"the download of an archive from Docker failed: {error}") from error


def _walk(stream: TarStream, parent: str) -> Iterator[Member]:
    with tarfile.TarFile(fileobj=cast(IO[bytes], stream), encoding="utf-8") as archive:
        while member := archive.next():
            # TarFile would otherwise keep every member in memory.
            archive.members.clear()  # type: ignore[attr-defined]
            member.name = posixpath.normpath(posixpath.join(parent, member.name))
            if member.islnk():
                member.linkname = posixpath.normpath(posixpath.join(parent, member.linkname))
            yield member, stream
    # Require the end-of-archive marker, because tarfile treats corrupt data as a normal end. The
    # files after that point would be missing from the forecast, and so would appear to be safe.
    if stream.last_read != bytes(tarfile.BLOCKSIZE):
        raise tarfile.ReadError("the archive has no end-of-archive marker")
