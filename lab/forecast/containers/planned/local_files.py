"""The files that local_file resources write on this machine, where containers may mount them."""

import base64
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lab.core.filesystem import UNKNOWABLE_FILE, Entry, file_entry
from lab.planner.project import UserProject
from lab.terraform.plan import Change, Plan

LOCAL_FILE_TYPES = ("local_file", "local_sensitive_file")

_CONTENT_ATTRIBUTES = ("content", "sensitive_content", "content_base64", "source")


@dataclass(frozen=True)
class LocalFile:
    change: Change
    host_path: str
    # The bytes that the resource writes to the file. None if they are not known.
    content: bytes | None = field(repr=False)
    mode: int = 0o644
    folder_mode: int = 0o755
    owner: tuple[int, int] = (0, 0)
    # Whether the existing file belongs to the user who runs the apply.
    is_owned_by_user: bool = False

    def entry(self, current: Entry | None) -> Entry:
        """The entry that the file will have if local_file creates it from scratch.

        `current` is the existing file as Docker reports it. If the user owns that file, the new
        entry takes its uid and gid from `current`, because Docker Desktop and rootless engines
        report the user's files under a different uid and gid.
        """
        if self.content is None:
            return UNKNOWABLE_FILE
        uid, gid = (current.uid, current.gid) if current and self.is_owned_by_user else self.owner
        return file_entry(self.content, self.mode)._replace(uid=uid, gid=gid)

    @property
    def folder_entry(self) -> Entry:
        return Entry("directory", self.folder_mode, *self.owner)


@dataclass(frozen=True)
class LocalFiles:
    # The files as the last apply wrote them.
    last_applied: tuple[LocalFile, ...] = ()
    deleted: tuple[LocalFile, ...] = ()
    written: tuple[LocalFile, ...] = ()
    # For each deleted or written path that a remote engine may or may not see, the reason.
    doubts: Mapping[str, str] = field(default_factory=dict)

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
        """The content that an upload will read from a file on this machine. None if unknown."""
        for written in self.written:
            if written.host_path == os.path.realpath(file):
                return written.content
        return read_if_possible(file)


def has_unknown_path(change: Change) -> bool:
    return _is_local_file(change) and _writes(change) and not change.after.get("filename")


def read_if_possible(file: Path) -> bytes | None:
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
    host_path, content = os.path.realpath(root / values["filename"]), None
    if values.get("source"):
        content = read_if_possible(root / values["source"])
    elif values.get("content_base64"):
        content = base64.b64decode(values["content_base64"])
    elif not any(unknown.get(name) for name in _CONTENT_ATTRIBUTES):
        content = (values.get("sensitive_content") or values.get("content") or "").encode()
    # This is a guess at who runs the apply, so no path is `kept` on the strength of it.
    owner, is_owned_by_user = (os.getuid(), os.getgid()), False
    with suppress(OSError):
        status = Path(host_path).stat()
        is_owned_by_user = (status.st_uid, status.st_gid) == owner
    file_mode, folder_mode = (
        int(values.get(name) or "777", 8) & ~project.umask
        for name in ("file_permission", "directory_permission")
    )
    return LocalFile(change, host_path, content, file_mode, folder_mode, owner, is_owned_by_user)
