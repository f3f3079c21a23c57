"""Reads a rescue's tar archive in constant memory."""

import tarfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO

# Docker mounts these files, so an archive cannot be unpacked over them. A container's archive has
# them under other names.
RENAMED = {path: f"{path}.saved" for path in ("/etc/hosts", "/etc/hostname", "/etc/resolv.conf")}


def members(file: Path) -> Iterator[tuple[tarfile.TarInfo, IO[bytes] | None]]:
    """Each member, with its content if it is a regular file. A hole is read as zeros."""
    with tarfile.open(file, "r:", encoding="utf-8") as archive:
        while member := archive.next():
            # TarFile would otherwise keep every member in memory.
            archive.members.clear()  # type: ignore[attr-defined]
            yield member, archive.extractfile(member) if member.isreg() else None
