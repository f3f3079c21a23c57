"""Puts paths back in two steps: `stage` writes each beside its place, and `commit` renames them.

A staged name follows from its path, so a later run replaces whatever an interrupted one has left.
"""

from __future__ import annotations

import atexit
import base64
import ctypes
import hashlib
import os
import stat
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import IO, Any

from lab.forecast.machines.guest.owners import ACLS, MissingOwner, Owners
from lab.forecast.machines.guest.read import (
    CHUNK_BYTES,
    DERIVED_ATTRIBUTES,
    MISSING,
    TYPES,
    attribute_names,
)

_HOLE_BYTES = 1 << 16
_ZEROS = bytes(_HOLE_BYTES)
_BYTES_BETWEEN_WRITEBACKS = 32 << 20
_MODES = {kind: mode for mode, kind in TYPES.items()}
_UNIT_FOLDERS = ("/etc/systemd/", "/usr/lib/systemd/", "/usr/local/lib/systemd/")
_uncommitted: set[str] = set()


def parts_of(content: IO[bytes]) -> Iterator[bytes | int]:
    """The content as `stage` takes it: chunks of bytes, and the lengths of holes."""
    while chunk := content.read(CHUNK_BYTES):
        start = 0
        for offset in range(0, len(chunk), _HOLE_BYTES):
            if chunk.startswith(_ZEROS, offset):
                if start < offset:
                    yield chunk[start:offset]
                yield _HOLE_BYTES
                start = offset + _HOLE_BYTES
        if start < len(chunk):
            yield chunk[start:]


def stage(request: dict[str, Any], values: Iterable[Any]) -> dict[str, Any]:
    """`values` has each path's description, its content, and None.

    A file can go on in the next call, where its description has the `offset` that was reached.
    """
    owners, failures = Owners(request["old_owners"]), dict(request["failures"])
    staged = None
    if request["stays_connected"]:
        atexit.unregister(_discard_uncommitted)
        atexit.register(_discard_uncommitted)
    for value in values:
        try:
            if isinstance(value, dict):
                staged = _Staged(value, owners)
                staged.begin(failures)
            elif staged and value is None:
                staged.finish()
            elif staged:
                staged.add(value)
        except (OSError, MissingOwner) as error:
            if staged:
                failures[staged.path] = _why(error)
                staged.discard()
            staged = None
    if staged:
        staged.close()
    return {"failures": failures, "missing_owners": sorted(owners.missing)}


def commit(request: dict[str, Any]) -> dict[str, str]:
    """Rename what was staged, and date the `folders`. `paths` has each path's database, or "".

    Returns the `failures` of staging, and its own. One failure keeps its whole database back.
    """
    databases, failures = request["paths"], request["failures"]
    broken = {databases[path]: why for path, why in failures.items() if databases.get(path)}
    failures = {**{p: broken[name] for p, name in databases.items() if name in broken}, **failures}
    _discard(map(_staged_name, failures))
    paths = [p for p in databases if p not in failures and p not in request["folders"]]
    parents = {*map(os.path.dirname, paths), *request["folders"]}
    _sync(parents)
    for path in paths:
        try:
            if _is_folder(path):
                os.rmdir(path)
            os.rename(_staged_name(path), path)
            _uncommitted.discard(_staged_name(path))
        except OSError as error:
            failures[path] = _why(error)
            _discard([_staged_name(path)])
    for folder, mtime in request["folders"].items():
        with suppress(OSError):
            os.utime(folder, (mtime, mtime), follow_symlinks=False)
    _sync(parents)
    if os.path.isdir("/run/systemd/system") and any(p.startswith(_UNIT_FOLDERS) for p in paths):
        subprocess.run(["systemctl", "daemon-reload"], input=b"", capture_output=True, check=True)
    return failures


def remove(paths: list[str]) -> None:
    """Remove these paths and all that is under them. A mount point is only emptied."""
    for path in paths:
        _remove(path)
    _sync(set(map(os.path.dirname, paths)))


def unmounted(mount_points: list[str]) -> list[str]:
    with open("/proc/self/mountinfo", "rb") as table:
        escaped = [line.split(b" ")[4] for line in table]
    mounted = {os.fsdecode(path.decode("unicode_escape").encode("latin-1")) for path in escaped}
    return [path for path in mount_points if os.path.realpath(path) not in mounted]


