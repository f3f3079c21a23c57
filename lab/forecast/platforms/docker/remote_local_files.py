"""Finds out which local_file resources the containers of a remote engine can see.

A local_file is written on this machine, and a bind mount is on the engine's host. The same path is
usually two different files, but the two machines may share a folder, or be the same machine.
"""

from collections.abc import Collection, Iterable
from functools import cache
from pathlib import Path

from lab.core.errors import ToolError
from lab.core.filesystem import is_within
from lab.drivers.docker.host_files import RemoteHost
from lab.forecast.platforms.docker.local_files import LocalFile, LocalFiles


def seen_by_engine(
    files: LocalFiles, host: RemoteHost, mounted: Collection[str], new_folders: Iterable[Path]
) -> LocalFiles:
    """Keep the files that are, or may be, in one of the `mounted` paths on the engine's host.

    `new_folders` are folders with random names that this forecast has just created. Only this
    machine has them all.
    """

    @cache
    def is_this_machine() -> bool:
        return all(map(host.has, new_folders))

    @cache
    def is_shared(path: str) -> bool | None:
        if not any(is_within(path, root) for root in mounted):
            return False
        try:
            if not _looks_the_same(path, host):
                return False
            return True if is_this_machine() else None
        except (ToolError, OSError):
            return None

    def possibly_shared(found: Iterable[LocalFile]) -> tuple[LocalFile, ...]:
        return tuple(file for file in found if is_shared(file.host_path) is not False)

    deleted, written = possibly_shared(files.deleted), possibly_shared(files.written)
    doubts = {
        file.host_path: (
            f"{file.change.address} changes {file.host_path} on this machine, and the lab cannot "
            "tell whether the engine's host shares that path"
        )
        for file in (*deleted, *written)
        if not is_shared(file.host_path)
    }
    last_applied = tuple(file for file in files.last_applied if is_shared(file.host_path))
    return LocalFiles(last_applied, deleted, written, doubts)


def _looks_the_same(path: str, host: RemoteHost) -> bool:
    """Whether both machines have a file of the same size and time there, or neither has one."""
    theirs = host.status(path)
    try:
        ours = Path(path).stat()
    except (FileNotFoundError, NotADirectoryError):
        return theirs is None
    # A network file system may round the time.
    return bool(theirs and theirs.size == ours.st_size and abs(theirs.modified - ours.st_mtime) < 2)
