"""Takes PostgreSQL's own base backup, with the programs and the access that the server has."""

import io
import posixpath
import re
import tarfile
from collections.abc import Collection, Iterator
from functools import partial
from typing import Any

from lab.core.errors import ToolError
from lab.forecast.rescue.databases.copying import Copier
from lab.forecast.rescue.live_host import Place

_CHUNK_BYTES = 1 << 18
_TABLESPACE = re.compile(r"(.*/PG_[\d.]+_\d{9})/\d+/")
_UNLOGGED_TABLE = re.compile(r".*/\d+/\d+_init")

# The watcher ends the backup if the lab has gone. The script waits for both of its children,
# because a server that is process 1 takes the death of an orphan for a crash, and restarts.
_BASE_BACKUP = """
{ read -r pid; read -r _; read -r _; read -r port; read -r sockets; } < "$1/postmaster.pid"
[ "/proc/$pid/cwd" -ef "$1" ] || { echo "its server does not run there" >&2; exit 1; }
PATH=$(dirname "$(readlink "/proc/$pid/exe")"):$PATH
exec 3<&0
pg_basebackup --pgdata=- --format=tar --wal-method=fetch --checkpoint=fast --no-password \\
  --host="${sockets:-localhost}" --port="$port" \\
  --username="${POSTGRES_USER:-${PGUSER:-$(id -un 2>/dev/null || echo postgres)}}" &
backup=$!
{ read -r _ <&3; kill $backup; } >/dev/null 2>&1 &
watcher=$!
wait $backup; code=$?
kill $watcher 2>/dev/null; wait $watcher 2>/dev/null
exit $code
"""


def may_be_running(copier: Copier, folder: str) -> bool:
    return copier.first(posixpath.join(folder, "postmaster.pid"))[0] is not None


def has_unlogged_tables(paths: Collection[str]) -> bool:
    return any(map(_UNLOGGED_TABLE.fullmatch, paths))


def tablespaces(paths: Collection[str]) -> set[str]:
    return {found[1] for path in paths if "/PG_" in path and (found := _TABLESPACE.match(path))}


def base_backup(copier: Copier, folder: str, place: Place) -> None:
    root = copier.first(folder)[0]
    owner = copier.first(posixpath.join(folder, "PG_VERSION"))[0]
    if not (root and owner):
        raise ToolError("the folder has disappeared")
    copier.add(folder, root, ())
    seen = set[str]()
    with place.run(_BASE_BACKUP, [place.path], owner.uid, owner.gid) as output:
        try:
            for member, chunks in _members(output, copier):
                name = posixpath.normpath(member.name)
                # The manifest is about the backup, and is no part of a data folder.
                if name == "backup_manifest" or name in seen:
                    continue
                if not member.isreg() or name in ("backup_label", "global/pg_control"):
                    seen.add(name)
                member.name = posixpath.join(folder, name)
                member.uname, member.gname = owner.uname, owner.gname
                copier.add(folder, member, chunks)
        except tarfile.TarError:
            seen.clear()
        # The end of the output raises the program's own error.
        for _ in output:
            pass
    if not {"backup_label", "global/pg_control"} <= seen:
        raise ToolError("pg_basebackup wrote no whole backup")


def _members(
    output: Iterator[bytes], copier: Copier
) -> Iterator[tuple[tarfile.TarInfo, Iterator[bytes]]]:
    stream = io.BufferedReader(_Chunks(output, copier), _CHUNK_BYTES)
    with tarfile.open(fileobj=stream, mode="r|", bufsize=1 << 16, encoding="utf-8") as archive:
        while member := archive.next():
            # TarFile would otherwise keep every member in memory.
            archive.members.clear()  # type: ignore[attr-defined]
            content = archive.extractfile(member) if member.isreg() else None
            yield member, iter(partial(content.read, _CHUNK_BYTES), b"") if content else iter(())


class _Chunks(io.RawIOBase):
    def __init__(self, chunks: Iterator[bytes], copier: Copier) -> None:
        self._chunks, self._meter, self._rest = chunks, copier.meter, memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._rest = self._rest or memoryview(next(filter(None, self._chunks), b""))
        size = min(len(buffer), len(self._rest))
        buffer[:size], self._rest = self._rest[:size], self._rest[size:]
        self._meter(size)
        return size
