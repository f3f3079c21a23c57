"""Whole snapshots of containers and images. `docker diff` misses too much to build on."""

import hashlib
import json
import tarfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lab.drivers.docker import archives
from lab.drivers.docker.archives import Stream, Unreadable
from lab.forecast import docker_files
from lab.forecast.blueprint import Mount
from lab.forecast.site import Site
from lab.model.disk import Disk, Entry, Kind, file_entry, is_within, remove_tree, resolved

GENERATED = file_entry(b"", 0o644)


@dataclass
class Snapshot:
    container: str
    disk: Disk = field(default_factory=dict)
    # With their paths as they are once links are followed.
    mounts: list[Mount] = field(default_factory=list)
    # Each path that shares its content with an earlier one, and that one.
    hard_links: dict[str, str] = field(default_factory=dict)
    # Why a mount could not be read, by its path.
    unread: dict[str, str] = field(default_factory=dict)

    def mount_of(self, path: str) -> Mount | None:
        return next((m for m in reversed(self.mounts) if is_within(path, m.path)), None)


def of_container(
    site: Site, details: Mapping[str, Any], mounts: Sequence[Mount], skipped: Sequence[Mount] = ()
) -> Snapshot:
    snapshot = Snapshot(details["Id"])
    read_into(snapshot, site, None)
    for mount in mounts:
        path = resolved(snapshot.disk, mount.path)
        snapshot.mounts.append(Mount(mount.kind, mount.source, path, mount.read_only))
        remove_tree(snapshot.disk, path)
        if mount.kind == "tmpfs":
            # Docker would answer with an empty folder, and no error.
            snapshot.unread[path] = (
                "a tmpfs cannot be read from outside, and goes with the container"
            )
        elif mount not in skipped:
            try:
                read_into(snapshot, site, path)
            except Unreadable as error:
                remove_tree(snapshot.disk, path)
                snapshot.unread[path] = f"it could not be read: {error}"
    for path in docker_files.PATHS:
        if not snapshot.mount_of(path):
            with archives.members(site.engine, snapshot.container, path, site.stop) as found:
                for member, stream in found:
                    foreign = docker_files.foreign_part(
                        path, b"".join(stream.chunks(member.size)), member.mtime, details
                    )
                    snapshot.disk[path] = file_entry(foreign, member.mode & 0o7777)._replace(
                        uid=member.uid, gid=member.gid
                    )
    return snapshot


def of_image(site: Site, image_id: str) -> Disk:
    """A new container's disk. An image never changes, so this is kept by its id."""

    def fill(folder: Path) -> None:
        snapshot = Snapshot(site.stand_ins.of_image(image_id))
        read_into(snapshot, site, None)
        (folder / "disk.json").write_text(json.dumps(snapshot.disk))

    key = f"snapshots/1/{site.engine.version}/{image_id.partition(':')[2]}"
    stored = json.loads((site.toolchain.cache.get(key, fill) / "disk.json").read_bytes())
    return {path: Entry(*entry) for path, entry in stored.items()} | dict.fromkeys(
        docker_files.PATHS, GENERATED
    )


def read_into(snapshot: Snapshot, site: Site, path: str | None) -> None:
    with archives.members(site.engine, snapshot.container, path, site.stop) as found:
        for member, stream in found:
            if member.islnk():
                snapshot.hard_links[member.name] = member.linkname
                snapshot.disk[member.name] = snapshot.disk[member.linkname]
            elif member.name != "/":
                snapshot.disk[member.name] = _entry(member, stream)


def _entry(member: tarfile.TarInfo, stream: Stream) -> Entry:
    kind: Kind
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
