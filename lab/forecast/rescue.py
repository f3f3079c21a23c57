"""Saving what is at risk as one tar archive for each container or volume."""

import copy
import os
import re
import tarfile
from collections.abc import Sequence
from pathlib import Path
from typing import IO, cast

from lab.drivers.docker import archives
from lab.forecast import docker_files
from lab.forecast.site import Site
from lab.forecast.snapshots import Snapshot
from lab.model.errors import InputError, shown
from lab.model.fates import AT_RISK, PathFate

# SQLite loses data, or whole tables, without these.
_COMPANIONS = ("-wal", "-shm", "-journal")


def check_folder(folder: Path) -> None:
    if folder.is_symlink() or (folder.exists() and (not folder.is_dir() or any(folder.iterdir()))):
        raise InputError(f"{shown(folder)} is in use. Give --save a new or empty folder.")


def save(
    site: Site,
    snapshot: Snapshot,
    fates: Sequence[PathFate],
    folder: Path,
    name: str,
    top: str = "",
) -> Path | None:
    """`top` is where the snapshot has the paths' root."""
    paths = {(top + f.exact_path).rstrip("/") for f in fates if f.fate in AT_RISK and f.type}
    paths |= {path + ending for path in paths for ending in _COMPANIONS} & snapshot.disk.keys()
    if not paths:
        return None
    folder.mkdir(parents=True, exist_ok=True)
    folder.chmod(0o700)
    file = folder / f"{re.sub(r'[^A-Za-z0-9_.-]', '_', name)}.tar"
    # Content travels with a file's first name. If that one is not saved, another takes its place.
    heirs = {
        first: link
        for link, first in snapshot.hard_links.items()
        if link in paths and first not in paths
    }
    sources = {_source(snapshot, path) for path in paths | heirs.keys()}
    try:
        with (
            os.fdopen(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as stream,
            tarfile.open(
                fileobj=stream, mode="w", encoding="utf-8", copybufsize=1 << 18
            ) as archive,  # type: ignore[call-overload]
        ):
            for source in sorted(sources, key=lambda source: source or ""):
                with archives.members(site.engine, snapshot.container, source, site.stop) as found:
                    for member, content in found:
                        is_wanted = member.name in paths or member.name in heirs
                        if (
                            is_wanted
                            and _source(snapshot, member.name) == source
                            and (saved := _renamed(member, heirs, top))
                        ):
                            archive.addfile(
                                saved, cast(IO[bytes], content) if saved.isreg() else None
                            )
                            archive.members.clear()
    except BaseException:
        # Half an archive must not pass for a backup.
        file.unlink(missing_ok=True)
        raise
    return file


def _source(snapshot: Snapshot, path: str) -> str | None:
    """The archive that has this path: a mount's, its own, or the export."""
    if mount := snapshot.mount_of(path):
        return mount.path
    return path if path in docker_files.PATHS else None


def _renamed(member: tarfile.TarInfo, heirs: dict[str, str], top: str) -> tarfile.TarInfo | None:
    def relative(path: str) -> str:
        return heirs.get(path, path).removeprefix(top).lstrip("/") or "."

    saved = copy.copy(member)
    saved.pax_headers = {
        k: v for k, v in member.pax_headers.items() if k not in ("path", "linkpath")
    }
    # Docker's own three files are mount points, which nothing can be unpacked over.
    saved.name = relative(member.name) + (".saved" if member.name in docker_files.PATHS else "")
    saved.uname = saved.gname = ""
    if member.islnk():
        saved.linkname = relative(member.linkname)
    return None if member.islnk() and saved.linkname == saved.name else saved
