"""Writes a file and hashes it in a second thread, while the caller reads the next bytes."""

import hashlib
import os
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import IO, Any, NamedTuple

_BATCH_BYTES, _MAX_WAITING_BATCHES = 1 << 20, 8
_BYTES_BETWEEN_WRITEBACKS = 32 << 20


class Mark(NamedTuple):
    offset: int
    digest: Future[Any]


class HashedFile:
    def __init__(self, stream: IO[bytes]) -> None:
        """`stream` must be empty, and open for reading too."""
        self.size = 0
        self._stream = stream
        self._digest = hashlib.sha256()
        self._batch: list[bytes] = []
        self._submitted = self._written_back = 0
        self._thread = ThreadPoolExecutor(1)
        self._waiting: deque[Future[None]] = deque()

    def write(self, data: bytes) -> None:
        self._batch.append(data)
        self.size += len(data)
        if self.size - self._submitted >= _BATCH_BYTES:
            self._submit()

    def mark(self) -> Mark:
        self._submit()
        return Mark(self.size, self._thread.submit(lambda: self._digest.copy()))

    def rewind(self, mark: Mark) -> None:
        """Forget what was written since the mark."""
        self._wait()
        self._stream.truncate(self._stream.seek(mark.offset))
        self._digest = mark.digest.result().copy()
        self.size = self._submitted = self._written_back = mark.offset

    def read_from(self, offset: int) -> Iterator[bytes]:
        self._wait()
        while chunk := os.pread(self._stream.fileno(), _BATCH_BYTES, offset):
            offset += len(chunk)
            yield chunk

    def finish(self) -> str:
        """Sync the file to disk, and return its SHA-256."""
        self._wait()
        os.fsync(self._stream.fileno())
        return self._digest.hexdigest()

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)

    def _submit(self) -> None:
        batch, self._batch, self._submitted = self._batch, [], self.size
        self._waiting.append(self._thread.submit(self._write, batch))
        if len(self._waiting) > _MAX_WAITING_BATCHES:
            self._waiting.popleft().result()

    def _wait(self) -> None:
        self._submit()
        while self._waiting:
            self._waiting.popleft().result()
        self._stream.flush()

    def _write(self, batch: list[bytes]) -> None:
        # Each call waits for the interpreter's lock, so a few large calls are far quicker.
        data = b"".join(batch)
        self._digest.update(data)
        self._stream.write(data)
        unsynced = self._stream.tell() - self._written_back
        if unsynced >= _BYTES_BETWEEN_WRITEBACKS and hasattr(os, "posix_fadvise"):
            # This starts the disk on these bytes, so that little is left for the final sync.
            advice = os.POSIX_FADV_DONTNEED
            os.posix_fadvise(self._stream.fileno(), self._written_back, unsynced, advice)
            self._written_back += unsynced
