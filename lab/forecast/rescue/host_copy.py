"""Copies one host's files at risk into an archive: each database as a unit, the rest one by one."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import chain
from tarfile import TarInfo

from lab.core.filesystem import is_within, resolved
from lab.forecast.examination import FileSource, RescueDetails
from lab.forecast.rescue.databases import postgresql, sqlite
from lab.forecast.rescue.databases.copying import Copier, NotCopied
from lab.forecast.rescue.databases.folders import copy_folder
from lab.rescue import policy
from lab.rescue.archives import RENAMED
from lab.rescue.databases import (
    POSTGRESQL,
    SQLITE,
    SQLITE_HEADER,
    database_folders,
    sqlite_files,
    sqlite_main_file,
)
from lab.rescue.index import Decision, SavedPath
from lab.rescue.manifest import Database, HostKind


@dataclass
class HostCopy:
    kind: HostKind
    source: FileSource
    details: RescueDetails
    copier: Copier
    # The paths that are still to be copied. After `run`, those that have disappeared.
    remaining: set[str]
    changed: list[str] = field(default_factory=list)
    databases: list[Database] = field(default_factory=list)
    # The databases that have no consistent copy, and why.
    not_copied: list[tuple[Database, NotCopied]] = field(default_factory=list)

    def run(self) -> None:
        self._copy_database_folders()
        # A journal at risk brings its database along, whatever the fate of that.
        for main in sorted({*filter(None, map(sqlite_main_file, self.remaining))}):
            if sqlite.is_database(self.copier, main):
                self._copy_sqlite(main)
        found, links_to_found = set[str](), list[TarInfo]()
        wanted = sorted(self.remaining)
        for member, chunks in self.source.archive(wanted, self.copier.meter) if wanted else ():
            start = next(chunks, b"")
            if start.startswith(SQLITE_HEADER):
                found.add(member.name)
            elif member.islnk() and member.linkname in found:
                links_to_found.append(member)
            else:
                self._add(member, chain([start], chunks))
        for main in sorted(found):
            self._copy_sqlite(main)
        saved = {database.path for database in self.databases}
        for member in links_to_found:
            if member.linkname in saved:
                self._add(member, ())

    def _add(self, member: TarInfo, chunks: Iterable[bytes]) -> None:
        path, size = member.name, member.size if member.isreg() else None
        decision, amend = policy.decide(self.kind, path, size, self.details.evidence(path)), None
        is_generated = self.kind == "container" and path in RENAMED
        if is_generated and path == "/etc/hosts":
            chunks = [content := b"".join(chunks)]
            amend = partial(_with_host_lines, self.details.hand_made_hosts(content))
        saved = self.copier.archive.add(member, chunks, decision, amend=amend)
        self.remaining.discard(path)
        if size is not None and not is_generated and self.source.has_changed(path, saved.sha256):
            self.changed.append(path)

    def _copy_database_folders(self) -> None:
        def exists(path: str) -> bool:
            return self.source.entry(path) is not None

        folders = database_folders(self.remaining, exists, with_root=self.kind == "volume")
        for path, kind in folders.items():
            has_unlogged = kind.kind == POSTGRESQL and postgresql.has_unlogged_tables(
                self.remaining
            )
            copy = partial(copy_folder, self.copier, path, kind, self._target_of_link)
            self._copy_database(Database(kind=kind.kind, path=path, roots=(path,)), copy)
            if has_unlogged and postgresql.may_be_running(self.copier, path):
                self.copier.notes.append(
                    f"{path} has unlogged tables, which will come back empty, as after a crash. "
                    "To keep their rows, stop the server and save again."
                )
        for path in sorted(postgresql.tablespaces(self.remaining)):
            if not self.not_copied and self.details.live.places(path):
                why = "it is a tablespace of a data folder that is elsewhere. Stop the server"
                unit = Database(kind=POSTGRESQL, path=path, roots=(path,))
                self._copy_database(unit, partial(_refuse, why))

    def _copy_sqlite(self, path: str) -> None:
        unit = Database(kind=SQLITE, path=path, roots=sqlite_files(path))
        self._copy_database(unit, partial(sqlite.copy_sqlite, self.copier, path))

    def _copy_database(self, unit: Database, copy: Callable[[], Database]) -> None:
        try:
            self.databases.append(unit := copy())
        except NotCopied as error:
            self.not_copied.append((unit, error))
        if unit.kind == SQLITE:
            self.remaining.difference_update(unit.roots)
        else:
            self.remaining -= {p for p in self.remaining for r in unit.roots if is_within(p, r)}

    def _target_of_link(self, path: str) -> str | None:
        # In a volume, an absolute link means a path of whichever container mounts the volume.
        target = resolved(self.source.entry, path)
        if self.kind == "volume" or target == path:
            return None
        member = self.copier.first(target)[0]
        return target if member and member.isdir() else None


def database_decisions(details: RescueDetails) -> Callable[[str], Decision]:
    return cache(lambda path: policy.decide_for_database(details.evidence(path)))


def _refuse(why: str) -> Database:
    raise NotCopied(why)


def _with_host_lines(lines: list[str], saved: SavedPath) -> None:
    saved.lines, saved.advice = lines, policy.host_blocks(lines)
