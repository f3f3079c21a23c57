"""Listing the files of containers, images, volumes and folders. `docker diff` misses too much."""

import hashlib
import json
import tarfile
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from lab.core.errors import ToolError
from lab.core.filesystem import Entry, EntryKind, Listing, ancestors, file_entry
from lab.drivers.docker import archives
from lab.drivers.docker.archives import Meter, Missing, SmallFile, Stream, Unreadable
from lab.drivers.docker.inspection import GENERATED_PATHS, Container, MountPoint
from lab.drivers.docker.stand_ins import StandIns
from lab.forecast.context import ForecastContext
from lab.forecast.platforms.docker.generated_files import GENERATED, is_generated
from lab.forecast.platforms.docker.storage import Storage, StorageListing

_MOUNTED_AT = "/lab-storage"


@dataclass(frozen=True)
class Limit:
    most_bytes: float
    most_paths: float


NO_LIMIT = Limit(float("inf"), float("inf"))
SMALL = Limit(16_000_000, 2_000)
CAN_BE_COPIED = Limit(10_000_000_000, 1_000_000)


class TooLarge(ToolError):
    pass


@dataclass(frozen=True)
class ReaderContainer:
    """A container of the lab's own through which a volume or a folder is read.

    It is never started. Reading through the user's container would block `docker exec` on it,
    and make Docker create the mount points that are missing there.
    """

    container: str
    top: str


