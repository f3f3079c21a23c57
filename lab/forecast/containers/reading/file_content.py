"""Reads the content of a container's or a volume's files, for --diff and --save."""

import copy
import hashlib
import os
import tarfile
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from lab.core.errors import ToolError
from lab.core.filesystem import Entry, Listing, Lookup, ancestors
from lab.drivers.docker import archives, extended_attributes
from lab.drivers.docker.archives import Meter, PathNotFound, SmallFile
from lab.drivers.docker.inspection import GENERATED_PATHS, Container
from lab.forecast.containers.reading.filesystem_reader import FilesystemReader, HelperContainer
from lab.forecast.containers.simulation.container_filesystem import ContainerFilesystem
from lab.forecast.containers.simulation.storage import Mount
from lab.forecast.examination import ArchiveMember

# The most paths to request from a mount one by one. For more paths, the whole mount is read.
_MAX_SEPARATE_REQUESTS = 4

# A function that takes a path, and yields candidates for the file's content from one place, such as
# the new image.
ContentSource = Callable[[str], Iterable[bytes]]


@dataclass(frozen=True)
class DockerFileSource:
    reader: FilesystemReader
    filesystem: ContainerFilesystem
    # The container and the listing of its own disk. None if only the mounts are read.
    container: Container | None = None
    own_disk: Listing | None = None

    def entry(self, path: str) -> Entry | None:
        return self.filesystem.get(path)

    def has_changed(self, path: str, digest: str) -> bool:
        listed = self.entry(path)
        return bool(listed and listed.content != digest)

    def read_each(self, paths: Collection[str]) -> dict[str, bytes]:
        found = {}
        for path in paths:
            with suppress(ToolError):
                found[path] = self.read(path)
        return found

    def read(self, path: str) -> bytes:
        return self.read_file(path).content

    def read_file(self, path: str) -> SmallFile:
        mount = self.filesystem.mount_of(path)
        if mount and mount.storage and (helper := self.reader.helper_for(mount.storage)):
            inside = helper.mount_path + path[len(mount.path) :]
            return self.reader.read_small_file(helper.container, inside)
        if mount or not self.container:
            raise PathNotFound(f"{path} does not exist")
        if path in GENERATED_PATHS:
            helper = self.reader.helper_for_etc_files(self.container)
            return self.reader.read_small_file(helper.container, helper.mount_path + path)
        return self.reader.read_small_file(self.container.id, path)

    @property
    def has_all_attributes(self) -> bool:
        """Docker's archives have only the capabilities. The rest is in the engine's own folders."""
        mounts = (mount.storage for mount in self.filesystem.mounts)
        roots = [s.host_path for s in mounts if s and s.exists and not s.is_system]
        roots += [self._layer or ""] if self.container else []
        return self._is_local and all(os.access(root, os.R_OK) for root in roots)

    def with_attributes(self, member: tarfile.TarInfo) -> tarfile.TarInfo:
        if not self._is_local or member.name in GENERATED_PATHS:
            return member
        if self.filesystem.mount_of(member.name):
            file = self.filesystem.host_path_of(member.name)
        else:
            file = self._layer and self._layer + member.name
        for name, value in extended_attributes.values_on_this_machine(file or "").items():
            text = value.decode(errors="surrogateescape")
            member.pax_headers = {**member.pax_headers, f"SCHILY.xattr.{name}": text}
        return member

    @cached_property
    def _is_local(self) -> bool:
        return not self.reader.context.engine.may_be_remote

    @cached_property
    def _layer(self) -> str | None:
        return extended_attributes.writable_layer(self.container) if self.container else None

    def archive(self, paths: Collection[str], meter: Meter) -> Iterator[ArchiveMember]:
        by_mount: dict[Mount | None, set[str]] = defaultdict(set)
        for path in paths:
            by_mount[self.filesystem.mount_of(path)].add(path)
        for mount in (None, *self.filesystem.mounts):
            if wanted := by_mount.get(mount):
                yield from (
                    self._mount_members(mount, wanted, meter)
                    if mount
                    else self._own_disk_members(wanted, meter)
                )

    def _own_disk_members(self, wanted: set[str], meter: Meter) -> Iterator[ArchiveMember]:
        if not self.container:
            return
        # `docker export` shows /etc/hosts, hostname and resolv.conf as empty files.
        generated = wanted & {*GENERATED_PATHS}
        wanted -= generated
        if wanted:
            links = self.own_disk.hard_links if self.own_disk is not None else {}
            yield from self._select_members(
                HelperContainer(self.container.id, ""), None, "", wanted, links, meter
            )
        for path in sorted(generated):
            helper = self.reader.helper_for_etc_files(self.container)
            yield from self._select_members(helper, path, "", {path}, {}, meter)

    def _mount_members(
        self, mount: Mount, wanted: set[str], meter: Meter
    ) -> Iterator[ArchiveMember]:
        if not (mount.storage and (helper := self.reader.helper_for(mount.storage))):
            return
        listing = self.filesystem.contents.listings[mount.storage.host_path]
        links = {mount.path + a: mount.path + b for a, b in listing.entries.hard_links.items()}
        is_few = len(wanted) <= _MAX_SEPARATE_REQUESTS and not links
        if listing.is_complete and not is_few:
            yield from self._select_members(helper, "", mount.path, wanted, links, meter)
            return
        # Request one archive for each outermost path, to avoid reading the rest of a large mount.
        trees = defaultdict(set)
        for path in wanted:
            above = (
                folder
                for folder in ancestors(path)
                if folder in wanted and len(folder) > len(mount.path)
            )
            trees[archives.askable_path(next(above, path)).rstrip("/")].add(path)
        for outermost, paths in sorted(trees.items()):
            yield from self._select_members(
                helper, outermost[len(mount.path) :], mount.path, paths, links, meter
            )

    def _select_members(
        self,
        helper: HelperContainer,
        part: str | None,
        container_path: str,
        wanted: Collection[str],
        hard_links: Mapping[str, str],
        meter: Meter,
    ) -> Iterator[ArchiveMember]:
        """Read the path `part` inside a mount as a tar archive, and yield the `wanted` members.

        If `part` is None, the members come from the container's own disk.
        """

        def in_container(name: str) -> str:
            return container_path + name[len(helper.mount_path) :]

        # A tar archive stores the content of a hard-linked file under its first name only. If the
        # first name is not wanted, store the content under one of the wanted names.
        substitutes = {
            first: link
            for link, first in hard_links.items()
            if link in wanted and first not in wanted
        }
        engine, remaining = self.reader.context.engine, len(wanted)
        source = None if part is None else helper.mount_path + part
        with (
            suppress(PathNotFound),
            archives.members(engine, helper.container, source, meter) as found,
        ):
            for original, stream in found:
                name = in_container(original.name)
                if name not in wanted and name not in substitutes:
                    continue
                member = copy.copy(original)
                member.name = substitutes.get(name, name)
                if member.islnk():
                    first = in_container(member.linkname)
                    member.linkname = substitutes.get(first, first)
                if member.name in wanted and _can_be_extracted(member, wanted):
                    yield self.with_attributes(member), stream.chunks(member.size)
                    if not (remaining := remaining - 1):
                        return


def _can_be_extracted(member: tarfile.TarInfo, wanted: Collection[str]) -> bool:
    """False for a hard link to itself, or to a name that will not be in the archive."""
    return not member.islnk() or (member.linkname != member.name and member.linkname in wanted)


def future_content(
    final: Lookup, sources: Iterable[ContentSource], path: str, max_bytes: int
) -> bytes | None:
    """The content that a file will have after the apply and any rehearsal.

    Only the hash of that content is known, so this searches `sources` for content with that hash.
    """
    if not (entry := final(path)):
        return b""
    for source in sources if entry.kind == "file" and entry.size <= max_bytes else ():
        with suppress(ToolError):
            for content in source(path):
                if hashlib.sha256(content).hexdigest() == entry.content:
                    return content
    return None
