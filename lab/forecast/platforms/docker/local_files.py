"""The files that local_file resources write on this machine, where containers may mount them."""

import base64
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lab.core.filesystem import UNKNOWABLE_FILE, Entry, file_entry
from lab.forecast.project import UserProject
from lab.terraform.plan import Change, Plan

LOCAL_FILE_TYPES = ("local_file", "local_sensitive_file")

_CONTENT_ATTRIBUTES = ("content", "sensitive_content", "content_base64", "source")


@dataclass(frozen=True)
class LocalFile:
    change: Change
    location: str
    # None if it is not known.
    content: bytes | None = field(repr=False)
    mode: int = 0o644
    folder_mode: int = 0o755
    owner: tuple[int, int] = (0, 0)
    # Whether the file that is there now belongs to the user who applies.
    is_users_own: bool = False

    def entry(self, now: Entry | None) -> Entry:
        """As a new file. Docker Desktop and rootless engines show the user under another id."""
        if self.content is None:
            return UNKNOWABLE_FILE
        uid, gid = (now.uid, now.gid) if now and self.is_users_own else self.owner
        return file_entry(self.content, self.mode)._replace(uid=uid, gid=gid)

    @property
    def folder_entry(self) -> Entry:
        return Entry("directory", self.folder_mode, *self.owner)


@dataclass(frozen=True)
class LocalFiles:
    # As Terraform last wrote them.
    made: tuple[LocalFile, ...] = ()
    deleted: tuple[LocalFile, ...] = ()
    written: tuple[LocalFile, ...] = ()

    @classmethod
    def of(cls, plan: Plan, project: UserProject) -> "LocalFiles":
        def files(changes: list[Change], *, planned: bool) -> Iterator[LocalFile]:
            for change in changes:
                values, unknown = (change.after, change.unknown) if planned else (change.before, {})
                if _is_local_file(change) and values.get("filename"):
                    yield _local_file(change, values, unknown, project)

        return cls(
            tuple(files([*plan.changes, *plan.drift, *plan.left_out], planned=False)),
            tuple(files([c for c in plan.changes if c.destroys], planned=False)),
            tuple(files([c for c in plan.changes if _writes(c)], planned=True)),
        )

    def content_after(self, file: Path) -> bytes | None:
        """What an upload finds in a file of this machine. None if that is not known."""
        for written in self.written:
            if written.location == os.path.realpath(file):
                return written.content
        return content_of(file)


def has_unknown_path(change: Change) -> bool:
    return _is_local_file(change) and _writes(change) and not change.after.get("filename")


def content_of(file: Path) -> bytes | None:
    with suppress(OSError):
        return file.read_bytes()
    return None


def _is_local_file(change: Change) -> bool:
    return change.type in LOCAL_FILE_TYPES and change.action != "read"


def _writes(change: Change) -> bool:
    return change.creates or change.action == "update"


def _local_file(
    change: Change, values: Mapping[str, Any], unknown: Mapping[str, Any], project: UserProject
) -> LocalFile:
    root = project.root
    location, content = os.path.realpath(root / values["filename"]), None
    if values.get("source"):
        content = content_of(root / values["source"])
    elif values.get("content_base64"):
        content = base64.b64decode(values["content_base64"])
    elif not any(unknown.get(name) for name in _CONTENT_ATTRIBUTES):
        content = (values.get("sensitive_content") or values.get("content") or "").encode()
    # The apply is taken to run as this user.
    owner, is_users_own = (os.getuid(), os.getgid()), False
    with suppress(OSError):
        status = Path(location).stat()
        is_users_own = (status.st_uid, status.st_gid) == owner
    file_mode, folder_mode = (
        int(values.get(name) or "777", 8) & ~project.umask
        for name in ("file_permission", "directory_permission")
    )
    return LocalFile(change, location, content, file_mode, folder_mode, owner, is_users_own)
