"""One archive's paths, and what is still to be done with each. This reads and writes no host."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field

from lab.core.errors import InputError
from lab.core.filesystem import ancestors, is_within
from lab.rescue.databases import POSTGRESQL, SQLITE, sqlite_files
from lab.rescue.index import SavedPath
from lab.rescue.manifest import Archive, Database
from lab.restore.choice import is_chosen, matches, with_literal_paths
from lab.restore.comparison import difference, fingerprint, missing_attributes
from lab.restore.context import RestoreOptions
from lab.restore.journal import Progress
from lab.restore.target import Found
from lab.results.restore import NOT_CHOSEN, Outcome

_WITNESSES, _MAX_WITNESS_BYTES = 3, 1 << 16


@dataclass(slots=True)
class Item:
    saved: SavedPath
    outcome: Outcome = "to-restore"
    reason: str = ""
    # Whether the new host has something else at this path.
    replaces: bool = False
    diff: str | None = None


@dataclass
class SavedDatabase:
    record: Database
    items: list[Item] = field(default_factory=list)
    outcome: Outcome = "to-restore"
    reason: str = ""
    replaces: bool = False

    def settle(self, outcome: Outcome, reason: str = "") -> None:
        self.outcome, self.reason = outcome, reason
        for item in self.items:
            item.outcome = outcome

    def leave_as_it_is(self, found: Mapping[str, Found]) -> None:
        if self.is_replaced_in(found):
            why = "an earlier run restored it, and it is gone or new. --overwrite puts it back"
            self.settle("changed-since", why)
        else:
            self.settle("back", "an earlier run restored it, so it is left as it is now")

    def found_in(self, found: Iterable[str]) -> list[str]:
        return [path for path in found if any(is_within(path, root) for root in self.record.roots)]

    def strays(self, found: Mapping[str, Found]) -> list[str]:
        """The paths of another generation of the database."""
        own = {item.saved.path for item in self.items}
        return [p for p in self.found_in(found) if p not in own and not p.endswith("/lost+found")]

    def difference(self, found: Mapping[str, Found]) -> str | None:
        for item in self.items:
            if differs := difference(item.saved, found.get(item.saved.path)):
                return f"{item.saved.path}: {differs}"
        return next((f"{path} is not from the saved database" for path in self.strays(found)), None)

    @property
    def witnesses(self) -> list[SavedPath]:
        """A few files that show whether a running program still has this database."""
        files = [item.saved for item in self.items if item.saved.type == "file"]
        main = [saved for saved in files if saved.path == self.record.path]
        small = (saved for saved in files if saved.size < _MAX_WITNESS_BYTES)
        return main or sorted(small, key=lambda saved: saved.mtime)[:_WITNESSES]

    def is_replaced_in(self, found: Mapping[str, Found]) -> bool:
        """Whether the start-up has made a new database. Ordinary writes must not count."""

        def remains(saved: SavedPath) -> bool:
            if not (now := found.get(saved.path)):
                return False
            is_main = saved.path == self.record.path
            return now.size * 2 > saved.size if is_main else now.mtime == saved.mtime

        is_lasting = self.record.kind in (SQLITE, POSTGRESQL)
        witnesses = [saved for saved in self.witnesses if is_lasting and saved.size]
        return bool(witnesses) and not any(map(remains, witnesses))


class SavedHost:
    def __init__(self, archive: Archive, rows: Iterable[SavedPath], options: RestoreOptions):
        self.databases = [SavedDatabase(record) for record in archive.databases]
        self.items: dict[str, Item] = {}
        of_database = defaultdict(list)
        reasons: dict[str, str] = {}
        for saved in rows:
            if posixpath.normpath("/" + saved.path.lstrip("/")) != saved.path:
                raise InputError(f"{archive.file} is damaged: it has the path {saved.path!r}.")
            saved.reason = reasons.setdefault(saved.reason, saved.reason)
            self.items[saved.path] = item = Item(saved)
            if saved.action == "leave-out":
                item.outcome, item.reason = "left-out", saved.reason
            elif saved.database:
                of_database[saved.database].append(item)
        self._options = with_literal_paths(options, self.items.keys())
        for database in self.databases:
            database.items = of_database[database.record.path]
            self._choose_database(database, archive)
        in_databases = {item.saved.path for d in self.databases for item in d.items}
        # The paths outside databases that are to be as they were saved.
        self.files = [
            item
            for path, item in self.items.items()
            if item.outcome == "to-restore" and path not in in_databases
        ]
        self._parents: set[str] = set()
        if options.paths or options.excluded:
            self._choose_files()

    def _choose_database(self, database: SavedDatabase, archive: Archive) -> None:
        record = database.record
        if not is_chosen([record.path, *(i.saved.path for i in database.items)], self._options):
            database.settle("left-out", NOT_CHOSEN)
        elif record.problem or not database.items:
            database.settle("not-back", record.problem or "none of its files were saved")
        elif record.action == "leave-out":
            database.settle("left-out", database.items[0].saved.reason)
        elif odd := {*record.roots} - self.items.keys() - {*sqlite_files(record.path)}:
            # A restore empties the roots, and no checksum covers the manifest.
            raise InputError(
                f"rescue.json is damaged: {min(odd)} is listed as part of the database "
                f"{record.path}, and {archive.file} does not have it."
            )

    def _choose_files(self) -> None:
        chosen = {i.saved.path for i in self.files if is_chosen([i.saved.path], self._options)}
        needed = (*chosen, *(d.record.path for d in self.pending_databases))
        self._parents = {folder for path in needed for folder in ancestors(path)} - chosen
        others = {item.saved.path for item in self.files} - chosen - self._parents
        self.leave_out(others)

    def excluded_paths(self) -> set[str]:
        return {p for pattern in self._options.excluded for p in self.items if matches(pattern, p)}

    def leave_out(self, paths: Set[str]) -> None:
        """A database is left out whole if any of its files is among the paths."""
        for database in self.pending_databases:
            if any(item.saved.path in paths for item in database.items):
                database.settle("left-out", NOT_CHOSEN)
        for item in self.files:
            if item.saved.path in paths:
                item.outcome, item.reason = "left-out", NOT_CHOSEN
        self.files = [item for item in self.files if item.outcome == "to-restore"]

    @property
    def pending_files(self) -> list[Item]:
        return [item for item in self.files if item.outcome == "to-restore"]

    @property
    def pending_databases(self) -> list[SavedDatabase]:
        return [database for database in self.databases if database.outcome == "to-restore"]

    @property
    def pending(self) -> Iterator[Item]:
        return (item for item in self.items.values() if item.outcome == "to-restore")

    def finished_databases(self, progress: Progress) -> list[SavedDatabase]:
        paths = () if self._options.overwrites else progress.finished
        return [database for database in self.pending_databases if database.record.path in paths]

    def decide_databases(self, found: Mapping[str, Found], progress: Progress) -> None:
        for database in self.pending_databases:
            record = database.record
            database.replaces = record.path in found
            is_forced = self._options.overwrites or record.path in progress.torn
            if record.action != "put-back" and database.replaces and not is_forced:
                database.settle("kept-both", database.items[0].saved.reason)

    def decide(self, items: list[Item], found: Mapping[str, Found], progress: Progress) -> None:
        for item in items:
            now = found.get(item.saved.path)
            item.outcome, item.reason = self._decision(item.saved, now, progress)
            item.replaces = now is not None and item.outcome == "to-restore"
        # What was seen through a link goes away when a folder takes the link's place.
        new_folders = {
            item.saved.path
            for item in items
            if item.replaces and item.saved.type == "directory" != found[item.saved.path].type
        }
        # A hard link can only be made together with the file's first name.
        linked = {item.saved.same_file_as for item in items if item.outcome == "to-restore"}
        for item in items:
            path = item.saved.path
            is_moved = new_folders and not new_folders.isdisjoint(ancestors(path))
            if item.outcome == "back" and (path in linked or is_moved):
                item.outcome, item.replaces = "to-restore", True

    def _decision(
        self, saved: SavedPath, now: Found | None, progress: Progress
    ) -> tuple[Outcome, str]:
        path, overwrites = saved.path, self._options.overwrites
        differs = difference(saved, now)
        if path in progress.finished and not overwrites:
            return ("changed-since", differs) if differs else ("back", "")
        if path in progress.written and not overwrites:
            return verdict(saved, now, progress)
        if now and not differs and not missing_attributes(saved, now):
            return "back", ""
        if now and path in self._parents:
            return "left-out", NOT_CHOSEN
        # What an interrupted run has written is not the new host's own version.
        if not now or overwrites or not differs or path in progress.begun:
            return "to-restore", saved.reason
        if saved.action == "keep-both":
            return "kept-both", f"{saved.reason}; {differs}"
        return ("to-restore" if saved.action == "put-back" else "left-out"), saved.reason


def verdict(saved: SavedPath, now: Found | None, progress: Progress) -> tuple[Outcome, str]:
    """Judge a path that was written, now that its programs run again and may write to it."""
    if not (differs := difference(saved, now)):
        return "back", ""
    if not now:
        return "not-back", "it is missing after the restore. The host's start-up may remove it"
    if fingerprint(now) == progress.begun.get(saved.path):
        return "not-back", f"the new host has written its own version again: {differs}"
    is_written_to = now.type == "file" and now.sha256 != saved.sha256 and now.mtime != saved.mtime
    return "changed-since" if is_written_to and now.size else "not-back", differs
