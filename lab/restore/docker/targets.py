"""Reads and writes the files of a new container or volume, whether or not anything runs there."""

import base64
import os
import shutil
import tarfile
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property, partial
from itertools import groupby
from pathlib import Path
from typing import IO

from lab.core.errors import ToolError
from lab.core.filesystem import is_within
from lab.drivers.docker import archives, extended_attributes, writing
from lab.drivers.docker.engine import docker_errors
from lab.drivers.docker.inspection import Container, ContainerConfig, Inspector, MountPoint
from lab.drivers.docker.temporary_objects import TemporaryObjects
from lab.rescue.index import ATTRIBUTE_PREFIX
from lab.rescue.manifest import Database
from lab.restore.context import RestoreContext
from lab.restore.docker.reading import Reader
from lab.restore.docker.running import RunningContainers
from lab.restore.docker.volumes import lasting_name
from lab.restore.target import Found, Meter, Program, Upload

_VOLUME_ROOT = "/lab-volume"
_WAITING = ContainerConfig(entrypoint=("sleep", "86400"), user="0", working_dir="/")


class _DockerTarget:
    """`prefix` is where the paths start in the container that gives access to them."""

    def __init__(self, context: RestoreContext, name: str, identity: str, prefix: str) -> None:
        self.name, self.identity = name, identity
        self.already_restored: Collection[str] = ()
        self._context, self._engine, self._prefix = context, context.tools.engine, prefix
        self._running = RunningContainers(context)
        self._helpers: dict[MountPoint, str] = {}
        self._notes: list[str] = []
        self._notes_on_restarts: list[str] = []

    @property
    def _image(self) -> str | None:
        """An image that is on the engine, and may have a shell."""
        raise NotImplementedError

    def _mount_of(self, path: str) -> MountPoint | None:
        raise NotImplementedError

    def _access(self, mount: MountPoint | None, *, to_write: bool) -> str:
        """The container through which to reach a mount, or the container's own disk."""
        raise NotImplementedError

    def _local_path(self, path: str) -> str | None:
        raise NotImplementedError

    def _users(self, paths: Collection[str], *, is_database: bool) -> list[str]:
        raise NotImplementedError

    @property
    def notes(self) -> Sequence[str]:
        return [*self._notes_on_restarts, *self._notes]

    def wait(self) -> None:
        for container in self._users((), is_database=False):
            self._running.wait(container)

    def describe(
        self, paths: Collection[str], trees: Collection[str], meter: Meter
    ) -> Iterator[Found]:
        return self._reader.describe(paths, trees, meter)

    def read(
        self, paths: Collection[str], meter: Meter
    ) -> Iterator[tuple[tarfile.TarInfo, Iterable[bytes]]]:
        return self._reader.members(set(paths), (), meter)

    def programs(self, paths: Collection[str], databases: Sequence[Database]) -> Sequence[Program]:
        roots = [root for database in databases for root in database.roots]
        to_stop = self._users(roots, is_database=True) if roots else []
        (notes := self._notes_on_restarts).clear()
        users = dict.fromkeys([*to_stop, *self._users(paths, is_database=False)])
        return [p for user in users if (p := self._running.program(user, user in to_stop, notes))]

    def stop(self, program: Program) -> None:
        self._running.stop(program)

    def start(self, program: Program) -> Collection[str]:
        return self._running.start(program)

    def remove(self, paths: Collection[str]) -> None:
        for path in paths:
            self._context.tools.stop.check()
            access = self._access(self._mount_of(path), to_write=True)
            writing.remove(self._engine, access, self._prefix + path)

    def put(self, uploads: Iterable[Upload]) -> Mapping[str, str]:
        """One request for the whole container would fail if any part of it is read-only."""
        refused: dict[str, str] = {}

        def way(upload: Upload) -> tuple[MountPoint | None, bool]:
            mount = self._mount_of(upload.saved.path)
            is_mounted = bool(mount and mount.target == self._prefix + upload.saved.path)
            return mount, bool(upload.content and (is_mounted or upload.has_large_holes))

        for (mount, is_in_place), group in groupby(uploads, way):
            if mount and mount.type == "tmpfs":
                why = "the new container has a tmpfs there, which Docker cannot copy into"
                refused |= dict.fromkeys((upload.saved.path for upload in group), why)
            elif is_in_place:
                for upload in group:
                    if problem := self._write_in_place(upload, mount):
                        refused[upload.saved.path] = problem
            else:
                refused |= self._unpack(group, mount)
        return refused

    def _unpack(self, uploads: Iterable[Upload], mount: MountPoint | None) -> dict[str, str]:
        members = ((self._member(upload, mount), upload.content) for upload in uploads)
        try:
            writing.unpack(self._engine, self._access(mount, to_write=True), members)
        except ToolError as error:
            if "marked read-only" not in str(error):
                raise
            # Verifying finds the paths that had been sent already.
            return {
                upload.saved.path: "the new container's disk is read-only" for upload in uploads
            }
        return {}

    def _write_in_place(self, upload: Upload, mount: MountPoint | None) -> str | None:
        """Returns what went wrong. Unpacking fills holes, and cannot replace a mounted file."""
        assert upload.content
        member = self._member(upload, mount, may_link=False)
        try:
            with self._shell(mount) as container:
                writing.write_in_place(self._engine, container, member, upload.content)
        except ToolError as error:
            upload.content.seek(0)
            if not (mount and mount.target == f"/{member.name}"):
                self._notes.append(f"The holes of {upload.saved.path} now take up space.")
                return self._unpack([upload], mount).get(upload.saved.path)
            if not (local := self._local_path(upload.saved.path)):
                return f"it is mounted from {mount.source} on the engine's host, and {error}"
            _write_locally(local, member, upload.content)
        return None

    @contextmanager
    def _shell(self, mount: MountPoint | None) -> Iterator[str]:
        """A running container that can write to the mount."""
        if not mount:
            yield self._access(None, to_write=True)
            return
        if not self._image:
            raise ToolError("no container uses the volume, so the lab has no image with a shell")
        helper = self._objects.create_container(self._image, _WAITING, [_writable(mount)])
        try:
            self._engine.container_action("start", helper)
            yield helper
        finally:
            self._engine.container_action("remove", helper)

    def _member(
        self, upload: Upload, mount: MountPoint | None, *, may_link: bool = True
    ) -> tarfile.TarInfo:
        saved, original = upload.saved, upload.member
        member = tarfile.TarInfo((self._prefix + saved.path).strip("/") or ".")
        member.mode, member.uid, member.gid = saved.mode, saved.uid, saved.gid
        member.mtime, member.devmajor, member.devminor = (
            saved.mtime,
            original.devmajor,
            original.devminor,
        )
        member.pax_headers = {
            ATTRIBUTE_PREFIX + name: base64.b64decode(value).decode(errors="surrogateescape")
            for name, value in saved.attributes.items()
        }
        if original.islnk() and may_link and self._mount_of(saved.same_file_as) == mount:
            member.type = tarfile.LNKTYPE
            member.linkname = (self._prefix + saved.same_file_as).lstrip("/")
        elif saved.type == "file":
            member.size = saved.size
        else:
            member.type, member.linkname = original.type, saved.target
        return member

    def _helper(self, mount: MountPoint) -> str:
        if mount not in self._helpers:
            image = self._objects.helper_image
            self._helpers[mount] = self._objects.create_container(image, mounts=[_writable(mount)])
        return self._helpers[mount]

    @cached_property
    def _objects(self) -> TemporaryObjects:
        images = [self._image] if self._image else []
        return TemporaryObjects(self._engine, self._context.tools.folder.id, images)

    @cached_property
    def _reader(self) -> Reader:
        def local_path(path: str) -> str | None:
            return self._local_path(path) if not self._engine.may_be_remote else None

        access = self._access(self._mount_of("/"), to_write=False)
        return Reader(self._engine, access, self._prefix, local_path)