class _Staged:
    def __init__(self, item: dict[str, Any], owners: Owners) -> None:
        self.path: str = item["path"]
        self._item, self._owners = item, owners
        self._name = _staged_name(self.path)
        self._file: IO[bytes] | None = None
        self._written_back = 0

    def begin(self, failures: dict[str, str]) -> None:
        item, name, parent = self._item, self._name, os.path.dirname(self.path)
        if "offset" in item:
            if self.path in failures:
                raise OSError(failures[self.path])
            self._file = os.fdopen(os.open(name, os.O_WRONLY | os.O_NOFOLLOW), "wb")
            self._file.seek(item["offset"])
            return
        if not os.path.isdir(parent):
            if above := next((p for p in failures if self.path.startswith(f"{p}/")), None):
                raise OSError(failures[above])
            os.umask(0o022)
            os.makedirs(parent)
        # This fails before anything is created if an owner is missing.
        self._owner()
        if item["type"] == "directory":
            if not _is_folder(self.path):
                _discard([self.path])
                os.mkdir(self.path, 0o700)
            return
        _discard([name])
        _uncommitted.add(name)
        if first := item.get("same_file_as"):
            if first in failures:
                raise OSError(failures[first])
            os.link(_staged_name(first), name, follow_symlinks=False)
        elif item["type"] == "file":
            flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL
            self._file = os.fdopen(os.open(name, flags, 0o600), "wb")
        elif item["type"] == "link":
            os.symlink(item["target"], name)
        else:
            os.mknod(name, _MODES[item["type"]], os.makedev(*item["device"]))

    def add(self, part: bytes | int) -> None:
        assert self._file
        if isinstance(part, int):
            self._file.seek(part, os.SEEK_CUR)
            return
        self._file.write(part)
        if (size := self._file.tell() - self._written_back) >= _BYTES_BETWEEN_WRITEBACKS:
            # This starts the disk on these bytes, so that little is left for the final sync.
            os.posix_fadvise(self._file.fileno(), self._written_back, size, os.POSIX_FADV_DONTNEED)
            self._written_back += size

    def finish(self) -> None:
        if self._file:
            self._file.truncate()
            self._set_metadata(self._file.fileno())
            self._file.close()
        elif self._item["type"] == "directory":
            folder = os.open(self.path, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
            try:
                self._set_metadata(folder)
            finally:
                os.close(folder)
        elif not self._item.get("same_file_as"):
            self._set_metadata(self._name)

    def close(self) -> None:
        if self._file:
            self._file.close()

    def discard(self) -> None:
        with suppress(OSError):
            self.close()
        with suppress(OSError):
            _discard([self._name])

    def _owner(self) -> tuple[int, int]:
        item, number = self._item, self._owners.number
        return (
            number("user", item.get("user", ""), item["uid"]),
            number("group", item.get("group", ""), item["gid"]),
        )

    def _set_metadata(self, file: int | str) -> None:
        """The order matters: a new owner clears capabilities and the set-user-ID bit."""
        item, follow = self._item, isinstance(file, int)
        os.chown(file, *self._owner(), follow_symlinks=follow)
        if item["type"] != "link":
            os.chmod(file, item["mode"])
        saved = item.get("attributes", {})
        # A new file inherits its folder's default ACL. A security module's label cannot be removed.
        for name in attribute_names(file):
            if name not in saved and not name.startswith("security."):
                os.removexattr(file, name, follow_symlinks=follow)
        for name in saved.keys() - DERIVED_ATTRIBUTES:
            value = base64.b64decode(saved[name])
            value = self._owners.acl_for_here(value) if name in ACLS else value
            try:
                os.setxattr(file, name, value, follow_symlinks=follow)
            except OSError as error:
                raise OSError(error.errno, f"cannot set {name}: {error.strerror}") from None
        os.utime(file, (item.get("mtime", 0),) * 2, follow_symlinks=follow)


def _staged_name(path: str) -> str:
    folder, name = os.path.split(path)
    digest = hashlib.sha256(os.fsencode(name)).hexdigest()[:24]
    return os.path.join(folder, f".lab-restore-{digest}")


def _is_folder(path: str) -> bool:
    try:
        return stat.S_ISDIR(os.lstat(path).st_mode)
    except MISSING:
        return False


def _discard(names: Iterable[str]) -> None:
    for name in names:
        with suppress(*MISSING):
            os.unlink(name)


def _discard_uncommitted() -> None:
    _discard(_uncommitted)


def _remove(path: str) -> None:
    if not _is_folder(path):
        _discard([path])
        return
    for name in os.listdir(path):
        _remove(os.path.join(path, name))
    if unmounted([path]):
        os.rmdir(path)


def _sync(folders: Iterable[str]) -> None:
    """Sync each file system once, which is far quicker than a sync of each file."""
    for folder in {os.stat(f).st_dev: f for f in folders if os.path.isdir(f)}.values():
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            if ctypes.CDLL(None, use_errno=True).syncfs(descriptor):
                raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()), folder)
        finally:
            os.close(descriptor)


def _why(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)
