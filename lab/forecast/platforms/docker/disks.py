"""A container's file system, and what Docker does to it and to its mounts on creation. Pure."""

from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from lab.core.filesystem import (
    PLAIN_FOLDER,
    UNKNOWABLE_FILE,
    Entry,
    Listing,
    Lookup,
    ancestors,
    file_entry,
    is_within,
    resolved,
)
from lab.drivers.docker.inspection import GENERATED_PATHS
from lab.forecast.platforms.docker.generated_files import GENERATED
from lab.forecast.platforms.docker.storage import Contents, Mount

# Docker makes one where it mounts a file.
_EMPTY_FILE = file_entry(b"", 0o755)
_INIT_PROGRAM = "/sbin/docker-init"


@dataclass(frozen=True)
class Upload:
    path: str
    # None if it is not known.
    content: bytes | None = field(repr=False)
    mode: int = 0o644

    @property
    def entry(self) -> Entry:
        return UNKNOWABLE_FILE if self.content is None else file_entry(self.content, self.mode)


@dataclass(frozen=True)
class Layout:
    """All that decides which files a container has before its command starts."""

    image: Listing = field(default_factory=Listing)
    mounts: Sequence[Mount] = ()
    uploads: Sequence[Upload] = ()
    working_dir: str = ""
    init: bool = False


@dataclass(frozen=True)
class ContainerDisk:
    """What a container sees: its own disk, with its mounts on top."""

    own: Lookup
    # In the order of mounting, with links in their paths followed.
    mounts: Sequence[Mount]
    contents: Contents

    def get(self, path: str) -> Entry | None:
        if not (mount := self.mount_of(path)):
            return self.own(path)
        if not mount.storage:
            return None
        return self.contents.get(mount.storage.location, path[len(mount.path) :])

    def real_path(self, path: str) -> str:
        """The path with the links on its way followed. A new image may have one for a folder."""
        folder, _, name = path.rpartition("/")
        if folder not in self._real_folders:
            self._real_folders[folder] = resolved(self.get, folder).rstrip("/")
        return f"{self._real_folders[folder]}/{name}"

    def follow(self, path: str) -> Entry | None:
        return self.get(self.real_path(path))

    @cached_property
    def _real_folders(self) -> dict[str, str]:
        return {}

    def mount_of(self, path: str) -> Mount | None:
        for mount in reversed(self.mounts):
            if is_within(path, mount.path):
                return mount
        return None

    def location_of(self, path: str) -> str | None:
        mount = self.mount_of(path)
        return mount.storage.location + path[len(mount.path) :] if mount and mount.storage else None

    def paths_of(self, location: str) -> Iterator[str]:
        """Each path at which the container sees a location."""
        for mount in self.mounts:
            if mount.storage and is_within(location, mount.storage.location):
                path = mount.path + location[len(mount.storage.location) :]
                if self.mount_of(path) is mount:
                    yield path


@dataclass(frozen=True)
class Creation:
    """What creating one container does. The first four are by location."""

    # Folders and mount points that Docker makes because they are missing.
    scaffolding: Mapping[str, Entry]
    # What it copies from the image into each empty volume, by the volume's location.
    copies: Mapping[str, Mapping[str, Entry]]
    uploads: Mapping[str, Entry]
    # The locations that its inner mounts hide.
    hidden: Sequence[str]
    own_scaffolding: Mapping[str, Entry]
    own_uploads: Mapping[str, Entry]
    image: Listing
    mounts: Sequence[Mount]

    def own(self, path: str) -> Entry | None:
        if path in GENERATED_PATHS:
            return GENERATED
        return self.own_uploads.get(path) or self.own_scaffolding.get(path) or self.image.get(path)

    @property
    def writes(self) -> dict[str, Entry]:
        copied = {path: entry for copy in self.copies.values() for path, entry in copy.items()}
        return {**self.scaffolding, **copied, **self.uploads}


def create(layout: Layout, contents: Contents) -> Creation:
    return _Creator(layout, contents).create()