class ContainerTarget(_DockerTarget):
    def __init__(self, context: RestoreContext, container: Container) -> None:
        super().__init__(context, container.name, container.id, "")
        self.container = container
        # Where the image has a link at a mount point, the mount is at the link's target too.
        real = partial(archives.real_path, self._engine, container.id)
        mounts = {*container.mounts, *(replace(m, target=real(m.target)) for m in container.mounts)}
        self._mounts = sorted(mounts, key=lambda mount: -len(mount.target))
        self._folders = {mount: self._local_folder(mount) for mount in (None, *self._mounts)}

    @property
    def _image(self) -> str:
        return self.container.image

    @property
    def volumes(self) -> Mapping[str, str | None]:
        def name_of(mount: MountPoint) -> str | None:
            name = lasting_name(self._engine, mount.source) if mount.type == "volume" else None
            return name and f"{name}/{mount.subpath}".rstrip("/")

        return {mount.target: name_of(mount) for mount in self._mounts}

    def _mount_of(self, path: str) -> MountPoint | None:
        return next((mount for mount in self._mounts if is_within(path, mount.target)), None)

    def _access(self, mount: MountPoint | None, *, to_write: bool) -> str:
        if mount and to_write and (mount.read_only or self.container.config.read_only):
            return self._helper(mount)
        return self.container.id

    def _local_folder(self, mount: MountPoint | None) -> str | None:
        if self._engine.may_be_remote:
            return None
        if not mount:
            return extended_attributes.writable_layer(self.container)
        volume = Inspector(self._engine).volume(mount.source) if mount.type == "volume" else None
        return f"{volume.mountpoint}/{mount.subpath}" if volume else mount.source

    def _local_path(self, path: str) -> str | None:
        folder = self._folders[mount := self._mount_of(path)]
        return _existing(folder and folder + path.removeprefix(mount.target if mount else ""))

    @docker_errors()
    def _users(self, paths: Collection[str], *, is_database: bool) -> list[str]:
        """Only for a database does this include the containers that share a mount."""
        shared = [
            (mount, path) for path in paths if is_database and (mount := self._mount_of(path))
        ]

        def shares(other: Mapping[str, str]) -> bool:
            source = other.get("Name") or other.get("Source") or "/"
            return source != "/" and any(
                source == mount.source
                or (other["RW"] and is_within(mount.source + path[len(mount.target) :], source))
                for mount, path in shared
                if mount.source
            )

        others = self._engine.api.containers() if shared else []
        return [
            self.container.id,
            *(c["Id"] for c in others if any(map(shares, c["Mounts"] or ()))),
        ]


