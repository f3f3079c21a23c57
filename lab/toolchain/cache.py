"""The download cache, which all lab processes share.

Each entry is a folder that is filled once, and verified on every use.
"""

import hashlib
import json
import os
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from lab.core.files import write_atomically
from lab.core.stop import POLL_SECONDS, Stop

_MANIFEST = "manifest.json"


def cache_folder() -> Path:
    chosen = os.environ.get("LAB_CACHE") or platformdirs.user_cache_dir("lifecycle-lab")
    return Path(chosen).expanduser().absolute()


def sha256(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


class Cache:
    def __init__(self, root: Path, stop: Stop) -> None:
        self.root = root
        self._stop = stop

    def find(self, key: str) -> Path | None:
        """The entry's folder, or None if the entry is missing or damaged."""
        folder = self.root / key
        with suppress(OSError, ValueError, KeyError, TypeError):
            files = json.loads((folder / _MANIFEST).read_bytes())["files"]
            # Hashing is slow, so hash only the files whose size or timestamps have changed.
            changed = [entry for entry in files if _stamp(folder / entry["name"]) != entry["stamp"]]
            if files and all(sha256(folder / e["name"]) == e["sha256"] for e in changed):
                if changed:
                    with suppress(OSError):
                        _write_manifest(folder, {e["name"]: e["sha256"] for e in files})
                return folder
        return None

    def get(self, key: str, fill: Callable[[Path], None]) -> Path:
        """The entry's folder. If the entry is missing or damaged, `fill` creates it first."""
        if found := self.find(key):
            return found
        with self._locked(key):
            return self.find(key) or self._fill(self.root / key, fill)

    @contextmanager
    def _locked(self, key: str) -> Iterator[None]:
        lock = FileLock(self.root / "locks" / key.replace("/", "_"))
        while not lock.is_locked:
            self._stop.check()
            with suppress(Timeout):
                lock.acquire(timeout=POLL_SECONDS)
        try:
            yield
        finally:
            lock.release()

    def _fill(self, folder: Path, fill: Callable[[Path], None]) -> Path:
        partial = folder.with_name(folder.name + ".partial")
        for stale in (folder, partial):
            shutil.rmtree(stale, ignore_errors=True)
        partial.mkdir(parents=True)
        try:
            fill(partial)
            _write_manifest(partial, {file.name: sha256(file) for file in partial.iterdir()})
            return partial.rename(folder)
        finally:
            shutil.rmtree(partial, ignore_errors=True)


def _write_manifest(folder: Path, hashes: Mapping[str, str]) -> None:
    files = [
        {"name": name, "sha256": digest, "stamp": _stamp(folder / name)}
        for name, digest in hashes.items()
    ]
    write_atomically(folder / _MANIFEST, json.dumps({"format": 1, "files": files}))


def _stamp(file: Path) -> list[int]:
    status = file.stat()
    return [status.st_size, status.st_mtime_ns, status.st_ctime_ns]
