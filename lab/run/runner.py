"""Running scenarios: each from its first step to its clean-up, several side by side."""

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
        """The records, in the jobs' order. After a signal, jobs that had not begun have none."""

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
            # The clock starts here, so that a first download does not count.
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
        self, name: str, configuration: Configuration, settings: Settings
    ) -> Iterator[Workspace]:
        """A workspace for work that is no scenario. Only its logs outlast the block."""
        folder = RunFolder.create(self.home, name)
        workspace = Workspace(
            folder, RunState.initial(configuration, folder), settings, self.toolchain
        )
        with ExitStack() as ending:
            ending.callback(folder.release)
            ending.callback(workspace.close)
            workspace.open()
            workspace.stop.set_timeout(self.timeout)
            yield workspace