class Reader:
    def __init__(self, context: ForecastContext, stand_ins: StandIns) -> None:
        self.context = context
        self._stand_ins = stand_ins
        self._readers: dict[str, ReaderContainer | None] = {}

    def own_disk(self, container: Container, subject: str, expected: int | None = None) -> Listing:
        """A container's files outside its mounts."""
        listing = Listing()
        with self.context.meter(f"Reading {subject}", expected) as meter:
            self._read_into(listing, container.id, None, "", meter)
        for path, entry in self.generated_files(container).items():
            listing[path] = entry
        return listing

    def generated_files(self, container: Container) -> dict[str, Entry]:
        """Docker's own three files, which an export shows empty."""
        found, mounted = (
            dict.fromkeys(GENERATED_PATHS, GENERATED),
            {m.target for m in container.mounts},
        )
        for path in container.generated_files.keys() - mounted if container.started else ():
            access = self.reader_of_generated(container)
            file = self.small_file(access.container, access.top + path)
            found[path] = _generated_entry(file, path, container)
        return found

    def reader_of_generated(self, container: Container) -> ReaderContainer:
        if container.id not in self._readers:
            self._readers[container.id] = self._open(
                [
                    MountPoint("bind", source, _MOUNTED_AT + path, read_only=True)
                    for path, source in container.generated_files.items()
                ]
            )
        if not (access := self._readers[container.id]):
            raise Unreadable(f"Docker cannot find the /etc/hosts of {container.name}")
        return access

    def image(self, image_id: str, *, is_on_engine: bool = True) -> Listing | None:
        """A new container's own disk. An image never changes, so this is kept by its id."""

        def fill(folder: Path) -> None:
            listing = Listing()
            with self.context.meter("Reading an image") as meter:
                self._read_into(listing, self._stand_ins.container(image_id), None, "", meter)
            (folder / "disk.json").write_text(json.dumps(dict(listing.items())))

        cache = self.context.toolchain.cache
        key = f"snapshots/1/{self.context.engine.version}/{image_id.partition(':')[2]}"
        if not (folder := cache.get(key, fill) if is_on_engine else cache.find(key)):
            return None
        stored = json.loads((folder / "disk.json").read_bytes())
        return Listing({path: Entry(*entry) for path, entry in stored.items()})

    def storage(self, storage: Storage, limit: Limit) -> StorageListing:
        """Past the limit, nothing is listed but the root."""
        try:
            if not (access := self.reader_of(storage)):
                return StorageListing()
            with suppress(TooLarge), self.context.meter(f"Reading {storage.description}") as meter:
                if not storage.is_system:
                    listing = Listing()
                    with suppress(Missing):
                        self._read_into(
                            listing, access.container, access.top, access.top, meter, limit
                        )
                    return StorageListing(listing)
            return self.look_up(storage, StorageListing(looked_up=frozenset()), [""], ())
        except ToolError as error:
            return StorageListing(failure=self.context.describe_failure(error))

    def look_up(
        self,
        storage: Storage,
        known: StorageListing,
        paths: Collection[str],
        trees: Collection[str],
    ) -> StorageListing:
        """Add single paths and whole folders to the listing of a large storage."""
        listing, looked_up = Listing(dict(known.entries.items())), set(known.looked_up or ())
        steps = {step for path in (*paths, *trees) for step in (*ancestors(path), path)}
        try:
            access = self.reader_of(storage)
            with self.context.meter(f"Reading {storage.description}") as meter:
                for path in sorted(steps - looked_up | set(trees)):
                    parent = listing.get(path.rpartition("/")[0])
                    if access and (not path or (parent and parent.kind == "directory")):
                        with suppress(Missing):
                            self._look_up(listing, access, path, meter, with_tree=path in trees)
        except ToolError as error:
            return StorageListing(failure=self.context.describe_failure(error))
        return StorageListing(listing, frozenset(looked_up | steps))

    def reader_of(self, storage: Storage) -> ReaderContainer | None:
        """None for a folder that is not there."""
        if storage.location not in self._readers:
            kind, source = (
                ("volume", storage.volume) if storage.volume else ("bind", storage.location)
            )
            mount = MountPoint(kind, source or "/", _MOUNTED_AT, read_only=True)
            self._readers[storage.location] = self._open(
                [mount], storage.subpath if storage.volume else ""
            )
        return self._readers[storage.location]

    def small_file(self, container: str, path: str) -> SmallFile:
        with self.context.meter(f"Reading {path}") as meter:
            return archives.small_file(self.context.engine, container, path, meter)

    def _open(self, mounts: Sequence[MountPoint], subpath: str = "") -> ReaderContainer | None:
        try:
            container = self._stand_ins.container(self._stand_ins.any_image, mounts=mounts)
        except ToolError as error:
            if "source path does not exist" in str(error):
                return None
            raise
        return ReaderContainer(container, _MOUNTED_AT + subpath)

    def _look_up(
        self, listing: Listing, access: ReaderContainer, path: str, meter: Meter, *, with_tree: bool
    ) -> None:
        if with_tree:
            self._read_into(listing, access.container, access.top + path, access.top, meter)
            return
        engine = self.context.engine
        with archives.members(engine, access.container, access.top + path, meter) as found:
            for member, stream in found:
                listing[path] = _entry(member, stream)
                return

    def _read_into(
        self,
        listing: Listing,
        container: str,
        path: str | None,
        top: str,
        meter: Meter,
        limit: Limit = NO_LIMIT,
    ) -> None:
        """Paths are listed without `top`."""
        size = 0
        with archives.members(self.context.engine, container, path, meter) as found:
            for member, stream in found:
                # A header comes before its content, so a large file is never read.
                if (size := size + member.size) > limit.most_bytes or len(
                    listing
                ) > limit.most_paths:
                    raise TooLarge(f"{path} is too large to list")
                name, first = member.name[len(top) :], member.linkname[len(top) :]
                if member.islnk() and (entry := listing.get(first)):
                    listing.hard_links[name], listing[name] = first, entry
                elif name != "/":
                    listing[name] = _entry(member, stream)


def _generated_entry(file: SmallFile, path: str, container: Container) -> Entry:
    is_untouched = is_generated(path, file.content, file.modified, container)
    entry = GENERATED if is_untouched else file_entry(file.content or b"\n", 0)
    return entry._replace(mode=file.member.mode & 0o7777, uid=file.member.uid, gid=file.member.gid)


def _entry(member: tarfile.TarInfo, stream: Stream) -> Entry:
    kind: EntryKind
    if member.isreg():
        digest = hashlib.sha256()
        for chunk in stream.chunks(member.size):
            digest.update(chunk)
        kind, content = "file", digest.hexdigest()
    elif member.isdir():
        kind, content = "directory", ""
    elif member.issym():
        kind, content = "link", member.linkname
    else:
        kind, content = "other", f"{member.type.decode()} {member.devmajor} {member.devminor}"
    return Entry(kind, member.mode & 0o7777, member.uid, member.gid, content, member.size)
