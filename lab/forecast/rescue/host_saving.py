"""Saves one container, volume or machine, and describes the result for the manifest."""

from collections.abc import Callable, Collection, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from lab.core.errors import display_path
from lab.forecast.context import ForecastContext
from lab.forecast.examination import ExaminedResource, FileSource, RescueDetails, RescueTarget
from lab.forecast.rescue.databases.copying import Copier
from lab.forecast.rescue.host_copy import HostCopy, database_decisions
from lab.forecast.rescue.indexed_archive import IndexedArchive
from lab.forecast.rescue.rescue_folder import RescueFolder
from lab.rescue.folder import Rescue
from lab.rescue.manifest import Archive, Unfinished
from lab.results.forecast import AT_RISK, HostForecast, PathFate

_MAX_LISTED_PATHS = 5


class NotSaved(Exception):
    """The message is whole, and has its secrets masked."""


@dataclass
class HostSaving:
    context: ForecastContext
    plan: str
    host: HostForecast
    source: FileSource
    target: RescueTarget
    details: RescueDetails
    warnings: list[str] = field(default_factory=list)

    @classmethod
    def of(
        cls, context: ForecastContext, plan: str, resource: ExaminedResource
    ) -> "HostSaving | None":
        """None if a restore would have nothing to do for this resource."""
        host, source, target = resource.forecast, resource.files, resource.rescue_target
        if not (source and target):
            return None
        # A host that loses no file must still get the playbook.
        needs_playbook = context.options.playbook and target.kind != "volume"
        if not (any(_at_risk(host)) or (needs_playbook and host.action == "replace")):
            return None
        return cls(context, plan, host, source, target, target.details())

    @property
    def name(self) -> str:
        return self.host.name or self.host.address

    @property
    def shown(self) -> str:
        return self.context.secrets.hide(self.name)

    @property
    def record(self) -> Unfinished:
        root = str(self.context.project.root)
        return Unfinished(root=root, address=self.host.address, old=self.details.old)

    def covers(self, folder: RescueFolder, earlier: Archive) -> bool:
        """False if a path of the earlier archive is there but no longer at risk.

        A part of the apply may have overwritten it, and then only that archive has its content.
        """
        at_risk = {file.exact_path for file in _at_risk(self.host)}
        for saved in Rescue(folder.path, folder.manifest).paths(earlier):
            if saved.type == "file" and not saved.database and saved.path not in at_risk:
                entry = self.source.entry(saved.path)
                if entry and entry.content != saved.sha256:
                    return False
        return True

    def write(self, folder: RescueFolder) -> Archive:
        context, kind, began = self.context, self.target.kind, datetime.now(UTC)
        stem = folder.unused_stem(f"volume.{self.name}" if kind == "volume" else self.name)
        expected = sum(file.size for file in _at_risk(self.host))
        with closing(IndexedArchive(kind, folder.scratch)) as archive:
            with context.meter(f"Saving {self.shown}", expected) as meter:
                live, decide = self.details.live, database_decisions(self.details)
                copier = Copier(
                    live, archive, meter, context.stop, context.options.may_pause, decide
                )
                paths = {file.exact_path for file in _at_risk(self.host)}
                (copy := HostCopy(kind, self.source, self.details, copier, paths)).run()
                sha256, index_sha256 = archive.finish()
            if problems := list(self._problems(copy)):
                folder.move_in({(name := f"{stem}.incomplete.tar"): archive.file})
                rest = context.secrets.hide(display_path(folder.path / name))
                start = f"{self.shown} was only partly saved, in {rest}."
                raise NotSaved("\n  ".join([start, *problems]))
            self._warn(copy)
            file, index = f"{stem}.tar", f"{stem}.tar.index.jsonl"
            staged = {file: archive.file, index: archive.index}
            fields = self._fields_of_kind(archive)
            folder.move_in(staged)
        if archive.count and not (self.details.successor or self.target.is_duplicate):
            self.warnings.append(
                f"Nothing in the plan takes the place of {self.shown}, so `lab restore` will need "
                f"--into {context.secrets.hide(file)}=NAME. If you have renamed it, add a moved "
                "block, and save again into a new folder."
            )
        left_out = (
            unit.model_copy(update={"action": "leave-out", "problem": str(why)})
            for unit, why in copy.not_copied
        )
        deleted = (f.exact_path for f in self.host.files if f.fate == "differs" and not f.type)
        return Archive(
            file=file,
            sha256=sha256,
            members=archive.count,
            kind=kind,
            saved_from=self.name,
            target=self.target.name,
            is_duplicate=self.target.is_duplicate,
            index=index,
            index_sha256=index_sha256,
            saved_at=began,
            plan=self.plan,
            root=self.record.root,
            workspace=context.options.environment.get("TF_WORKSPACE"),
            address=self.host.address,
            old=self.details.old,
            successor=self.details.successor,
            inventory_hosts=tuple(self.details.inventory_hosts),
            databases=(*copy.databases, *left_out),
            deleted=tuple(deleted),
            notes=(*self.details.notes, *copier.notes),
            **fields,
        )

    def _problems(self, copy: HostCopy) -> Iterator[str]:
        hide = self.context.secrets.hide
        if copy.remaining:
            yield (
                "These paths disappeared after the forecast listed them: "
                f"{list_paths(copy.remaining, hide)}. "
                "Stop the program that changes the files, and save again."
            )
        # A container's archive has the databases of a duplicate, or has failed itself.
        not_copied = [] if self.target.is_duplicate else copy.not_copied
        for unit, why in not_copied:
            path = list_paths([unit.path], hide)
            yield f"The {unit.kind} database {path} was not saved: {_legible(hide(str(why)))}."
        if any(why.needs_pause for _, why in not_copied):
            command = self.context.options.command_line
            yield f"Run: {hide(command)} --pause" if command else "Run it again with --pause."

    def _warn(self, copy: HostCopy) -> None:
        hide = self.context.secrets.hide
        self.warnings += self.details.notes if copy.copier.archive.count else ()
        self.warnings += (f"{self.shown}: {_legible(hide(note))}" for note in copy.copier.notes)
        if copy.changed:
            self.warnings.append(
                f"These files in {self.shown} changed after the forecast read them, and were saved "
                f"with their new content: {list_paths(copy.changed, hide)}. If they belong to a "
                "database, stop it and save again."
            )

    def _fields_of_kind(self, archive: IndexedArchive) -> dict[str, Any]:
        if self.target.kind == "machine":
            packages = sorted({file.package for file in self.host.files if file.package})
            return {"packages": packages, "mount_points": self.target.mount_points}
        rewritten = {
            fate.exact_path
            for fate in _at_risk(self.host)
            if fate.fate == "differs"
            or (fate.fate == "unknown" and not self.target.is_probably_lost(fate.exact_path))
        }
        return {"on_request": tuple(sorted(map(archive.name_of, _whole(archive, rewritten))))}


def _whole(archive: IndexedArchive, paths: set[str]) -> set[str]:
    """Those of the paths that were saved, and all files of a database that has any of them."""
    if not paths:
        return paths
    units = {one.database for one in archive.paths() if one.database and one.path in paths}
    return {one.path for one in archive.paths() if one.path in paths or one.database in units}


def _at_risk(host: HostForecast) -> Iterator[PathFate]:
    return (file for file in host.files if file.fate in AT_RISK and file.type)


def list_paths(paths: Collection[str], hide: Callable[[str], str]) -> str:
    more = f" and {len(paths) - _MAX_LISTED_PATHS} more" if len(paths) > _MAX_LISTED_PATHS else ""
    return _legible(", ".join(map(hide, sorted(paths)[:_MAX_LISTED_PATHS]))) + more


def _legible(text: str) -> str:
    return text.encode(errors="surrogateescape").decode(errors="backslashreplace")