def mounted(own: Lookup, mounts: Sequence[Mount], contents: Contents) -> ContainerDisk:
    """Mount outermost first, following links as Docker does."""
    disk = ContainerDisk(own, (), contents)
    for mount in sorted(mounts, key=lambda mount: (mount.path.count("/"), mount.path)):
        placed = replace(mount, path=resolved(disk.get, mount.path))
        disk = replace(disk, mounts=(*disk.mounts, placed))
    return disk


class _Creator:
    """Takes Docker's steps in Docker's order."""

    def __init__(self, layout: Layout, contents: Contents) -> None:
        self._layout = layout
        self._scaffolding: dict[str, Entry] = {}
        self._copies: dict[str, dict[str, Entry]] = {}
        self._uploads: dict[str, Entry] = {}
        self._own_scaffolding: dict[str, Entry] = {}
        self._own_uploads: dict[str, Entry] = {}
        self._written: dict[str, Entry | None] = {}
        self._contents = replace(contents, writes=ChainMap(self._written, dict(contents.writes)))

    def create(self) -> Creation:
        layout, bare = self._layout, ContainerDisk(self._own, (), self._contents)
        self._scaffold(bare, resolved(bare.get, layout.working_dir or "/"), PLAIN_FOLDER)
        for mount in layout.mounts:
            self._fill(mount)
        disk = mounted(self._own, layout.mounts, self._contents)
        hidden: list[str] = []
        for index, mount in enumerate(disk.mounts):
            outer = replace(disk, mounts=disk.mounts[:index])
            root = self._contents.get(mount.storage.location) if mount.storage else None
            is_file = root is not None and root.kind != "directory"
            self._scaffold(outer, mount.path, _EMPTY_FILE if is_file else PLAIN_FOLDER)
            hidden += filter(None, [outer.location_of(mount.path)])
        # A tmpfs is mounted only at the start, so an upload lands on what lies beneath it.
        stopped = replace(disk, mounts=[mount for mount in disk.mounts if mount.storage])
        for upload in layout.uploads:
            path = resolved(stopped.get, upload.path, last=False)
            for folder in ancestors(path):
                self._scaffold(stopped, folder, PLAIN_FOLDER)
            self._put(stopped, path, upload.entry, self._uploads, self._own_uploads)
        self._scaffold(disk, resolved(disk.get, layout.working_dir or "/"), PLAIN_FOLDER)
        if layout.init:
            self._scaffold(disk, resolved(disk.get, _INIT_PROGRAM), _EMPTY_FILE)
        return Creation(
            self._scaffolding,
            self._copies,
            self._uploads,
            hidden,
            self._own_scaffolding,
            self._own_uploads,
            layout.image,
            disk.mounts,
        )

    def _own(self, path: str) -> Entry | None:
        found = self._own_uploads.get(path) or self._own_scaffolding.get(path)
        return found or self._layout.image.get(path)

    def _fill(self, mount: Mount) -> None:
        """Make the volume or folder if it is missing, and copy the image into an empty volume."""
        if not mount.storage:
            return
        root = mount.storage.location
        if not self._contents.get(root):
            self._scaffolding[root] = self._written[root] = PLAIN_FOLDER
        if mount.copies_image and self._contents.is_empty(root):
            source = resolved(self._own, mount.path)
            self._copies[root] = {
                root + path[len(source) :]: entry
                for path in (*self._layout.image, *self._own_scaffolding)
                if is_within(path, source) and (entry := self._own(path))
            }
            self._written |= self._copies[root]

    def _scaffold(self, disk: ContainerDisk, path: str, entry: Entry) -> None:
        for step in (*ancestors(path), path) if path != "/" else ():
            if not disk.get(step):
                made = entry if step == path else PLAIN_FOLDER
                self._put(disk, step, made, self._scaffolding, self._own_scaffolding)

    def _put(
        self,
        disk: ContainerDisk,
        path: str,
        entry: Entry,
        in_mounts: dict[str, Entry],
        on_own_disk: dict[str, Entry],
    ) -> None:
        if not disk.mount_of(path):
            on_own_disk[path] = entry
        elif (location := disk.location_of(path)) is not None:
            in_mounts[location] = self._written[location] = entry
