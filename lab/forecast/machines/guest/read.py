"""Reads and describes paths. A description has the field names of a rescue's index."""

from __future__ import annotations

import base64
import errno
import hashlib
import os
import stat
from collections.abc import Iterator
from typing import Any

from lab.forecast.machines.guest.owners import ACLS, Owners

CHUNK_BYTES = 1 << 20
TYPES = {
    stat.S_IFREG: "file",
    stat.S_IFDIR: "directory",
    stat.S_IFLNK: "link",
    stat.S_IFIFO: "fifo",
    stat.S_IFCHR: "character-device",
    stat.S_IFBLK: "block-device",
}
# The kernel derives these from the file itself.
DERIVED_ATTRIBUTES = ("security.ima", "security.evm")
MISSING = (FileNotFoundError, NotADirectoryError)
_NO_ATIME = getattr(os, "O_NOATIME", 0) if os.geteuid() == 0 else 0
_BYTES_BETWEEN_REPORTS = 16 << 20


def walk(trees: list[str]) -> Iterator[str]:
    """All that is at or under these paths. A folder comes before its content."""
    waiting = [path for path in reversed(trees) if os.path.lexists(path)]
    while waiting:
        yield (path := waiting.pop())
        try:
            if stat.S_ISDIR(os.lstat(path).st_mode):
                names = sorted(os.listdir(path), reverse=True)
                waiting += (os.path.join(path, name) for name in names)
        except MISSING:
            continue


def read(request: dict[str, Any]) -> Iterator[Any]:
    """Yield each path's description, or None if it is missing, and then its content.

    The content is chunks of bytes and the lengths of holes. The answer ends after `max_bytes`.
    `offset` is where to continue in the first file. Content that ends early is followed by False.
    """
    room, offset, owners = request["max_bytes"], request["offset"], Owners()
    for path in request["paths"]:
        try:
            status, file = _open(path)
            item = _description(path, status, owners)
        except MISSING:
            item, file = None, None
        yield item
        if item and file:
            with file:
                for part in _content(file.fileno(), offset, status, min(room, CHUNK_BYTES)):
                    yield part
                    room -= len(part) if isinstance(part, bytes) else 0
                    if room <= 0:
                        return
        offset = 0


def describe(request: dict[str, Any]) -> Iterator[Any]:
    """Yield the descriptions, with hashes. A number in between says how much was hashed."""
    owners = Owners(request["old_owners"])
    for path in dict.fromkeys([*request["paths"], *walk(request["trees"])]):
        try:
            status, file = _open(path)
            item = _description(path, status, owners)
        except MISSING:
            continue
        if not item:
            continue
        if file:
            digest, unreported = hashlib.sha256(), 0
            with file:
                while chunk := file.read(CHUNK_BYTES):
                    digest.update(chunk)
                    unreported += len(chunk)
                    if unreported >= _BYTES_BETWEEN_REPORTS:
                        yield unreported
                        unreported = 0
            item["sha256"], item["unreported"] = digest.hexdigest(), unreported
        for name in item["attributes"].keys() & ACLS:
            acl = owners.acl_as_saved(base64.b64decode(item["attributes"][name]))
            item["attributes"][name] = base64.b64encode(acl).decode()
        yield item


def attribute_names(path: str | int) -> list[str]:
    try:
        names = os.listxattr(path, follow_symlinks=isinstance(path, int))
    except OSError as error:
        if error.errno != errno.ENOTSUP:
            raise
        return []
    return [name for name in names if name not in DERIVED_ATTRIBUTES]


def _open(path: str) -> tuple[os.stat_result, Any]:
    if not stat.S_ISREG((status := os.lstat(path)).st_mode):
        return status, None
    descriptor = os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK | _NO_ATIME)
    return os.fstat(descriptor), os.fdopen(descriptor, "rb", 0)


def _description(path: str, status: os.stat_result, owners: Owners) -> dict[str, Any] | None:
    if not (kind := TYPES.get(stat.S_IFMT(status.st_mode))):
        return None
    return {
        "path": path,
        "type": kind,
        "mode": stat.S_IMODE(status.st_mode),
        "uid": status.st_uid,
        "gid": status.st_gid,
        "user": owners.name("user", status.st_uid),
        "group": owners.name("group", status.st_gid),
        "mtime": int(status.st_mtime),
        "size": status.st_size if kind == "file" else 0,
        "target": os.readlink(path) if kind == "link" else "",
        "attributes": {
            name: base64.b64encode(os.getxattr(path, name, follow_symlinks=False)).decode()
            for name in attribute_names(path)
        },
        "ctime": status.st_ctime,
        "inode": f"{status.st_dev}:{status.st_ino}",
        "links": status.st_nlink,
        "device": [os.major(status.st_rdev), os.minor(status.st_rdev)],
    }


def _content(file: int, offset: int, status: os.stat_result, step: int) -> Iterator[Any]:
    size = status.st_size
    has_holes = status.st_blocks * 512 < size
    while offset < size:
        if has_holes and (hole := min(_next_data(file, offset), size) - offset) > 0:
            yield hole
            offset += hole
        elif chunk := os.pread(file, min(step, size - offset), offset):
            yield chunk
            offset += len(chunk)
        else:
            yield False
            return


def _next_data(file: int, offset: int) -> int:
    try:
        return os.lseek(file, offset, os.SEEK_DATA)
    except OSError as error:
        return os.fstat(file).st_size if error.errno == errno.ENXIO else offset
