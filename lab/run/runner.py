"""Runs scenarios from the first step to cleanup, one at a time or in parallel."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from lab.core.errors import Stopped, as_lab_error
from lab.core.stop import DEFAULT_TIMEOUT_SECONDS
from lab.results.records import RunRecord
from lab.run.look_ahead import LookAhead
from lab.run.preflight import Job
from lab.run.run import Run
from lab.terraform.configuration import Configuration
from lab.toolchain.programs import Toolchain
from lab.workspace.folder import RunFolder
from lab.workspace.run_state import RunState
from lab.workspace.settings import Settings
from lab.workspace.workspace import Workspace


@dataclass(frozen=True)
class Runner:
    toolchain: Toolchain
    home: Path
    keep: bool = False
    timeout: float = DEFAULT_TIMEOUT_SECONDS

    def run_all(self, jobs: Sequence[Job], at_once: int) -> list[RunRecord]:
        """Run the jobs, `at_once` at a time, and return their records in the same order.

        After a signal, jobs that have not started are skipped and have no record.
        """

        def run_unless_stopped(job: Job) -> RunRecord | None:
            with suppress(Stopped):
                self.toolchain.stop.check()
                return self.run(job)
            return None

        with ThreadPoolExecutor(at_once) as pool:
            return [record for record in pool.map(run_unless_stopped, jobs) if record]

    def run(self, job: Job) -> RunRecord:
        run, error = Run(job, self.toolchain, RunFolder.create(self.home, job.scenario.name)), None
        try:
            run.open()
            # The timeout starts here, so that downloading the tools does not count towards it.
            run.workspace.stop.set_timeout(self.timeout)
            entries = job.scenario.entries[: job.until]
            look_ahead = LookAhead(run.step_runner.context)
            for index, entry in enumerate(entries):
                look_ahead.before_step([later.step for later in entries[index:]])
                run.step_runner.take(entry)
        except Exception as raised:
            error = as_lab_error(raised)
        return run.end(error, self.keep)

    @contextmanager
    def workspace(
        self,
        name: str,
        configuration: Configuration,
        settings: Settings,
        later: Configuration | None = None,
    ) -> Iterator[Workspace]:
        """Open a workspace without a scenario file. On exit, remove everything but its logs."""
        folder = RunFolder.create(self.home, name)
        workspace = Workspace(
            folder, RunState.initial(configuration, folder, later), settings, self.toolchain
        )
        with ExitStack() as on_exit:
            on_exit.callback(folder.release)
            on_exit.callback(workspace.close)
            workspace.open()
            workspace.stop.set_timeout(self.timeout)
            yield workspace
