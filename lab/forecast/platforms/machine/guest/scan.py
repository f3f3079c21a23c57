"""Lists the paths that have changed since the first boot, and the packages that own them.

A path has changed if its ctime has. Every write, chmod, chown and rename moves the ctime, and no
program can set it back. The only files that are hashed are changed files that a package owns.
"""

from __future__ import annotations

import ctypes
import fnmatch
import glob
import grp
import hashlib
import os
import pwd
import re
import shutil
import stat
import struct
import subprocess
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

_NO_ATIME = getattr(os, "O_NOATIME", 0) if os.geteuid() == 0 else 0
_STATX = getattr(ctypes.CDLL(None), "statx", None)
_AT_FDCWD, _AT_SYMLINK_NOFOLLOW, _STATX_BTIME, _BTIME_OFFSET = -100, 0x100, 0x800, 80
_ALGORITHMS = {32: "md5", 40: "sha1", 64: "sha256", 128: "sha512"}
_RPM_TAGS = "=NAME =INSTALLTIME FILESTATES FILEFLAGS FILEMODES FILEUSERNAME FILEGROUPNAME"
_RPM_GHOST, _RPM_MISSING_OK = 64, 8
_NOBODY = 65534
_TICK_SECONDS = 0.02


class Packaged(NamedTuple):
    package: str
    installed: float
    # Only rpm gives these here. dpkg's digests are read on demand, and it records no modes.
    digest: str = ""
    metadata: Any = None
    may_be_missing: bool = False


class Walk:
    def __init__(self, mount_points: list[str], max_paths: int) -> None:
        self._mount_points, self._max_paths = set(mount_points), max_paths
        self.changed: dict[str, os.stat_result] = {}
        self.unread: dict[str, str] = {}
        # The changed folders that have something unchanged in them, at any depth.
        self.old_folders: set[str] = set()

    def add(self, top: str, since: float) -> None:
        if (status := os.lstat(top)).st_ctime >= since:
            self.changed[top] = status
        pending = [(top, since)]
        while pending:
            if len(self.changed) > self._max_paths:
                self.unread[top] = f"more than {self._max_paths:,} paths have changed"
                return
            folder, since = pending.pop()
            for path, status in self._children(folder):
                if has_changed := status.st_ctime >= since:
                    self.changed[path] = status
                elif folder in self.changed:
                    self._mark_as_old(folder)
                if stat.S_ISDIR(status.st_mode):
                    # A file keeps its ctime when its folder is moved, so list all of a new folder.
                    is_new = since and has_changed and (_birth(path) or 0) >= since
                    pending.append((path, 0 if is_new else since))

    def _mark_as_old(self, folder: str) -> None:
        while folder not in self.old_folders:
            self.old_folders.add(folder)
            folder = os.path.dirname(folder)

    def _children(self, folder: str) -> list[tuple[str, os.stat_result]]:
        prefix, found = folder.rstrip("/") + "/", []
        try:
            descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW | _NO_ATIME)
        except OSError as error:
            if not isinstance(error, FileNotFoundError):
                self.unread[folder] = str(error.strerror).lower()
            return []
        try:
            for name in os.listdir(descriptor):
                if (path := prefix + name) not in self._mount_points:
                    try:
                        found.append((path, os.lstat(name, dir_fd=descriptor)))
                    except FileNotFoundError:
                        continue
        except OSError as error:
            self.unread[folder] = str(error.strerror).lower()
        finally:
            os.close(descriptor)
        return found


