"""Opens a rescue folder of any release."""

import hashlib
import tarfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import IO

from lab.core.errors import InputError, display_path
from lab.rescue import archives, derived_index
from lab.rescue.index import SavedPath
from lab.rescue.manifest import MANIFEST, Archive, Manifest, read_manifest

_CHUNK_BYTES = 1 << 20


@dataclass(frozen=True)
class Rescue:
    folder: Path
    manifest: Manifest

    @classmethod
    def open(cls, folder: Path) -> "Rescue":
        """For a rescue from before the index, this fills in the time and the databases."""
        manifest = read_manifest(folder)
        if manifest.saved_at:
            return cls(folder, manifest)
        saved_at = datetime.fromtimestamp((folder / MANIFEST).stat().st_mtime, UTC)
        rescue = cls(folder, manifest)

        def described(archive: Archive) -> Archive:
            rescue.check(archive)
            databases = derived_index.databases(folder, archive)
            return archive.model_copy(update={"databases": databases, "saved_at": saved_at})

        failures = [f"{f.name} was only partly saved." for f in folder.glob("*.incomplete.tar")]
        update = {
            "archives": tuple(map(described, manifest.archives)),
            "machines": tuple(map(described, manifest.machines)),
            "saved_at": saved_at,
            "is_complete": not failures,
            "failures": tuple(failures),
        }
        return cls(folder, manifest.model_copy(update=update))

    def check(self, archive: Archive, meter: Callable[[int], None] = lambda size: None) -> None:
        """Raise an InputError unless the archive and its index are as they were saved."""
        self._check(archive.file, archive.sha256, meter)
        self._check(archive.index, archive.index_sha256)

    def paths(self, archive: Archive) -> Iterator[SavedPath]:
        """The index. Its order is the archive's, so a folder may come after the paths in it."""
        if not archive.index:
            yield from derived_index.paths(self.folder, archive)
            return
        self._check(archive.index, archive.index_sha256)
        with (self.folder / archive.index).open("rb") as lines:
            yield from map(SavedPath.parse, lines)

    def contents(
        self, archive: Archive
    ) -> Iterator[tuple[SavedPath, tarfile.TarInfo, IO[bytes] | None]]:
        """Each path with its member and, for a regular file that is no hard link, its content."""
        try:
            found = archives.members(self.folder / archive.file)
            for saved, (member, content) in zip(self.paths(archive), found, strict=True):
                if saved.member != member.name:
                    raise self._changed(archive.file)
                yield saved, member, content
        except (tarfile.TarError, ValueError):
            raise self._changed(archive.file) from None

    def _check(
        self, name: str | None, sha256: str | None, meter: Callable[[int], None] = lambda size: None
    ) -> None:
        if not name:
            return
        digest = hashlib.sha256()
        try:
            with (self.folder / name).open("rb") as stream:
                while chunk := stream.read(_CHUNK_BYTES):
                    digest.update(chunk)
                    meter(len(chunk))
        except OSError as error:
            shown = display_path(self.folder / name)
            raise InputError(f"cannot read {shown}: {error.strerror}.") from None
        if digest.hexdigest() != sha256:
            raise self._changed(name)

    def _changed(self, name: str) -> InputError:
        return InputError(
            f"{display_path(self.folder / name)} has changed since it was saved. "
            "If you changed it, unpack the archive by hand."
        )
