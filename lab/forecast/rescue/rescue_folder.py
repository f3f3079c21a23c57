"""The folder that a save fills. Its manifest is true at every moment, so a save can be repeated."""

import fcntl
import json
import os
import re
import shutil
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from lab.core.errors import InputError, display_path
from lab.rescue.manifest import MANIFEST, Archive, Manifest, read_manifest

# Every file is written in this folder, and is moved out of it when it is whole and on the disk.
_SCRATCH = "saving.partial"
_ONLY_FOR_MACHINES = {
    *("counts", "lists", "changed", "packages", "account_files", "owners", "mount_points")
}


class RescueFolder:
    def __init__(self, path: Path) -> None:
        """Raises an InputError unless the folder is new, empty or a save that did not finish."""
        self.path, self.scratch = path, path / _SCRATCH
        self._lock: int | None = None
        self.manifest = self._earlier_manifest()
        nearest = next(one for one in (path, *path.absolute().parents) if one.exists())
        if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
            raise InputError(f"cannot write to {display_path(path)}. Give --save another folder.")

    def open(self) -> None:
        if self._lock is None:
            self.path.mkdir(parents=True, exist_ok=True)
            lock = os.open(self.path, os.O_RDONLY)
            try:
                # Some network file systems cannot lock a folder.
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                os.close(lock)
                raise self._in_use("Another save is writing to it.") from None
            except OSError:
                pass
            try:
                # The forecast took a while, and another save may have come and gone.
                if self._earlier_manifest() != self.manifest:
                    raise self._in_use("Another save has written to it.")
            except InputError:
                os.close(lock)
                raise
            self._lock = lock
            self.path.chmod(0o700)
            shutil.rmtree(self.scratch, ignore_errors=True)
        self.scratch.mkdir(exist_ok=True)

    def close(self) -> None:
        if self._lock is not None:
            shutil.rmtree(self.scratch, ignore_errors=True)
            os.close(self._lock)
            self._lock = None

    def unused_stem(self, name: str) -> str:
        stem = re.sub(r"[^A-Za-z0-9_.-]", "_", name)[:200]
        # Some file systems ignore case.
        taken = [file.name.lower() for file in self.path.iterdir()]
        return next(
            one
            for one in (f"{stem}.{n}" if n > 1 else stem for n in count(1))
            for starts in [(f"{one}.tar".lower(), f"{one}.incomplete.tar".lower())]
            if not any(file.startswith(starts) for file in taken)
        )

    def stage(self, name: str, content: bytes) -> Path:
        file = self.scratch / name
        with open(file, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        return file

    def move_in(self, files: Mapping[str, Path]) -> None:
        """Give staged files their names. They count as leftovers until an archive lists them."""
        self.update(leftovers=(*self.manifest.leftovers, *files))
        for name, staged in files.items():
            staged.rename(self.path / name)

    def add_program(self, name: str, content: bytes) -> None:
        if not (self.path / name).exists():
            self.stage(name, content).rename(self.path / name)

    def list_archive(self, archive: Archive, replaced: Archive | None, **changes: Any) -> None:
        """In one step, the new archive counts and the one that it replaces does not."""
        archives = [*(a for a in self.manifest.all_archives if a is not replaced), archive]
        own, superseded = _files_of(archive), _files_of(replaced) if replaced else []
        self.update(
            archives=tuple(a for a in archives if a.kind != "machine"),
            machines=tuple(a for a in archives if a.kind == "machine"),
            leftovers=(*(n for n in self.manifest.leftovers if n not in own), *superseded),
            **changes,
        )
        self.remove_leftovers(superseded)

    def remove_leftovers(self, names: list[str]) -> None:
        for name in names:
            (self.path / name).unlink(missing_ok=True)
        if names:
            self.update(leftovers=tuple(n for n in self.manifest.leftovers if n not in names))

    def update(self, **changes: Any) -> None:
        manifest = self.manifest.model_copy(update=changes)
        fields = manifest.model_dump(exclude={"archives": {"__all__": _ONLY_FOR_MACHINES}})
        fields = {k: v for k, v in fields.items() if v or k not in ("machines", "engine")}
        text = json.dumps(fields, indent=2, default=lambda moment: moment.isoformat())
        staged = self.stage(MANIFEST, text.encode())
        # After a power cut, the manifest must not name a file whose new name was not on the disk.
        self._sync()
        staged.replace(self.path / MANIFEST)
        self.manifest = manifest
        self._sync()

    def _sync(self) -> None:
        # Not every file system can sync a folder.
        with suppress(OSError):
            if self._lock is not None:
                os.fsync(self._lock)

    def _earlier_manifest(self) -> Manifest:
        path = self.path
        if path.is_symlink() or (path.exists() and not path.is_dir()):
            raise self._in_use()
        names = {file.name for file in path.iterdir()} if path.exists() else set()
        if not names - {_SCRATCH} and not _has_other_files(self.scratch):
            return Manifest(is_complete=False)
        try:
            manifest = read_manifest(path)
        except InputError:
            raise self._in_use() from None
        if manifest.is_complete and (manifest.all_archives or not manifest.saved_at):
            raise self._in_use("It holds a finished rescue.")
        return manifest

    def _in_use(self, why: str = "") -> InputError:
        sentences = (f"{display_path(self.path)} is in use.", why)
        return InputError(f"{' '.join(filter(None, sentences))} Give --save a new or empty folder.")


def _has_other_files(scratch: Path) -> bool:
    """Before there is a manifest, a save has written nothing but that."""
    if not os.path.lexists(scratch):
        return False
    return not scratch.is_dir() or any(file.name != MANIFEST for file in scratch.iterdir())


def _files_of(archive: Archive) -> list[str]:
    return [archive.file, *filter(None, [archive.index]), *archive.lists.values()]