def run(request: dict[str, Any]) -> dict[str, Any]:
    walk = Walk(request["mount_points"], request["max_paths"])
    for top, since in request["mounts"].items():
        walk.add(top, since)
    changed = walk.changed
    owners: dict[str, tuple[str, Packaged]] = {}
    since, deleted = request["since"], {}
    packaged = _packaged_files() if since else None
    excluded = _excluded_by_dpkg()
    for listed_path, owner in packaged or ():
        folder, _, name = listed_path.rpartition("/")
        real_folder, nearest = _resolved(folder or "/")
        path = f"{real_folder.rstrip('/')}/{name}"
        if path in changed:
            # Several packages can own a folder. The oldest shows whether the image had it.
            if path not in owners or owner.installed < owners[path][1].installed:
                owners[path] = (listed_path, owner)
        elif (
            nearest in changed
            and not (owner.may_be_missing or os.path.lexists(path))
            and not any(fnmatch.fnmatchcase(listed_path, pattern) for pattern in excluded)
        ):
            deleted[path] = [owner.package, owner.installed >= since, nearest]
    for path, status in list(changed.items()):
        # Renaming a folder changes its ctime and its parent, but not its mtime or its files.
        is_fixed = path in owners or path in request["mounts"]
        may_be_renamed = status.st_ctime - status.st_mtime > _TICK_SECONDS and not is_fixed
        if may_be_renamed and path in walk.old_folders and os.path.dirname(path) in changed:
            walk.add(path, 0)
    return {
        "changed": [_row(path, s, owners.get(path), since) for path, s in changed.items()],
        "deleted": deleted,
        "unread": walk.unread,
        "old_folders": list(walk.old_folders),
        "has_packages": packaged is not None,
        "blank_devices": [name for name in request["devices"] if _is_blank(name)],
        "journal": _journal(*request["first_boot"]) if request["first_boot"] else None,
    }


def _birth(path: str) -> float | None:
    """When the file was created, if the C library and the file system can tell."""
    result = ctypes.create_string_buffer(256)
    arguments = (_AT_FDCWD, os.fsencode(path), _AT_SYMLINK_NOFOLLOW, _STATX_BTIME, result)
    if _STATX and _STATX(*arguments) == 0 and struct.unpack_from("I", result)[0] & _STATX_BTIME:
        seconds, nanoseconds = struct.unpack_from("qI", result, _BTIME_OFFSET)
        return float(seconds + nanoseconds / 1e9) or None
    return None


def _row(
    path: str, status: os.stat_result, owned: tuple[str, Packaged] | None, since: float
) -> list[Any]:
    times = [status.st_ctime, status.st_mtime, _birth(path)]
    row = [path, status.st_mode, status.st_uid, status.st_gid, status.st_size, *times]
    if not owned:
        return row
    listed_path, owner = owned
    is_new_package = owner.installed >= since
    if is_new_package and (status.st_ctime <= owner.installed or stat.S_ISDIR(status.st_mode)):
        return [*row, owner.package, True, True, True]
    same_content = same_metadata = None
    with suppress(OSError, ValueError, KeyError):
        if digest := stat.S_ISREG(status.st_mode) and (
            owner.digest or _dpkg_digest(listed_path, owner.package)
        ):
            same_content = _digest(path, _ALGORITHMS[len(digest)]) == digest
    if owner.metadata:
        with suppress(KeyError):
            names = (pwd.getpwuid(status.st_uid).pw_name, grp.getgrgid(status.st_gid).gr_name)
            same_metadata = owner.metadata == (status.st_mode, *names)
    return [*row, owner.package, is_new_package, same_content, same_metadata]


def _digest(path: str, algorithm: str) -> str:
    digest = hashlib.new(algorithm)
    with open(os.open(path, os.O_RDONLY | os.O_NOFOLLOW | _NO_ATIME), "rb") as file:
        while chunk := file.read(1 << 20):
            digest.update(chunk)
    return digest.hexdigest()


@lru_cache(maxsize=None)
def _resolved(folder: str) -> tuple[str, str]:
    """A folder's real path, and the nearest folder at or above it that exists."""
    nearest = real = os.path.realpath(folder)
    while not os.path.isdir(nearest):
        nearest = os.path.dirname(nearest)
    return real, nearest


@lru_cache(maxsize=8)
def _lines(path: str) -> list[str]:
    with suppress(OSError), open(path, "rb") as file:
        return os.fsdecode(file.read()).split("\n")
    return []


