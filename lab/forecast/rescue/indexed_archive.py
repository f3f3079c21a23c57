"""Writes one host's archive together with its index."""

import hashlib
import os
import tarfile
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import IO

from lab.forecast.rescue.archive import ArchiveWriter
from lab.forecast.rescue.hashed_file import HashedFile
from lab.rescue.archives import RENAMED
from lab.rescue.index import Decision, SavedPath
from lab.rescue.manifest import HostKind

# The writer derives these from the member's fields.
_DERIVED_HEADERS = ("path", "linkpath", "size")


class IndexedArchive:
    def __init__(self, kind: HostKind, scratch: Path) -> None:
        self.count = 0
        self.scratch = scratch
        self.file, self.index = scratch / "archive", scratch / "index"
        self._kind = kind
        self._linked: set[str] = set()
        with ExitStack() as stack:
            self._rows = stack.enter_context(tempfile.TemporaryFile(dir=scratch))
            stream = stack.enter_context(_create(self.file))
            self._output = stack.enter_context(closing(HashedFile(stream)))
            self._open = stack.pop_all()
        self._writer = ArchiveWriter(self._output, scratch)

    def add(
        self,
        member: tarfile.TarInfo,
        chunks: Iterable[bytes],
        decision: Decision,
        database: str = "",
        amend: Callable[[SavedPath], None] | None = None,
    ) -> SavedPath:
        """`member` is named by its absolute path, and is changed."""
        path = member.name
        member.pax_headers = {
            key: value for key, value in member.pax_headers.items() if key not in _DERIVED_HEADERS
        }
        if self._kind != "machine":
            member.uname = member.gname = ""
        member.name = self.name_of(path)
        if member.islnk():
            self._linked.add(member.linkname)
            member.linkname = self.name_of(member.linkname)
        saved = SavedPath.of(path, member, self._writer.add(member, chunks), decision)
        saved.database = database
        if amend:
            amend(saved)
        self._rows.write(saved.as_line())
        self.count += 1
        return saved

    def name_of(self, path: str) -> str:
        return (RENAMED.get(path, path) if self._kind == "container" else path).lstrip("/") or "."

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Take back what the block has added, if it raises an error."""
        mark, rows, count = self._output.mark(), self._rows.tell(), self.count
        try:
            yield
        except Exception:
            self._output.rewind(mark)
            self._rows.truncate(self._rows.seek(rows))
            self.count = count
            raise

    def finish(self) -> tuple[str, str]:
        """Sync both files to disk. Returns the SHA-256 of the archive and of the index."""
        digest = hashlib.sha256()
        with _create(self.index) as stream:
            for line in self._lines():
                digest.update(line)
                stream.write(line)
            stream.flush()
            os.fsync(stream.fileno())
        return self._writer.finish(), digest.hexdigest()

    def paths(self) -> Iterator[SavedPath]:
        return map(SavedPath.parse, self._lines())

    def close(self) -> None:
        # On a full disk, closing fails to write what is buffered, which nobody needs any more.
        with suppress(OSError):
            self._open.close()
        for file in (self.file, self.index):
            file.unlink(missing_ok=True)

    def _lines(self) -> Iterator[bytes]:
        """The index, in which each hard link has been given its file's size and hash."""
        self._rows.seek(0)
        if not self._linked:
            yield from self._rows
            return
        files: dict[str, SavedPath] = {}
        for saved in map(SavedPath.parse, self._rows):
            if first := files.get(saved.same_file_as):
                saved.size, saved.sha256 = first.size, first.sha256
                saved.attributes = first.attributes
            elif saved.path in self._linked:
                files[saved.path] = saved
            yield saved.as_line()


def _create(file: Path) -> IO[bytes]:
    return os.fdopen(os.open(file, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o600), "w+b")
