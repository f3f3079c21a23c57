"""The steps that restore one archive into its successor. restoring.py has their order."""

import glob
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from lab.core.errors import Stopped, ToolError, as_lab_error
from lab.core.filesystem import ancestors
from lab.forecast.files.diffs import MAX_BYTES, MAX_FILES
from lab.rescue.manifest import Archive
from lab.restore.archives import uploads, write_archive
from lab.restore.comparison import difference, fingerprint, missing_attributes, text_diff
from lab.restore.context import RestoreContext
from lab.restore.journal import Journal, Progress, open_durably
from lab.restore.saved_host import Item, SavedDatabase, SavedHost, verdict
from lab.restore.target import Found, Program, Target

# Up to this size, all files are verified twice: before their programs start, and after.
_SMALL_BYTES, _SMALL_COUNT = 32 << 20, 2000


@dataclass
class HostRestore:
    context: RestoreContext
    journal: Journal
    archive: Archive
    saved: SavedHost
    successor: Target | None = None
    progress: Progress = field(default_factory=Progress)
    problem: str | None = None
    playbook_hosts: list[str] = field(default_factory=list)
    changed_tasks: list[str] | None = None
    programs: list[Program] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # For each path, the extended attributes that are not back, and whether that is certain.
    lost_attributes: dict[str, tuple[list[str], bool]] = field(default_factory=dict)
    _restored_databases: list[SavedDatabase] = field(default_factory=list)
    # It is raised only after verifying, so that the report can still say which paths are back.
    _restart_error: ToolError | None = None

    @property
    def target(self) -> Target:
        assert self.successor
        return self.successor

    @property
    def copies(self) -> list[Path]:
        return sorted(self.journal.folder.glob(f"{glob.escape(self._copy_prefix)}*.tar"))

    @property
    def _copy_prefix(self) -> str:
        return f"{self.archive.file.removesuffix('.tar')}.replaced-"

    @contextmanager
    def noting_failure(self) -> Iterator[None]:
        """A failure ends the restore of this host alone."""
        try:
            yield
        except (ToolError, OSError) as error:
            self.context.tools.stop.check()
            message = self.context.tools.secrets.hide_in_message(str(as_lab_error(error)))
            self.problem = self.problem or message

    def adopt_progress_of_script(self) -> None:
        self.progress.adopt(self.target.already_restored)

    def survey(self) -> None:
        """Find out what there is to do, and which programs that concerns."""
        saved = self.saved
        finished = saved.finished_databases(self.progress)
        others = [database.record.path for database in saved.pending_databases]
        others += (witness.path for database in finished for witness in database.witnesses)
        found = self._describe("Reading", saved.files, also=others)
        for database in finished:
            database.leave_as_it_is(found)
        saved.decide(saved.files, found, self.progress)
        saved.decide_databases(found, self.progress)
        paths = [item.saved.path for item in saved.pending]
        records = [database.record for database in saved.pending_databases]
        using = self.target.programs(paths, records) if paths else ()
        self.programs = list(dict.fromkeys([*self.progress.to_start, *using]))

    def write_sparse_files(self) -> None:
        """Only a program on the host can make holes, so new sparse files go before the stop."""
        new = {i.saved.path: i for i in self.saved.pending_files if not i.replaces and i.saved.size}
        file = self.context.rescue.folder / self.archive.file
        if sum(item.saved.size for item in self.saved.items.values()) <= file.stat().st_size:
            return
        every = uploads(self.context.rescue, self.archive, self.saved, new, lambda size: None)
        linked = {item.saved.same_file_as for item in new.values()}
        if sparse := {one.saved.path for one in every if one.has_large_holes} - linked:
            self._write([new[path] for path in sparse], [])

    def stop_programs(self) -> None:
        if not (self.programs and any(self.saved.pending)):
            return
        self.progress.to_start = list(self.programs)
        self.journal.save()
        for program in self.programs:
            if program.handling != "restart":
                self.target.stop(program)

    def write(self) -> None:
        files = [i for i in self.saved.pending_files if i.saved.path not in self.progress.written]
        self._write(files, self.saved.pending_databases)

    def _write(self, files: list[Item], databases: list[SavedDatabase]) -> None:
        if not (files or databases):
            return
        progress = self.progress
        # Read them again, because their programs wrote until they stopped.
        found = self._describe("Reading", files, databases)
        self.saved.decide(files, found, progress)
        files = [item for item in files if item.outcome == "to-restore"]
        in_the_way = [
            item.saved.path
            for item in files
            if item.replaces and found[item.saved.path].type == "directory" != item.saved.type
        ]
        doomed = [item.saved.path for item in files if item.replaces]
        doomed += [path for database in databases for path in database.found_in(found)]
        if in_the_way:
            doomed += [one.path for one in self.target.describe((), in_the_way, lambda size: None)]
        self._keep_copy(set(doomed))

        for item in files:
            progress.begun.setdefault(item.saved.path, fingerprint(found.get(item.saved.path)))
            progress.finished.discard(item.saved.path)
        progress.finished -= {database.record.path for database in databases}
        progress.torn |= {database.record.path for database in databases}
        self.journal.save()

        if strays := [*in_the_way, *(p for d in databases for p in _to_remove(d, found))]:
            self.target.remove(strays)
        self._put([*files, *(item for database in databases for item in database.items)])
        self._verify_while_stopped([i for i in files if i.outcome == "to-restore"], databases)

    def _keep_copy(self, paths: Collection[str]) -> None:
        """Each run has its own file, so no later state of the host replaces an earlier one."""
        if not paths:
            return
        number = len(self.copies) + 1
        while (file := self.journal.folder / f"{self._copy_prefix}{number:03}.tar").exists():
            number += 1
        subject = f"Copying what will be replaced on {self._name}"
        with open_durably(file) as stream, self.context.tools.meter(subject) as meter:
            write_archive(stream, self.target.read(paths, meter))

    def _put(self, items: list[Item]) -> None:
        paths, size = {item.saved.path for item in items}, sum(item.saved.size for item in items)
        with self.context.tools.meter(f"Restoring {self._name}", size) as meter:
            chosen = uploads(self.context.rescue, self.archive, self.saved, paths, meter)
            for path, reason in self.target.put(chosen).items():
                self.saved.items[path].outcome, self.saved.items[path].reason = "not-back", reason

    def _verify_while_stopped(self, files: list[Item], databases: list[SavedDatabase]) -> None:
        """A database can only be compared now, because its program changes it as it starts."""
        is_small = len(files) < _SMALL_COUNT and sum(i.saved.size for i in files) < _SMALL_BYTES
        checked = [item for item in files if item.replaces or (is_small and self.programs)]
        found = self._describe("Verifying", checked, databases)
        every = (*checked, *(item for database in databases for item in database.items))
        written = (item for item in every if item.outcome == "to-restore" and item.saved.sha256)
        # On fuse-overlayfs, a file that was renamed over one of the image uncovers that one when
        # it is replaced, and the two are then mixed. A second write replaces the mixture.
        if wrong := [i for i in written if difference(i.saved, found.get(i.saved.path))]:
            self._put(wrong)
            found |= self._describe("Verifying", wrong)
        for item in checked:
            if differs := difference(item.saved, found.get(item.saved.path)):
                item.outcome, item.reason = "not-back", f"it was written, but {differs}"
        self.progress.written |= {i.saved.path for i in files if i.outcome == "to-restore"}
        whole = []
        for database in databases:
            refused = (item.reason for item in database.items if item.outcome == "not-back")
            if differs := next(refused, None) or database.difference(found):
                database.settle("not-back", differs)
            else:
                whole.append(database)
                self._note_attributes(database.items, found)
        paths = {database.record.path for database in whole}
        self.progress.torn -= paths
        self.progress.finished |= paths
        try:
            self.journal.save()
        except OSError:
            # The next run would restore them again, over whatever their programs wrote meanwhile.
            self.progress.torn |= paths
            self.progress.finished -= paths
            raise
        self._restored_databases += whole
        for database in whole:
            database.settle("back", "all its files were verified before its program started")

    def start_programs(self) -> None:
        """This also follows a failure or a signal, so it tries each program."""
        for program in reversed(self.progress.to_start[:]):
            if self.journal.must_stay_stopped(program):
                continue
            try:
                with self.noting_failure():
                    if program.handling == "restart":
                        self.target.stop(program)
                    if ended := self.target.start(program):
                        self._restart_error = self._restart_error or _ended_error(program, ended)
                    self.progress.to_start.remove(program)
                    self.journal.save()
            except Stopped:
                continue

    def verify(self) -> None:
        progress = self.progress
        written = [item for item in self.saved.files if item.saved.path in progress.written]
        if self.programs:
            # A restart can also undo what was equal to the saved version already.
            settled = progress.finished | progress.written
            written += [
                i for i in self.saved.files if i.outcome == "back" and i.saved.path not in settled
            ]
        databases = self._restored_databases if self.programs else []
        witnesses = [saved.path for database in databases for saved in database.witnesses]
        found = self._describe("Verifying", written, also=witnesses)
        for item in written:
            path = item.saved.path
            item.outcome, item.reason = verdict(item.saved, found.get(path), progress)
            progress.written.discard(path)
        for database in databases:
            if database.is_replaced_in(found):
                database.settle("not-back", "it was put back, but the host's start-up replaced it")
                progress.finished.discard(database.record.path)
        self._note_attributes(written, found)
        for item in self.saved.files:
            if item.outcome in ("back", "changed-since"):
                progress.finished.add(item.saved.path)
                progress.begun.pop(item.saved.path, None)
        self.journal.save()
        if self._restart_error:
            raise self._restart_error

    def add_diffs(self) -> None:
        small = [
            item.saved.path
            for item in self.saved.files
            if item.outcome == "kept-both" and item.saved.sha256 and item.saved.size <= MAX_BYTES
        ][:MAX_FILES]
        if not small:
            return
        new = {
            member.name: b"".join(chunks)
            for member, chunks in self.target.read(small, lambda size: None)
            if member.isreg() and member.size <= MAX_BYTES
        }
        for one in uploads(self.context.rescue, self.archive, self.saved, new, lambda size: None):
            if one.content:
                diff = text_diff(one.content.read(), new[one.saved.path])
                self.saved.items[one.saved.path].diff = diff

    def _note_attributes(self, items: list[Item], found: Mapping[str, Found]) -> None:
        for item in items:
            now = found.get(item.saved.path)
            if now and (names := missing_attributes(item.saved, now)):
                self.lost_attributes[item.saved.path] = (names, now.has_all_attributes)

    def _describe(
        self,
        verb: str,
        items: list[Item],
        databases: Collection[SavedDatabase] = (),
        also: Collection[str] = (),
    ) -> dict[str, Found]:
        paths = {*also, *(item.saved.path for item in items)}
        trees = [root for database in databases for root in database.record.roots]
        if not (paths or trees):
            return {}
        size = sum(item.saved.size for item in (*items, *(i for d in databases for i in d.items)))
        with self.context.tools.meter(f"{verb} {self._name}", size) as meter:
            return {found.path: found for found in self.target.describe(paths, trees, meter)}

    @property
    def _name(self) -> str:
        return self.context.tools.secrets.hide(self.target.name)


def _ended_error(program: Program, ended: Collection[str]) -> ToolError:
    return ToolError(
        f"the database needed a restart of {program.name}, and what the playbook had started in it "
        f"is no longer running: {', '.join(sorted(ended))}. Start that again yourself, "
        "because a second run of the playbook may not fire its handlers."
    )


def _to_remove(database: SavedDatabase, found: Mapping[str, Found]) -> set[str]:
    """The outermost paths inside the database that hold strays. The rest is written again."""
    roots = database.record.roots

    def outermost(path: str) -> str:
        chain = ["/", *ancestors(path), path]
        depth = max(number for number, folder in enumerate(chain) if folder in roots)
        return chain[min(depth + 1, len(chain) - 1)]

    return set(map(outermost, database.strays(found)))