def _packaged_files() -> list[tuple[str, Packaged]] | None:
    return [*_dpkg_files(), *_rpm_files()] or None


def _dpkg_files() -> list[tuple[str, Packaged]]:
    lines = _lines("/var/lib/dpkg/diversions")
    diversions = {lines[n]: lines[n + 1 : n + 3] for n in range(0, len(lines) - 2, 3)}
    found = []
    for listing in glob.glob("/var/lib/dpkg/info/*.list"):
        owner = Packaged(os.path.basename(listing)[: -len(".list")], os.stat(listing).st_ctime)
        for path in _lines(listing):
            if path in diversions and diversions[path][1] != owner.package.partition(":")[0]:
                found.append((diversions[path][0], owner))
            elif len(path) > len("/."):
                found.append((path, owner))
    return found


def _dpkg_digest(path: str, package: str) -> str:
    for line in _lines(f"/var/lib/dpkg/info/{package}.md5sums"):
        if line[34:] == path[1:]:
            return line[:32]
    # The digests of configuration files are in the status file.
    rows = (line for line in _lines("/var/lib/dpkg/status") if line.startswith(f" {path} "))
    return next(rows, "")[len(path) + 2 :][:32]


def _excluded_by_dpkg() -> list[str]:
    files = ["/etc/dpkg/dpkg.cfg", *glob.glob("/etc/dpkg/dpkg.cfg.d/*")]
    text = "\n".join(line for file in files for line in _lines(file))
    return re.findall(r"(?m)^path-exclude[ =]\s*(\S+)", text)


def _rpm_files() -> list[tuple[str, Packaged]]:
    databases = [*glob.glob("/usr/lib/sysimage/rpm/*"), *glob.glob("/var/lib/rpm/*")]
    if not (databases and shutil.which("rpm")):
        return []
    fields = "\t".join(f"%{{{tag}}}" for tag in [*_RPM_TAGS.split(), "FILEDIGESTS", "FILENAMES"])
    output = subprocess.run(
        ["rpm", "--dbpath", os.path.dirname(databases[0]), "-qa", "--qf", f"[{fields}\n]"],
        stdout=subprocess.PIPE,
        check=False,
        # Run as root, even a query writes lock files next to the database.
        preexec_fn=lambda: os.setuid(_NOBODY) if os.geteuid() == 0 else None,
        env={"PATH": os.environ["PATH"], "HOME": "/"},
    ).stdout
    found = []
    for row in (line.split("\t", 8) for line in os.fsdecode(output).split("\n")):
        if len(row) == 9 and row[2] == "0" and not int(row[3]) & _RPM_GHOST:
            package, installed, _, flags, mode, user, group, digest, path = row
            metadata, is_optional = (int(mode), user, group), bool(int(flags) & _RPM_MISSING_OK)
            found.append((path, Packaged(package, int(installed), digest, metadata, is_optional)))
    return found


def _is_blank(device: str) -> bool:
    with suppress(OSError), open(f"/dev/{device}", "rb") as file:
        return not file.read(1 << 20).strip(b"\0")
    return False


def _journal(start: float, end: float) -> dict[str, Any] | None:
    """When the journal's record of the first boot starts, and when someone first logged in."""
    if not shutil.which("journalctl"):
        return None
    programs = ("cloud-init", "sshd", "sshd-session", "login")
    command = ["journalctl", "--quiet", "--merge", "--output=short-unix"]
    command += [f"--since=@{int(start) - 600}", f"--until=@{int(end) + 1}"]
    command += [f"--identifier={program}" for program in programs]
    output = os.fsdecode(subprocess.run(command, capture_output=True, check=False).stdout)
    entries = re.findall(r"(?m)^(\d+\.\d+) \S+ (.*)", output)
    logins = [t for t, text in entries if re.match(r"(sshd|login).*(Accepted |session open)", text)]
    if not entries:
        return None
    return {
        "starts": min(float(time) for time, _ in entries),
        "first_login": min(map(float, logins), default=None),
    }
