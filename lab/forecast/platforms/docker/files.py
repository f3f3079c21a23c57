"""The content of a container's or a volume's files, for diffs and for a rescue."""

import copy
import hashlib
import tarfile
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass

from lab.core.errors import ToolError
from lab.core.filesystem import Entry, Listing, Lookup, ancestors
from lab.drivers.docker import archives
from lab.drivers.docker.archives import Meter, Missing
from lab.drivers.docker.inspection import GENERATED_PATHS, Container
from lab.forecast.platform import ArchiveMember
from lab.forecast.platforms.docker.disks import ContainerDisk
from lab.forecast.platforms.docker.reader import Reader, ReaderContainer
from lab.forecast.platforms.docker.storage import Mount

# Up to this many paths of a mount are fetched one by one, and not picked from the whole.
_FEW_PATHS = 4

# Gives the contents that one place, such as the new image, may have for a path.
ContentSource = Callable[[str], Iterable[bytes]]


@dataclass(frozen=True)
class DockerFiles:
    reader: Reader
    disk: ContainerDisk
    # The container and the listing of its own disk, unless only mounts matter.
    container: Container | None = None
    own: Listing | None = None

    def entry(self, path: str) -> Entry | None:
        return self.disk.get(path)

    def read(self, path: str) -> bytes:
        mount = self.disk.mount_of(path)
        if mount and mount.storage and (access := self.reader.reader_of(mount.storage)):
            inside = access.top + path[len(mount.path) :]
            return self.reader.small_file(access.container, inside).content
        if mount or not self.container:
            raise Missing(f"{path} is not there")
        if path in GENERATED_PATHS:
            access = self.reader.reader_of_generated(self.container)
            return self.reader.small_file(access.container, access.top + path).content
        return self.reader.small_file(self.container.id, path).content

    def archive(self, paths: Collection[str], meter: Meter) -> Iterator[ArchiveMember]:
        by_mount: dict[Mount | None, set[str]] = defaultdict(set)
        for path in paths:
            by_mount[self.disk.mount_of(path)].add(path)
        for mount in (None, *self.disk.mounts):
            if wanted := by_mount.get(mount):
                yield from (
                    self._of_mount(mount, wanted, meter) if mount else self._own(wanted, meter)
                )

    def _own(self, wanted: set[str], meter: Meter) -> Iterator[ArchiveMember]:
        if not self.container:
            return
        # An export shows Docker's own three files empty.
        generated = wanted & {*GENERATED_PATHS}
        wanted -= generated
        if wanted:
            links = self.own.hard_links if self.own is not None else {}
            yield from self._picked(
                ReaderContainer(self.container.id, ""), None, "", wanted, links, meter
            )
        for path in sorted(generated):
            access = self.reader.reader_of_generated(self.container)
            yield from self._picked(access, path, "", {path}, {}, meter)

    def _of_mount(self, mount: Mount, wanted: set[str], meter: Meter) -> Iterator[ArchiveMember]:
        if not (mount.storage and (access := self.reader.reader_of(mount.storage))):
            return
        listing = self.disk.contents.listings[mount.storage.location]
        links = {mount.path + a: mount.path + b for a, b in listing.entries.hard_links.items()}
        is_few = len(wanted) <= _FEW_PATHS and not links
        if listing.is_whole and not is_few:
            yield from self._picked(access, "", mount.path, wanted, links, meter)
            return
        # One archive for each outermost path, so that the rest of a large mount stays unread.
        trees = defaultdict(set)
        for path in wanted:
            above = (
                folder
                for folder in ancestors(path)
                if folder in wanted and len(folder) > len(mount.path)
            )
            trees[next(above, path)].add(path)
        for top, paths in sorted(trees.items()):
            yield from self._picked(access, top[len(mount.path) :], mount.path, paths, links, meter)

    def _picked(
        self,
        access: ReaderContainer,
        part: str | None,
        seen_at: str,
        wanted: Collection[str],
        hard_links: Mapping[str, str],
        meter: Meter,
    ) -> Iterator[ArchiveMember]:
        """The wanted members of a part of a mount, or with None, of a container's own disk."""

        def as_seen(name: str) -> str:
            return seen_at + name[len(access.top) :]

        # Content travels with a file's first name. If that one is not wanted, another takes over.
        substitutes = {
            first: link
            for link, first in hard_links.items()
            if link in wanted and first not in wanted
        }
        engine, left = self.reader.context.engine, len(wanted)
        source = None if part is None else access.top + part
        with suppress(Missing), archives.members(engine, access.container, source, meter) as found:
            for original, stream in found:
                member, name = copy.copy(original), as_seen(original.name)
                member.name = substitutes.get(name, name)
                if member.islnk():
                    first = as_seen(member.linkname)
                    member.linkname = substitutes.get(first, first)
                if member.name in wanted and _stands_alone(member, wanted):
                    yield member, stream.chunks(member.size)
                    if not (left := left - 1):
                        return


def _stands_alone(member: tarfile.TarInfo, wanted: Collection[str]) -> bool:
    """False for a hard link to itself, or to a name that the archive will not hold."""
    return not member.islnk() or (member.linkname != member.name and member.linkname in wanted)


def future_content(
    final: Lookup, sources: Iterable[ContentSource], path: str, most_bytes: int
) -> bytes | None:
    """The entry's hash tells which of the sources has what the file will hold."""
    if not (entry := final(path)):
        return b""
    for source in sources if entry.kind == "file" and entry.size <= most_bytes else ():
        with suppress(ToolError):
            for content in source(path):
                if hashlib.sha256(content).hexdigest() == entry.content:
                    return content
    return None
