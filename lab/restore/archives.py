"""Reads the chosen paths out of an archive, and writes the copy of what they replace."""

import copy
import io
import os
import tarfile
from collections.abc import Collection, Iterable, Iterator
from typing import IO, Any, cast

from lab.core.errors import ToolError
from lab.rescue import archives
from lab.rescue.folder import Rescue
from lab.rescue.manifest import Archive
from lab.restore.saved_host import SavedHost
from lab.restore.target import Meter, Upload


def uploads(
    rescue: Rescue, archive: Archive, host: SavedHost, paths: Collection[str], meter: Meter
) -> Iterator[Upload]:
    rows = {item.saved.member: item.saved for item in host.items.values()}
    linked = {host.items[path].saved.same_file_as for path in paths}
    first_names: dict[str, Upload] = {}
    for member, content in archives.members(rescue.folder / archive.file):
        saved = rows[member.name]
        if saved.path in linked:
            first_names[saved.path] = Upload(saved, member, content)
        if saved.path not in paths:
            continue
        if first := first_names.get(saved.same_file_as):
            if content := first.content:
                content.seek(0)
            if first.saved.path not in paths:
                name, member = member.name, copy.copy(first.member)
                member.name = name
        yield Upload(saved, member, content and cast(IO[bytes], _Metered(content, meter)))


def write_archive(
    stream: IO[bytes], members: Iterable[tuple[tarfile.TarInfo, Iterable[bytes]]]
) -> None:
    for member, chunks in members:
        member.name = member.name.lstrip("/") or "."
        member.linkname = member.linkname.lstrip("/") if member.islnk() else member.linkname
        member.pax_headers = {
            key: value
            for key, value in member.pax_headers.items()
            if key not in ("path", "linkpath", "size")
        }
        stream.write(member.tobuf(tarfile.PAX_FORMAT, "utf-8", "surrogateescape"))
        end = stream.tell() + member.size
        for chunk in chunks:
            # The holes of a sparse file become holes in the archive.
            if chunk == bytes(len(chunk)):
                stream.seek(len(chunk), os.SEEK_CUR)
            else:
                stream.write(chunk)
        if stream.tell() != end:
            raise ToolError(f"/{member.name} changed its size while it was copied. Try again.")
        stream.write(bytes(-member.size % tarfile.BLOCKSIZE))
    stream.write(bytes(2 * tarfile.BLOCKSIZE))


class _Metered(io.BufferedIOBase):
    def __init__(self, content: IO[bytes], meter: Meter) -> None:
        self._content, self._meter = content, meter

    def read(self, size: int | None = -1) -> bytes:
        data = self._content.read(-1 if size is None else size)
        self._meter(len(data))
        return data

    def seek(self, *position: Any) -> int:
        return self._content.seek(*position)

    def tell(self) -> int:
        return self._content.tell()
