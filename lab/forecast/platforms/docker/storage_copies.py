"""Copies the user's volumes and bind mounts, so that a rehearsal never writes to real data."""

import posixpath
import tarfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from lab.core.errors import ToolError
from lab.core.filesystem import UNKNOWABLE, Entry, is_within
from lab.drivers.docker.inspection import Inspector, MountPoint
from lab.drivers.docker.temporary_objects import TemporaryObjects, build_tar
from lab.forecast.platforms.docker.affected_resources import AffectedResources
from lab.forecast.platforms.docker.filesystem_reader import (
    COPY_LIMIT,
    LISTING_LIMIT,
    NO_LIMIT,
    FilesystemReader,
    StorageTooLarge,
)
from lab.forecast.platforms.docker.storage import Mount, Storage, StorageContents, StorageListing

_FILE_COPY_FOLDER = "/lab-clone"


@dataclass(frozen=True)
class _StorageCopy:
    storage: Storage
    # The host path of the copy, if the storage is a single file.
    file: str | None = None


class StorageCopies:
    """Makes one copy of each storage. Containers that share a storage share its copy too."""

    def __init__(
        self, reader: FilesystemReader, temporary: TemporaryObjects, affected: AffectedResources
    ) -> None:
        self._reader = reader
        self._temporary = temporary
        self._affected = affected
        self._copies: dict[str, _StorageCopy] = {}

    def stand_in_mount(self, mount: Mount) -> MountPoint | None:
        """What a stand-in mounts in place of `mount`. None if that is a system path or a socket."""
        storage = mount.storage
        if not storage or (storage.tmpfs_root and not storage.exists):
            return MountPoint("tmpfs", "", mount.path)
        if storage.unknown_reason:
            raise ToolError(storage.unknown_reason)
        if storage.is_system:
            return None
        if storage.host_path not in self._copies:
            listing = self._listing(storage)
            if listing.failure:
                raise ToolError(f"{storage.description} could not be read: {listing.failure}")
            if mount.read_only and not listing.is_complete:
                kind = "volume" if storage.volume else "bind"
                subpath = storage.subpath.lstrip("/") if storage.volume else ""
                return MountPoint(
                    kind, storage.volume or storage.host_path, mount.path, True, subpath
                )
            self._copies[storage.host_path] = self._create_copy(storage, listing)
        copy = self._copies[storage.host_path]
        if copy.file:
            return MountPoint("bind", copy.file, mount.path, mount.read_only)
        volume = copy.storage.volume or ""
        return MountPoint("volume", volume, mount.path, mount.read_only, "", mount.copies_image)

    def observe(self) -> StorageContents:
        """What all storages would hold at this point of the rehearsal.

        Raises ToolError if a copy cannot be read.
        """
        after_apply = self._affected.simulation.contents
        writes = dict(after_apply.writes)
        for root, copy in self._copies.items():
            if root in self._new_container_storages:
                writes |= self._changes(root, self._reader.storage(copy.storage, NO_LIMIT))
        return StorageContents(after_apply.listings, after_apply.erased, writes)

    @property
    def _new_container_storages(self) -> set[str]:
        """The host paths that new containers mount. Storage that only peers use is left out."""
        mounts = (mount for new in self._affected.new for mount in new.layout.mounts)
        return {mount.storage.host_path for mount in mounts if mount.storage}

    def _changes(self, root: str, found: StorageListing) -> Mapping[str, Entry | None]:
        if found.failure:
            raise ToolError(found.failure)
        after_apply, before = self._affected.simulation.contents, self._affected.before
        listed = before.listings[root].entries if root in before.listings else ()
        written = (
            host_path[len(root) :] for host_path in after_apply.writes if is_within(host_path, root)
        )
        changes = {}
        for path in {*found.entries, *listed, *written}:
            expected, entry = after_apply.get(root, path), found.entries.get(path)
            # A copy still has the files that a local_file deletes, and lacks the uploads whose
            # content is unknown. Neither difference is a change that the rehearsal made.
            is_deleted_by_apply = (
                root + path in after_apply.writes
                and not expected
                and entry == before.get(root, path)
            )
            if (
                entry != expected
                and not is_deleted_by_apply
                and not (expected and expected.content == UNKNOWABLE)
            ):
                changes[root + path] = entry
        return changes

    def _listing(self, storage: Storage) -> StorageListing:
        if not storage.exists or self._affected.simulation.contents.is_erased(storage.host_path):
            return StorageListing()
        known = self._affected.before.listings.get(storage.host_path)
        return known or self._reader.storage(storage, LISTING_LIMIT)

    def _create_copy(self, storage: Storage, listing: StorageListing) -> _StorageCopy:
        if not listing.is_complete and storage.host_path in self._new_container_storages:
            raise _too_large(storage)
        helper = self._reader.helper_for(storage) if "" in listing.entries else None
        root = self._affected.simulation.contents.get(storage.host_path) or listing.entries.get("")
        is_file = root is not None and root.kind != "directory"
        # In Docker's archive of a path, every name starts with the base name of that path.
        name = posixpath.basename(helper.mount_path) if helper else "storage"
        # Unpack a folder at /. Anywhere else, Docker drops the setuid bit of a hard-linked file.
        volume, folder = self._temporary.create_volume(), _FILE_COPY_FOLDER if is_file else "/"
        mount = MountPoint("volume", volume, folder if is_file else f"/{name}")
        loader = self._temporary.create_container(self._temporary.helper_image, mounts=[mount])
        if helper:
            self._temporary.unpack(
                loader, folder, self._archive_chunks(storage, helper.container, helper.mount_path)
            )
        self._temporary.unpack(
            loader, folder, build_tar(self._planned_files(storage.host_path, name))
        )
        inspected = Inspector(self._reader.context.engine).volume(volume)
        file = f"{inspected.mountpoint}/{name}" if is_file and inspected else None
        subpath = f"/{name}" if is_file else ""
        return _StorageCopy(
            Storage(f"clone:{volume}", f"the copy of {storage.description}", volume, subpath), file
        )

    def _archive_chunks(self, storage: Storage, container: str, path: str) -> Iterator[bytes]:
        size = 0
        with self._reader.context.meter(f"Copying {storage.description}") as meter:
            for chunk in self._temporary.archive(container, path):
                meter(len(chunk))
                if (size := size + len(chunk)) > COPY_LIMIT.max_bytes:
                    raise _too_large(storage)
                yield chunk

    def _planned_files(self, root: str, name: str) -> Iterator[tuple[tarfile.TarInfo, bytes]]:
        """The files that the apply writes to a storage, to be added to the storage's copy.

        The files come from local_file resources, and from the uploads of the new containers that
        mount the storage.
        """
        affected = self._affected
        contents = {file.host_path: file.content for file in affected.local_files.written}
        is_empty = affected.simulation.contents.is_erased(root) or affected.before.is_empty(root)
        for new in affected.new:
            # Do not add uploads to an empty volume, because Docker would then not fill it from the
            # image. The stand-in gets those uploads after it has been created.
            if not (is_empty and new.spec.starts):
                by_entry = {upload.entry: upload.content for upload in new.layout.uploads}
                uploads = affected.simulation.creations[new.address].uploads
                contents |= {host_path: by_entry[entry] for host_path, entry in uploads.items()}
        for host_path, content in contents.items():
            entry = affected.simulation.contents.writes.get(host_path)
            if entry and is_within(host_path, root):
                member = tarfile.TarInfo(name + host_path[len(root) :])
                member.mode, member.uid, member.gid = entry.mode or 0o644, entry.uid, entry.gid
                yield member, content or b""


def _too_large(storage: Storage) -> StorageTooLarge:
    limit = f"{COPY_LIMIT.max_bytes / 1e9:g} GB or {COPY_LIMIT.max_paths:,} paths"
    return StorageTooLarge(f"{storage.description} is over the limit of {limit} for a copy")
