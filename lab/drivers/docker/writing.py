"""Writes and removes a container's files. Only `write_in_place` needs the container to run."""

import tarfile
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from itertools import groupby
from typing import IO, Any

from docker.errors import APIError

from lab.core.errors import ToolError
from lab.drivers.docker.engine import Engine, docker_errors

_CHUNK_BYTES = 1 << 20
_BLOCK_BYTES = 1 << 16
_EMPTY_BLOCK = bytes(_BLOCK_BYTES)
# dd would write through a link. A mounted file cannot be removed, and keeps its inode. BusyBox's dd
# cannot find holes, so it gets only the runs of data, each after a line with its position. The last
# dd sets the file's size.
_IN_PLACE = f"""
read -r _ || exit
rm -f "$1" 2>/dev/null
mkdir -p "${{1%/*}}/" && : > "$1" || exit
while read -r first count || exit; [ "$count" ]; do
  dd of="$1" bs={_BLOCK_BYTES} seek="$first" count="$count" \\
    iflag=fullblock conv=notrunc status=none || exit
done
dd if=/dev/null of="$1" bs=1 seek="$2" status=none &&
chown "$3" "$1" && chmod "$4" "$1" && touch -d "@$5" "$1"
"""


@docker_errors()
def unpack(
    engine: Engine, container: str, members: Iterable[tuple[tarfile.TarInfo, IO[bytes] | None]]
) -> None:
    """The names start at the root. In any other folder, Docker clears a hard link's setuid bit."""
    engine.api.put_archive(container, "/", _as_archive(members))


def _as_archive(members: Iterable[tuple[tarfile.TarInfo, IO[bytes] | None]]) -> Iterator[bytes]:
    waiting = bytearray()
    for member, content in members:
        waiting += member.tobuf(tarfile.PAX_FORMAT, "utf-8", "surrogateescape")
        while content and member.size and (chunk := content.read(_CHUNK_BYTES)):
            if len(chunk) < _CHUNK_BYTES:
                waiting += chunk
                break
            if waiting:
                yield bytes(waiting)
                waiting.clear()
            yield chunk
        waiting += bytes(-member.size % tarfile.BLOCKSIZE)
        if len(waiting) > _CHUNK_BYTES // 16:
            yield bytes(waiting)
            waiting.clear()
    yield bytes(waiting) + bytes(2 * tarfile.BLOCKSIZE)


@docker_errors()
def remove(engine: Engine, container: str, path: str) -> None:
    """Remove a file or a tree, or empty a mount point. The caller must check that it is gone.

    The API has no request for this. But Docker removes what is at a path before it unpacks a member
    there, and a hard link to itself then has nothing to link to.
    """
    link = tarfile.TarInfo(path.lstrip("/"))
    link.type, link.linkname = tarfile.LNKTYPE, link.name
    with suppress(APIError):
        engine.api.put_archive(container, "/", b"".join(_as_archive([(link, None)])))


def write_in_place(
    engine: Engine, container: str, member: tarfile.TarInfo, content: IO[bytes]
) -> None:
    """Write a file with dd, which can keep its inode and make holes, as unpacking cannot."""
    details = (f"{member.uid}:{member.gid}", f"{member.mode:o}", str(int(member.mtime)))
    command = ["sh", "-c", _IN_PLACE, "sh", f"/{member.name}", str(member.size), *details]
    with docker_errors():
        created = engine.api.exec_create(container, command, stdin=True, user="0")["Id"]
        stream: Any = engine.api.exec_start(created, socket=True)
    connection, output = getattr(stream, "_sock", stream), b""
    # If the script fails, it stops reading. Its exit code then tells.
    with closing(stream), suppress(OSError):
        connection.sendall(b"\n")
        for first, blocks in _runs_of_data(content):
            connection.sendall(b"".join([b"%d %d\n" % (first, len(blocks)), *blocks]))
        connection.sendall(b"\n")
        while more := connection.recv(4096):
            output = more[8:]
    with docker_errors():
        if engine.api.exec_inspect(created)["ExitCode"] != 0:
            said = " ".join(output.decode(errors="replace").split())
            raise ToolError(f"the image's sh and dd could not write it: {said or 'no message'}")


def _runs_of_data(content: IO[bytes]) -> Iterator[tuple[int, list[bytes]]]:
    """Neighbouring blocks that are not all zeros, each run with the number of its first block."""
    position = 0
    while chunk := content.read(_CHUNK_BYTES):
        starts = range(0, len(chunk), _BLOCK_BYTES)
        blocks = (chunk[at : at + _BLOCK_BYTES].ljust(_BLOCK_BYTES, b"\0") for at in starts)
        for is_hole, run in groupby(blocks, lambda block: block == _EMPTY_BLOCK):
            neighbours = list(run)
            if not is_hole:
                yield position, neighbours
            position += len(neighbours)
