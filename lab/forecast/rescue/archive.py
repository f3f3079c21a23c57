"""Writes a tar archive as a stream, without storing the holes of sparse files."""

import copy
import hashlib
import tarfile
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

# Smaller files are not searched for holes.
_SMALLEST_SPARSE_FILE = 1 << 20
_HOLE_BYTES = 1 << 16
_ZEROS = bytes(_HOLE_BYTES)
_MIN_SIZE_NEEDING_PAX = 8 << 30
_SIZE_FIELD, _CHECKSUM_FIELD = slice(124, 136), slice(148, 156)


class ArchiveWriter:
    """Python's tarfile is not used: it keeps all members in memory and cannot write holes."""

    def __init__(self, stream: IO[bytes], scratch_folder: Path) -> None:
        self._stream = stream
        self._scratch_folder = scratch_folder

    def add(self, member: tarfile.TarInfo, chunks: Iterable[bytes]) -> str:
        """Returns the SHA-256 of the member's content."""
        digest = hashlib.sha256()

        def hashed() -> Iterator[bytes]:
            for chunk in chunks:
                digest.update(chunk)
                yield chunk

        if member.isreg() and member.size >= _SMALLEST_SPARSE_FILE:
            self._add_large(member, hashed())
        else:
            self._write(member, hashed())
        return digest.hexdigest()

    def finish(self) -> None:
        self._stream.write(bytes(2 * tarfile.BLOCKSIZE))

    def _add_large(self, member: tarfile.TarInfo, chunks: Iterable[bytes]) -> None:
        """The sparse map must come before the data, so the data is buffered in a temporary file."""
        with tempfile.TemporaryFile(dir=self._scratch_folder) as data:
            regions = _copy_without_holes(chunks, data)
            stored = data.tell()
            data.seek(0)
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
        self._stream.write(header(member))
        for chunk in chunks:
            self._stream.write(chunk)
        self._stream.write(bytes(-member.size % tarfile.BLOCKSIZE))


def header(member: tarfile.TarInfo) -> bytes:
    if "GNU.sparse.name" not in member.pax_headers or member.size < _MIN_SIZE_NEEDING_PAX:
        return member.tobuf(tarfile.PAX_FORMAT, "utf-8", "surrogateescape")
    # Python would confuse a pax "size" record with the sparse file's real size, and misread the
    # rest of the archive. So write the stored size in the last header block, as a binary number.
    (unsized := copy.copy(member)).size = 0
    blocks = unsized.tobuf(tarfile.PAX_FORMAT, "utf-8", "surrogateescape")
    last = bytearray(blocks[-tarfile.BLOCKSIZE :])
    last[_SIZE_FIELD], last[_CHECKSUM_FIELD] = b"\x80" + member.size.to_bytes(11), b" " * 8
    last[_CHECKSUM_FIELD] = b"%06o\0 " % sum(last)
    return blocks[: -tarfile.BLOCKSIZE] + last


def _copy_without_holes(chunks: Iterable[bytes], data: IO[bytes]) -> list[list[int]]:
    """Returns the offset and the length of each region that holds data."""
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
