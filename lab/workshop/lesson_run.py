"""A learner's live run: started, rebuilt after a mishap, paused and resumed."""

from contextlib import suppress
from typing import Any

from lab.core.errors import LabError, ToolError
from lab.results.records import StepRecord
from lab.run.preflight import Job
from lab.run.run import Run
from lab.run.runner import Runner
from lab.scenario.loader import StepEntry
from lab.workshop import bookmark, snapshot
from lab.workshop.bookmark import Bookmark, bookmarks
from lab.workspace import cleanup
from lab.workspace.folder import RunFolder


class LessonRun:
    def __init__(self, job: Job, runner: Runner, remembers: bool) -> None:
        self.job = job
        self.bookmark = Bookmark.of(job.scenario)
        self._runner = runner
        self._remembers = remembers
        self._run: Run | None = None
        self._bookmarked: RunFolder | None = None

    @property
    def run(self) -> Run:
        if not self._run:
            raise ToolError("the lab is not up. Rebuild it first.")
        return self._run

    def find_bookmark(self) -> bool:
        """Take over the newest unfinished sitting of this lesson that nobody else is at."""
        for folder, found in bookmarks(self._runner.home) if self._remembers else ():
            if found.scenario == self.bookmark.scenario and not found.finished and folder.claim():
                done = min(found.done, len(self.job.scenario.entries))
                self._bookmarked, self.bookmark = folder, found.model_copy(update={"done": done})
                return True
        return False

    def resume(self) -> bool:
        """Go on with the hosts that were paused, if they are still as they were left."""
        if self._bookmarked and (paused := snapshot.take(self._bookmarked, self.job)):
            self._bookmarked.record.unlink(missing_ok=True)
            self._bookmarked.scratch.mkdir(mode=0o700, exist_ok=True)
            self._run = Run(self.job, self._runner.toolchain, self._bookmarked, paused.state)
            with suppress(LabError):
                self._run.open()
                return paused.hosts_survived(self._run)
        return False

    def rebuild(self) -> None:
        """Start afresh, and take the steps before the bookmark again."""
        if self._run:
            self.end()
        elif self._bookmarked and self._bookmarked.claim():
            cleanup.abandon(self._bookmarked)
            self._bookmarked.release()
        folder = RunFolder.create(self._runner.home, self.job.scenario.name)
        self._run = Run(self.job, self._runner.toolchain, folder)
        try:
            self.note()
            self._run.open()
            for entry in self.job.scenario.entries[: self.bookmark.done]:
                is_left_out = entry.number in self.bookmark.passed_over
                (self._run.step_runner.skip if is_left_out else self.take)(entry)
        except LabError as error:
            self.end(error)
            raise

    def take(self, entry: StepEntry) -> StepRecord:
        stop = self.run.workspace.stop
        # Only the tools' time counts, never the learner's.
        stop.set_timeout(self._runner.timeout)
        try:
            return self.run.step_runner.take(entry)
        finally:
            stop.set_timeout(None)

    def note(self, **progress: Any) -> None:
        self.bookmark = self.bookmark.model_copy(update=progress)
        if self._remembers and self._run:
            self.bookmark.put_in(self._run.folder)
            if self._bookmarked not in (None, self._run.folder):
                bookmark.take_out(self._bookmarked)
            self._bookmarked = self._run.folder

    def pause(self) -> bool:
        """End this process's part. Returns whether the hosts stay up."""
        keep, ahead = False, self.job.scenario.entries[self.bookmark.done :]
        # An exercise is judged on fresh hosts anyway.
        is_exercise = bool(ahead) and ahead[0].kind == "exercise"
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
