"""Copies of the user's volumes and folders, so that a rehearsal can write to nothing real."""

import posixpath
import tarfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from lab.core.errors import ToolError
from lab.core.filesystem import UNKNOWABLE, Entry, is_within
from lab.drivers.docker.inspection import Inspector, MountPoint
from lab.drivers.docker.stand_ins import StandIns, tar_of
from lab.forecast.platforms.docker.reader import CAN_BE_COPIED, NO_LIMIT, SMALL, Reader, TooLarge
from lab.forecast.platforms.docker.storage import Contents, Mount, Storage, StorageListing
from lab.forecast.platforms.docker.survey import Survey

_FILE_CLONED_AT = "/lab-clone"


@dataclass(frozen=True)
class _Clone:
    storage: Storage
    # For a single file: where it lies on the engine's machine.
    file: str | None = None


class Clones:
    """One clone for each storage, shared by the stand-ins that share the storage."""

    def __init__(self, reader: Reader, stand_ins: StandIns, survey: Survey) -> None:
        self._reader = reader
        self._stand_ins = stand_ins
        self._survey = survey
        self._clones: dict[str, _Clone] = {}

    def substitute(self, mount: Mount) -> MountPoint | None:
        """None for a mount that leads into the machine itself, which a stand-in does not get."""
        storage = mount.storage
        if not storage or (storage.root_in_memory and not storage.exists):
            return MountPoint("tmpfs", "", mount.path)
        if storage.doubt:
            raise ToolError(storage.doubt)
        if storage.is_system:
            return None
        if storage.location not in self._clones:
            listing = self._listing(storage)
            if listing.failure:
                raise ToolError(f"{storage.description} could not be read: {listing.failure}")
            if mount.read_only and not listing.is_whole:
                kind = "volume" if storage.volume else "bind"
                subpath = storage.subpath.lstrip("/") if storage.volume else ""
                return MountPoint(
                    kind, storage.volume or storage.location, mount.path, True, subpath
                )
            self._clones[storage.location] = self._clone(storage, listing)
        clone = self._clones[storage.location]
        if clone.file:
            return MountPoint("bind", clone.file, mount.path, mount.read_only)
        volume = clone.storage.volume or ""
        return MountPoint("volume", volume, mount.path, mount.read_only, "", mount.copies_image)

    def observe(self) -> Contents:
        """What all storages would hold now. Raises if a clone cannot be read."""
        applied = self._survey.applied.contents
        writes = dict(applied.writes)
        for root, clone in self._clones.items():
            if root in self._judged:
                writes |= self._changes(root, self._reader.storage(clone.storage, NO_LIMIT))
        return Contents(applied.listings, applied.erased, writes)

    @property
    def _judged(self) -> set[str]:
        """The storages of new containers. Those of copied peers are nobody's concern."""
        mounts = (mount for new in self._survey.new for mount in new.layout.mounts)
        return {mount.storage.location for mount in mounts if mount.storage}

    def _changes(self, root: str, found: StorageListing) -> Mapping[str, Entry | None]:
        if found.failure:
            raise ToolError(found.failure)
        applied, before = self._survey.applied.contents, self._survey.before
        listed = before.listings[root].entries if root in before.listings else ()
        written = (
            location[len(root) :] for location in applied.writes if is_within(location, root)
        )
        changes = {}
        for path in {*found.entries, *listed, *written}:
            expected, entry = applied.get(root, path), found.entries.get(path)
            # A clone still has the files that a local_file deletes, and lacks unknown uploads.
            is_left_over = (
                root + path in applied.writes and not expected and entry == before.get(root, path)
            )
            if (
                entry != expected
                and not is_left_over
                and not (expected and expected.content == UNKNOWABLE)
            ):
                changes[root + path] = entry
        return changes

    def _listing(self, storage: Storage) -> StorageListing:
        if not storage.exists or self._survey.applied.contents.is_erased(storage.location):
            return StorageListing()
        known = self._survey.before.listings.get(storage.location)
        return known or self._reader.storage(storage, SMALL)

    def _clone(self, storage: Storage, listing: StorageListing) -> _Clone:
        if not listing.is_whole and storage.location in self._judged:
            raise _too_large(storage)
        access = self._reader.reader_of(storage) if "" in listing.entries else None
        root = self._survey.applied.contents.get(storage.location) or listing.entries.get("")
        is_file = root is not None and root.kind != "directory"
        # Docker's archive of a path starts with that path's last name.
        name = posixpath.basename(access.top) if access else "storage"
        # Anywhere but at the root, Docker takes the setuid bit from a hard-linked file.
        volume, folder = self._stand_ins.volume(), _FILE_CLONED_AT if is_file else "/"
        mount = MountPoint("volume", volume, folder if is_file else f"/{name}")
        filler = self._stand_ins.container(self._stand_ins.any_image, mounts=[mount])
        if access:
            self._stand_ins.unpack(
                filler, folder, self._content(storage, access.container, access.top)
            )
        self._stand_ins.unpack(filler, folder, tar_of(self._planned_files(storage.location, name)))
        made = Inspector(self._reader.context.engine).volume(volume)
        file = f"{made.mountpoint}/{name}" if is_file and made else None
        subpath = f"/{name}" if is_file else ""
        return _Clone(
            Storage(f"clone:{volume}", f"the copy of {storage.description}", volume, subpath), file
        )

    def _content(self, storage: Storage, container: str, path: str) -> Iterator[bytes]:
        size = 0
        with self._reader.context.meter(f"Copying {storage.description}") as meter:
            for chunk in self._stand_ins.archive(container, path):
                meter(len(chunk))
                if (size := size + len(chunk)) > CAN_BE_COPIED.most_bytes:
                    raise _too_large(storage)
                yield chunk

    def _planned_files(self, root: str, name: str) -> Iterator[tuple[tarfile.TarInfo, bytes]]:
        """What the apply writes there by other ways than a stand-in's own uploads."""
        survey = self._survey
        contents = {file.location: file.content for file in survey.local_files.written}
        is_empty = survey.applied.contents.is_erased(root) or survey.before.is_empty(root)
        for new in survey.new:
            # An early upload would keep Docker from filling an empty volume from the image.
            if not (is_empty and new.spec.starts):
                by_entry = {upload.entry: upload.content for upload in new.layout.uploads}
                uploads = survey.applied.creations[new.address].uploads
                contents |= {location: by_entry[entry] for location, entry in uploads.items()}
        for location, content in contents.items():
            entry = survey.applied.contents.writes.get(location)
            if entry and is_within(location, root):
                member = tarfile.TarInfo(name + location[len(root) :])
                member.mode, member.uid, member.gid = entry.mode or 0o644, entry.uid, entry.gid
                yield member, content or b""


def _too_large(storage: Storage) -> TooLarge:
    limit = f"{CAN_BE_COPIED.most_bytes / 1e9:g} GB or {CAN_BE_COPIED.most_paths:,} paths"
    return TooLarge(f"{storage.description} is over the limit of {limit} for a copy")
