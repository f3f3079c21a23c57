"""Writes a tar archive as a stream, without storing the holes of sparse files."""

import copy
import hashlib
import tarfile
import tempfile
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import IO

from lab.core.errors import ToolError
from lab.forecast.rescue.hashed_file import HashedFile, Mark

# Smaller files are not searched for holes.
_SMALLEST_SPARSE_FILE = 1 << 20
# A file with a smaller share of zeros is not worth writing twice.
_SPARSE_SHARE = 1 / 8
_HOLE_BYTES = 1 << 16
_ZEROS = bytes(_HOLE_BYTES)
_MIN_SIZE_NEEDING_PAX = 8 << 30
_SIZE_FIELD, _CHECKSUM_FIELD = slice(124, 136), slice(148, 156)


class ArchiveWriter:
    """Writes a tar archive one member at a time.

    Python's TarFile is not used, because it keeps all members in memory and cannot write holes.
    """

    def __init__(self, file: HashedFile, scratch_folder: Path) -> None:
        self._file = file
        self._scratch_folder = scratch_folder

    def add(self, member: tarfile.TarInfo, chunks: Iterable[bytes]) -> str:
        """Write a member, and return the SHA-256 of its content."""
        digest = hashlib.sha256()

        def hashed() -> Iterator[bytes]:
            size = 0
            for chunk in chunks:
                digest.update(chunk)
                size += len(chunk)
                yield chunk
            if size != member.size:
                raise ToolError(f"a file changed its size while it was read: /{member.name}")

        if member.isreg() and member.size >= _SMALLEST_SPARSE_FILE:
            self._add_large(member, hashed())
        else:
            self._write(member, hashed())
        return digest.hexdigest()

    def finish(self) -> str:
        """End the archive, sync it to disk, and return its SHA-256."""
        self._file.write(bytes(2 * tarfile.BLOCKSIZE))
        return self._file.finish()

    def _add_large(self, member: tarfile.TarInfo, chunks: Iterator[bytes]) -> None:
        """Write a large file as it comes, and start again if it turns out to have large holes."""
        before = self._file.mark()
        self._file.write(header(member))
        start, zeros = self._file.size, 0
        for chunk in chunks:
            self._file.write(chunk)
            starts = range(0, len(chunk), _HOLE_BYTES)
            zeros += _HOLE_BYTES * sum(chunk.startswith(_ZEROS, offset) for offset in starts)
            if zeros >= max(_SMALLEST_SPARSE_FILE, (self._file.size - start) * _SPARSE_SHARE):
                everything = chain(self._file.read_from(start), chunks)
                self._add_sparse(copy.copy(member), everything, before)
                return
        self._file.write(bytes(-member.size % tarfile.BLOCKSIZE))

    def _add_sparse(self, member: tarfile.TarInfo, chunks: Iterable[bytes], at: Mark) -> None:
        """The data is buffered in a temporary file, because the sparse map must come before it."""
        with tempfile.TemporaryFile(dir=self._scratch_folder) as data:
            regions = _copy_without_holes(chunks, data)
            stored = data.tell()
            data.seek(0)
            self._file.rewind(at)
            table = b""
            if stored < member.size:
                # This is GNU tar's sparse format 1.0, which Docker and Python read too.
                numbers = [
                    len(regions) + 1,
                    *(n for region in regions for n in region),
                    member.size,
                    0,
                ]
                table = _padded("".join(f"{number}\n" for number in numbers).encode())
                member.pax_headers = {
                    **member.pax_headers,
                    "GNU.sparse.major": "1",
                    "GNU.sparse.minor": "0",
                    "GNU.sparse.name": member.name,
                    "GNU.sparse.realsize": str(member.size),
                }
                member.name, member.size = "GNUSparseFile.0/file", len(table) + stored
            self._write(member, _chained(table, data))

    def _write(self, member: tarfile.TarInfo, chunks: Iterable[bytes]) -> None:
        self._file.write(header(member))
        for chunk in chunks:
            self._file.write(chunk)
        self._file.write(bytes(-member.size % tarfile.BLOCKSIZE))


def header(member: tarfile.TarInfo) -> bytes:
    if "GNU.sparse.name" not in member.pax_headers or member.size < _MIN_SIZE_NEEDING_PAX:
        return member.tobuf(tarfile.PAX_FORMAT, "utf-8", "surrogateescape")
    # Write the stored size in the last header block as a binary number, not in a pax "size" record.
    # Python would confuse that record with the sparse file's real size, and misread the rest of
    # the archive.
    (unsized := copy.copy(member)).size = 0
    blocks = unsized.tobuf(tarfile.PAX_FORMAT, "utf-8", "surrogateescape")
    last = bytearray(blocks[-tarfile.BLOCKSIZE :])
    last[_SIZE_FIELD], last[_CHECKSUM_FIELD] = b"\x80" + member.size.to_bytes(11), b" " * 8
    last[_CHECKSUM_FIELD] = b"%06o\0 " % sum(last)
    return blocks[: -tarfile.BLOCKSIZE] + last


def _copy_without_holes(chunks: Iterable[bytes], data: IO[bytes]) -> list[list[int]]:
    """Copy the chunks to `data`, skipping holes. Returns each copied region's offset and length."""
    regions: list[list[int]] = []
    offset = 0
    for chunk in chunks:
        for start in range(0, len(chunk), _HOLE_BYTES):
            piece = chunk[start : start + _HOLE_BYTES]
            if piece != _ZEROS:
                if not regions or sum(regions[-1]) != offset:
                    regions.append([offset, 0])
                regions[-1][1] += data.write(piece)
            offset += len(piece)
    return regions


def _chained(table: bytes, data: IO[bytes]) -> Iterator[bytes]:
    yield table
    while chunk := data.read(1 << 20):
        yield chunk


def _padded(data: bytes) -> bytes:
    return data + bytes(-len(data) % tarfile.BLOCKSIZE)
