"""The answers of the scripts in `guest/`, as typed values. Times are seconds since 1970."""

import base64
import stat
import time
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from lab.core.filesystem import Entry, EntryKind

_KINDS: dict[int, EntryKind] = {
    stat.S_IFREG: "file",
    stat.S_IFDIR: "directory",
    stat.S_IFLNK: "link",
}


class Mount(NamedTuple):
    path: str
    # The folder of the file system that is mounted here. It is "/" except for a bind mount.
    root: str
    # The file system's major and minor number.
    number: str
    type: str
    devices: Sequence[str]
    is_file: bool = False


class Device(NamedTuple):
    # The disk that a partition is on, or the members of an LVM volume or a RAID array.
    made_of: Sequence[str]
    labels: Sequence[str]
    size: int
    is_swap: bool = False


class Account(NamedTuple):
    name: str
    uid: int
    gid: int
    home: str


class CloudInitRecord(NamedTuple):
    """What cloud-init left in /var/lib/cloud/instances for one instance id."""

    created: float | None
    # When each module that runs once for an instance started, by the name of its semaphore file.
    modules: Mapping[str, float]
    # When cloud-init finished in the latest boot.
    finished: float | None
    built_an_image: bool = False


@dataclass(frozen=True)
class Description:
    hardware_ids: Sequence[str]
    cloud_id: str | None
    addresses: Sequence[str]
    mounts: Sequence[Mount]
    devices: Mapping[str, Device]
    accounts: Sequence[Account]
    # The user that Ansible logs in as.
    login_uid: int
    now: float
    booted: float
    earliest_recorded_boot: float | None
    machine_id_written: float | None
    instances: Mapping[str, CloudInitRecord]
    cloud_config: str = field(repr=False)
    user_data: bytes = field(repr=False)
    # Each time that the machine's logs show its clock going back: from when, and to when.
    clock_setbacks: Sequence[tuple[float, float]] = ()
    groups: Mapping[str, int] = field(default_factory=dict)
    machine_id_hash: str = ""
    first_boot_mark: str = ""
    boot_id: str = ""
    # The time here when the machine's clock showed `now`.
    received: float = field(default_factory=time.time)

    @classmethod
    def parse(cls, answer: dict[str, Any]) -> Self:
        typed: dict[str, Any] = {
            "mounts": [Mount(**mount) for mount in answer["mounts"]],
            "devices": {name: Device(**device) for name, device in answer["devices"].items()},
            "accounts": [Account(**account) for account in answer["accounts"]],
            "instances": {id_: CloudInitRecord(**i) for id_, i in answer["instances"].items()},
            "user_data": base64.b64decode(answer["user_data"]),
        }
        return cls(**answer | typed)


class ChangedPath(NamedTuple):
    path: str
    mode: int
    uid: int
    gid: int
    size: int
    ctime: float
    mtime: float
    birth: float | None
    package: str | None = None
    # Whether the package was installed or upgraded after the first boot began.
    is_new_package: bool = False
    # Whether the content, and the mode and owner, are as in the package. None if that is not known.
    same_content: bool | None = None
    same_metadata: bool | None = None

    @property
    def is_folder(self) -> bool:
        return stat.S_ISDIR(self.mode)

    @property
    def entry(self) -> Entry:
        """The path's state, without its content: the scan does not hash most files."""
        kind = _KINDS.get(stat.S_IFMT(self.mode), "other")
        size = self.size if kind == "file" else 0
        return Entry(kind, stat.S_IMODE(self.mode), self.uid, self.gid, size=size)


class DeletedPath(NamedTuple):
    package: str
    is_new_package: bool
    # The nearest folder above the path that still exists.
    folder: str


class Journal(NamedTuple):
    starts: float
    first_login: float | None


@dataclass(frozen=True)
class Scan:
    changed: Mapping[str, ChangedPath]
    deleted: Mapping[str, DeletedPath] = field(default_factory=dict)
    # Why each of these folders could not be listed.
    unread: Mapping[str, str] = field(default_factory=dict)
    # The folders that have something from the image in them.
    old_folders: Collection[str] = ()
    has_packages: bool = True
    blank_devices: Sequence[str] = ()
    journal: Journal | None = None
    # The names of each changed path's extended attributes, such as an ACL or capabilities.
    attributes: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # The ctime of each changed file under a mount point. None if the lab could not look there.
    hidden: Mapping[str, Mapping[str, float] | None] = field(default_factory=dict)

    @classmethod
    def parse(cls, answer: dict[str, Any]) -> Self:
        typed: dict[str, Any] = {
            "changed": {row[0]: ChangedPath(*row) for row in answer["changed"]},
            "deleted": {path: DeletedPath(*row) for path, row in answer["deleted"].items()},
            "old_folders": set(answer["old_folders"]),
            "journal": answer["journal"] and Journal(**answer["journal"]),
        }
        return cls(**answer | typed)
