"""What earlier runs have done with a rescue, kept in its folder, so that any run can be resumed."""

import json
import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from filelock import FileLock, Timeout

from lab.core.errors import InputError, display_path
from lab.core.files import open_atomically
from lab.rescue.manifest import Archive
from lab.restore.target import Program

FOLDER = "restored"
_FORMAT = 1


@dataclass
class Progress:
    """How far the restore of one archive into one successor has come."""

    is_configured: bool = False
    # The paths that a run has set out to write, with a fingerprint of what the new host had there.
    begun: dict[str, str] = field(default_factory=dict)
    # Those that were written whole, and are still to be verified with their programs running.
    written: set[str] = field(default_factory=set)
    # The paths and databases that were verified. They now belong to the new host.
    finished: set[str] = field(default_factory=set)
    # The databases that may be half written. No program is started on them.
    torn: set[str] = field(default_factory=set)
    to_start: list[Program] = field(default_factory=list)
    # The successor's `volumes`, by which other archives and later successors know these paths.
    volumes: dict[str, str | None] = field(default_factory=dict)
    # The archive's file name, because the archives of two replicas may have the same checksum.
    file: str = ""

    def adopt(self, restored_elsewhere: Collection[str]) -> None:
        """Count these paths as finished, unless this restore has begun to write them since."""
        self.finished |= {*restored_elsewhere} - self.torn - self.begun.keys()


class Journal:
    def __init__(self, rescue_folder: Path) -> None:
        self.folder = rescue_folder / FOLDER
        self._file = self.folder / "journal.json"
        self._entries: dict[tuple[str, str], Progress] = {}

    @contextmanager
    def locked(self) -> Iterator[None]:
        try:
            self.folder.mkdir(mode=0o700, exist_ok=True)
            lock = FileLock(self.folder / "lock").acquire(blocking=False)
        except Timeout:
            raise InputError("another restore from this folder is running. Wait for it.") from None
        except OSError as error:
            raise InputError(
                f"cannot write to {display_path(self.folder)}: {error.strerror}. A restore keeps "
                "its progress and what it overwrites there. Move the rescue to a disk with room."
            ) from None
        with lock:
            for leftover in self.folder.glob("*.partial"):
                leftover.unlink()
            yield

    def load(self) -> None:
        if not self._file.exists():
            return
        try:
            stored = json.loads(self._file.read_bytes())
            if stored["format"] != _FORMAT:
                raise InputError(f"{display_path(self._file)} is from a newer release of the lab.")
            for entry in stored["restores"]:
                self._entries[entry["archive"], entry["successor"]] = Progress(
                    entry["is_configured"],
                    dict(entry["begun"]),
                    set(entry["written"]),
                    set(entry["finished"]),
                    set(entry["torn"]),
                    [Program(**program) for program in entry["to_start"]],
                    dict(entry["volumes"]),
                    entry["file"],
                )
        except (ValueError, KeyError, TypeError):
            raise InputError(
                f"{display_path(self._file)} is damaged. Remove it to restore from the beginning, "
                "which also replaces what was written since the last restore."
            ) from None

    def progress(self, archive: Archive, successor: str) -> Progress:
        return self._entries.setdefault((archive.sha256, successor), Progress(file=archive.file))

    def is_later_host(self, archive: Archive, successor: str) -> bool:
        """Whether the archive was restored into another host, and has not touched this one."""
        own = self._entries.get((archive.sha256, successor))
        if own and (own.is_configured or own.begun or own.torn or own.finished):
            return False
        return any(other.finished for other in self.entries if other.file == archive.file)

    @property
    def entries(self) -> Collection[Progress]:
        return self._entries.values()

    def must_stay_stopped(self, program: Program) -> bool:
        torn = (progress for progress in self.entries if progress.torn)
        return any(other.id == program.id for progress in torn for other in progress.to_start)

    def save(self) -> None:
        entries = [
            {"archive": archive, "successor": successor, **vars(progress)}
            for (archive, successor), progress in self._entries.items()
        ]
        text = json.dumps(
            {"format": _FORMAT, "restores": entries},
            default=lambda value: list(value) if isinstance(value, set) else vars(value),
        )
        with open_durably(self._file) as stream:
            stream.write(text.encode())


@contextmanager
def open_durably(file: Path) -> Iterator[IO[bytes]]:
    with open_atomically(file, mode=0o600) as stream:
        yield stream
        stream.flush()
        os.fsync(stream.fileno())
    folder = os.open(file.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
