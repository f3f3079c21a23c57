"""Saves each resource's files at risk, for one or more plans, and keeps the manifest up to date."""

import errno
import shlex
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from lab.core.errors import ToolError, display_path
from lab.forecast.context import ForecastContext
from lab.forecast.examination import ExaminedResource
from lab.forecast.options import ForecastOptions
from lab.forecast.rescue import RescueSummary, SaveResult
from lab.forecast.rescue.host_saving import HostSaving, NotSaved, list_paths
from lab.forecast.rescue.recorded_ansible import recorded_ansible
from lab.forecast.rescue.rescue_folder import RescueFolder
from lab.rescue.manifest import MANIFEST, Archive, Unfinished
from lab.results.forecast import HostForecast

SCRIPT, PLAYBOOK = "restore.py", "restore.yml"

_DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EIO)


class Saver:
    """A save that did not finish is done again, but only for objects that are still the same."""

    def __init__(self, options: ForecastOptions, path: Path) -> None:
        self._options = options
        self._folder = RescueFolder(path)
        manifest = self._folder.manifest
        # What an earlier run recorded, and this one has not come to yet.
        self._earlier: list[Archive | Unfinished] = [*manifest.all_archives, *manifest.unfinished]
        self._failures: list[str] = []

    def save(
        self, context: ForecastContext, plan: str, resources: Sequence[ExaminedResource]
    ) -> SaveResult:
        hide, warnings, failures = context.secrets.hide, list[str](), list[str]()
        savings, files = dict[int, HostSaving](), dict[int, str]()
        for number, resource in enumerate(resources):
            host = resource.forecast
            if unread := [file.path for file in host.files if file.is_unread and file.path != "/"]:
                warnings.append(
                    f"These paths in {hide(host.name or host.address)} were not read, so they were "
                    f"not saved: {list_paths(unread, hide)}."
                )
            try:
                if saving := HostSaving.of(context, plan, resource):
                    savings[number] = saving
            except ToolError as error:
                name = hide(host.name or host.address)
                failures.append(f"{name} was not saved: {context.describe_failure(error)}")
        earlier = {number: self._claim(saving.record) for number, saving in savings.items()}
        for number, saving in list(savings.items()):
            if not earlier[number] and self._was_another_object(saving.record):
                failures.append(self._applied_since(savings.pop(number).shown))
        unannounced = [saving.record for saving in savings.values()]
        for number, saving in savings.items():
            try:
                self._begin(context, unannounced)
                unannounced = []
                if (archive := self._save(saving, earlier[number])).members:
                    files[number] = display_path(self._folder.path / archive.file)
            except NotSaved as error:
                failures.append(str(error))
            except ToolError as error:
                failures.append(f"{saving.shown} was not saved: {context.describe_failure(error)}")
            except OSError as error:
                failures.append(f"{saving.shown} was not saved: {self._why(error)}")
            warnings += saving.warnings
        if unread := [r.forecast.address for r in resources if _is_at_risk_unread(r.forecast)]:
            failures.append(
                "These resources were not read, so their files were not saved: "
                f"{list_paths(unread, str)}. The forecast says why. "
                "Machines are read with --connect."
            )
        self._failures += failures
        archives = [files.get(number) for number in range(len(resources))]
        return SaveResult(archives, list(dict.fromkeys(warnings)), failures)

    def finish(self, plans_without_forecast: Sequence[str]) -> RescueSummary:
        folder = self._folder
        failures = [
            f"{one.address} is missing from {display_path(folder.path)}: an earlier save did not "
            "finish it, and this one did not find it at risk. If the apply has not happened, give "
            "--save a new folder."
            for one in self._earlier
            if isinstance(one, Unfinished) and not (self._failures or plans_without_forecast)
        ]
        others = [f"{name} was not saved: it has no forecast." for name in plans_without_forecast]
        if self._earlier and not (failures or others or self._failures):
            names = list_paths({one.address or "" for one in self._earlier}, str)
            failures.append(self._applied_since(names))
        everything = (*self._failures, *others, *failures)
        try:
            # A save that fails before it has begun leaves no folder.
            if folder.manifest.saved_at or not everything:
                self._begin(None, [])
                if not everything:
                    self._write_programs()
                    folder.remove_leftovers(list(folder.manifest.leftovers))
                folder.update(is_complete=not everything, failures=everything)
        except OSError as error:
            failures.append(f"{MANIFEST} was not finished: {self._why(error)}")
        manifest = folder.manifest
        if not (manifest.all_archives and manifest.saved_at):
            return RescueSummary(failures=failures)
        moment = manifest.saved_at.isoformat(timespec="seconds")
        # After a failed save, the next step is to save again, and not to apply.
        command = self._restore_command() if manifest.is_complete else None
        return RescueSummary(display_path(folder.path), moment, command, failures)

    def close(self) -> None:
        self._folder.close()

    def _claim(self, record: Unfinished) -> Archive | Unfinished | None:
        """Take what an earlier run recorded about this very object. An archive goes first."""
        same = [
            one
            for one in self._earlier
            if (one.root, one.address) == (record.root, record.address)
            if one.old and one.old.is_same_object(record.old)
        ]
        self._earlier = [one for one in self._earlier if one not in same]
        return same[0] if same else None

    def _was_another_object(self, record: Unfinished) -> bool:
        return any(
            (one.root, one.address) == (record.root, record.address) for one in self._earlier
        )

    def _applied_since(self, name: str) -> str:
        return (
            f"{name} is not as an earlier save found it, so the apply may have happened. What that "
            f"save left in {display_path(self._folder.path)} was kept. To save the files as they "
            "are now, give --save a new folder."
        )

    def _begin(self, context: ForecastContext | None, records: Sequence[Unfinished]) -> None:
        """Say in the manifest what is about to be saved, before anything is."""
        folder = self._folder
        folder.open()
        manifest = folder.manifest
        if manifest.saved_at and not manifest.is_complete and not records:
            return
        is_remote = context and context.engine_used and context.engine.may_be_remote
        folder.update(
            is_complete=False,
            failures=("The save did not finish.",),
            saved_at=manifest.saved_at if manifest.all_archives else datetime.now(UTC),
            engine=context.engine.address if context and is_remote else manifest.engine,
            ansible=recorded_ansible(self._options),
            unfinished=(*_without(manifest.unfinished, records), *records),
        )

    def _save(self, saving: HostSaving, earlier: Archive | Unfinished | None) -> Archive:
        folder, replaced = self._folder, earlier if isinstance(earlier, Archive) else None
        unfinished = _without(folder.manifest.unfinished, [saving.record])
        if replaced and replaced.successor and replaced.successor.is_same_object:
            # Nothing shows whether the apply has overwritten a surviving object's files since.
            saving.warnings.append(
                f"{saving.shown} was not saved again. Its copy is from {replaced.saved_at:%c} UTC."
            )
            folder.update(unfinished=unfinished)
            return replaced
        if replaced and not saving.covers(folder, replaced):
            raise NotSaved(self._applied_since(saving.shown))
        archive = saving.write(folder)
        times = (a.saved_at for a in (*folder.manifest.all_archives, archive) if a is not replaced)
        saved_at = min(filter(None, times))
        folder.list_archive(archive, replaced, unfinished=unfinished, saved_at=saved_at)
        self._write_programs()
        return archive

    def _programs(self) -> dict[str, list[str]]:
        """Each program that reads the manifest, with the command that runs it."""
        manifest, inventory = self._folder.manifest, self._options.connect_through
        programs = {SCRIPT: ["python3"]} if manifest.archives or not manifest.machines else {}
        if manifest.machines and inventory:
            sources = (word for one in inventory.sources for word in ("-i", display_path(one)))
            programs[PLAYBOOK] = ["ansible-playbook", *sources]
        return programs

    def _write_programs(self) -> None:
        for name in self._programs():
            self._folder.add_program(name, Path(__file__).with_name(name).read_bytes())
        if self._folder.manifest.machines:
            from lab.forecast.rescue.machines import unpacking_program

            self._folder.add_program("restore.pyz", unpacking_program())

    def _restore_command(self) -> str | None:
        files = {self._folder.path / name: runner for name, runner in self._programs().items()}
        commands = ([*runner, display_path(f)] for f, runner in files.items() if f.exists())
        return " && ".join(map(shlex.join, commands)) or None

    def _why(self, error: OSError) -> str:
        """Explain a disk's error, which must not cost the user the forecast. Raise any other."""
        if error.errno not in _DISK_ERRORS:
            raise error
        return (
            f"cannot write to {display_path(self._folder.path)}: {error.strerror}. "
            "Make room and run the command again, or give --save a folder on another disk."
        )


def _without(records: Sequence[Unfinished], others: Sequence[Unfinished]) -> tuple[Unfinished, ...]:
    return tuple(
        one
        for one in records
        if not any(one.address == o.address and one.old.is_same_object(o.old) for o in others)
    )


def _is_at_risk_unread(host: HostForecast) -> bool:
    if not host.inspected:
        return host.is_blocking and any(disk.fate != "kept" for disk in host.disks)
    return any(file.path == "/" and file.is_blocking and file.is_unread for file in host.files)
