"""The run behind a lesson, which can be rebuilt after a failure, paused and resumed."""

from contextlib import suppress
from typing import Any

from lab.core.errors import LabError, ToolError
from lab.results.records import StepRecord
from lab.run.preflight import Job
from lab.run.run import Run
from lab.run.runner import Runner
from lab.scenario.loader import StepEntry
from lab.steps.forecast import RESCUE, ForecastStep, rescue_folder
from lab.workshop import bookmark, by_hand, snapshot
from lab.workshop.bookmark import Bookmark, bookmarks
from lab.workspace import cleanup, shells
from lab.workspace.folder import RunFolder


class LessonRun:
    def __init__(self, job: Job, runner: Runner, saves_progress: bool) -> None:
        self.job = job
        self.bookmark = Bookmark.of(job.scenario)
        # The number of the step whose commands are noted when the learner types them.
        self.watched_step: int | None = None
        self._runner = runner
        self._saves_progress = saves_progress
        self._run: Run | None = None
        self._bookmark_folder: RunFolder | None = None

    @property
    def run(self) -> Run:
        if not self._run:
            raise ToolError("the lesson's hosts are not running. Rebuild them first.")
        return self._run

    def find_bookmark(self) -> bool:
        """Load this lesson's newest unfinished bookmark that no other process is using."""
        for folder, found in bookmarks(self._runner.home) if self._saves_progress else ():
            if (
                found.scenario == self.bookmark.scenario
                and not found.finished
                and folder.try_lock()
            ):
                done = min(found.done, len(self.job.scenario.entries))
                self._bookmark_folder, self.bookmark = (
                    folder,
                    found.model_copy(update={"done": done}),
                )
                return True
        return False

    def resume(self) -> bool:
        """Continue with the paused hosts. Return False if they can no longer be used."""
        if self._bookmark_folder and (
            paused := snapshot.load_and_delete(self._bookmark_folder, self.job)
        ):
            self._bookmark_folder.record.unlink(missing_ok=True)
            self._bookmark_folder.scratch.mkdir(mode=0o700, exist_ok=True)
            self._run = Run(self.job, self._runner.toolchain, self._bookmark_folder, paused.state)
            with suppress(LabError):
                self._run.open()
                return paused.hosts_survived(self._run)
        return False

    def rebuild(self) -> None:
        """Start a new run, and repeat the steps up to the bookmark."""
        if self._run:
            self.end()
        elif self._bookmark_folder and self._bookmark_folder.try_lock():
            cleanup.tear_down_abandoned(self._bookmark_folder)
            self._bookmark_folder.release()
        folder = RunFolder.create(self._runner.home, self.job.scenario.name)
        self._run = Run(self.job, self._runner.toolchain, folder)
        try:
            self.save_progress()
            self._run.open()
            for entry in self.job.scenario.entries[: self.bookmark.done]:
                was_skipped = entry.number in self.bookmark.passed_over
                (self._run.step_runner.skip if was_skipped else self.take)(entry)
        except LabError as error:
            self.end(error)
            raise

    def take(self, entry: StepEntry) -> StepRecord:
        stop = self.run.workspace.stop
        # The timeout applies only while a step runs, not while the learner reads or types.
        stop.set_timeout(self._runner.timeout)
        try:
            return self.run.step_runner.take(entry)
        finally:
            stop.set_timeout(None)

    def workspace_shell(self) -> shells.ShellCommand:
        """Set up the workspace's shell, with the files that the lesson's commands name."""
        self.run.prepare_shell()
        entries, context = self.job.scenario.entries, self.run.step_runner.context
        forecasts = [entry.step for entry in entries if isinstance(entry.step, ForecastStep)]
        if rescue_folder(context).exists():
            # A learner who has not typed the save can still type the restore.
            with suppress(FileExistsError):
                (context.state.copy.root / RESCUE).symlink_to(rescue_folder(context))
        if rehearsed := [step.playbook for step in forecasts if step.playbook]:
            shells.prepare_copy(context.workspace, context.groups, rehearsed)
            # There may be no hosts yet, and the learner must still be able to open the shell.
            with suppress(LabError):
                ForecastStep.write_inventory(context.state.copy.root, context.hosts())
        shell = shells.in_workspace(self.run.folder)
        if self.watched_step:
            return by_hand.recording(shell, context.workspace, self.watched_step)
        return shell

    def save_progress(self, **progress: Any) -> None:
        self.bookmark = self.bookmark.model_copy(update=progress)
        if self._saves_progress and self._run:
            self.bookmark.save_in(self._run.folder)
            if self._bookmark_folder not in (None, self._run.folder):
                bookmark.remove_from(self._bookmark_folder)
            self._bookmark_folder = self._run.folder

    def pause(self) -> bool:
        """End the run so that the lesson can be resumed. Return whether the hosts keep running."""
        keep, remaining = False, self.job.scenario.entries[self.bookmark.done :]
        # Do not keep the hosts if the next step is an exercise, which is checked on new hosts.
        is_exercise = bool(remaining) and remaining[0].kind == "exercise"
        with suppress(LabError):
            if self.bookmark.done and not is_exercise and snapshot.can_be_paused(self.run):
                snapshot.save(self.run)
                keep = True
        self.end(keep=keep)
        return keep

    def end(self, error: LabError | None = None, keep: bool = False) -> None:
        run, self._run = self._run, None
        if run and (record := run.end(error, keep)).message != (error and str(error)):
            raise ToolError(record.message or "")