class VolumeTarget(_DockerTarget):
    def __init__(self, context: RestoreContext, name: str, folder: str) -> None:
        identity = lasting_name(context.tools.engine, name)
        super().__init__(context, name, identity or name, _VOLUME_ROOT)
        self.volumes = {"/": identity}
        self._mount, self._folder = MountPoint("volume", name, _VOLUME_ROOT), folder

    @cached_property
    def _image(self) -> str | None:
        inspector = Inspector(self._engine)
        users = map(inspector.container, inspector.containers_using(self.name))
        return next((user.image for user in users if user), None)

    def _mount_of(self, path: str) -> MountPoint:
        return self._mount

    def _access(self, mount: MountPoint | None, *, to_write: bool) -> str:
        return self._helper(self._mount)

    def _local_path(self, path: str) -> str | None:
        return _existing(self._folder + path)

    def _users(self, paths: Collection[str], *, is_database: bool) -> list[str]:
        users = Inspector(self._engine).containers_using(self.name)
        return [container for container, is_running in users.items() if is_running]


def _writable(mount: MountPoint) -> MountPoint:
    return replace(mount, read_only=False, copies_image=False)


def _existing(path: str | None) -> str | None:
    return path if path and os.path.lexists(path) else None


def _write_locally(path: str, member: tarfile.TarInfo, content: IO[bytes]) -> None:
    with Path(path).open("wb") as file:
        shutil.copyfileobj(content, file)
    # Verifying reports what the user may not set.
    with suppress(PermissionError):
        os.chown(path, member.uid, member.gid)
        Path(path).chmod(member.mode)
