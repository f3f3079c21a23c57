"""What all parts of one plan's forecast share. Whatever is costly is made on first use."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from lab.core.errors import ToolError
from lab.core.secrets import Secrets
from lab.core.stop import Stop
from lab.forecast.options import ForecastOptions
from lab.planner.project import UserProject
from lab.results.records import EngineRecord

if TYPE_CHECKING:
    from lab.drivers.docker.engine import Engine
    from lab.forecast.plans.replanning import Replanning
    from lab.results.events import Listener
    from lab.toolchain.programs import Toolchain
    from lab.workspace.folder import RunFolder
    from lab.workspace.log import Log

_SECONDS_BETWEEN_REPORTS = 0.2


@dataclass
class ForecastContext:
    options: ForecastOptions
    project: UserProject
    stop: Stop
    listener: "Listener"
    secrets: Secrets = field(default_factory=Secrets)
    on_close: ExitStack = field(default_factory=ExitStack)
    _folder: "RunFolder | None" = None
    _engine: "Engine | None" = None
    _creating: threading.RLock = field(default_factory=threading.RLock)

    @property
    def folder(self) -> "RunFolder":
        from lab.workspace.folder import RunFolder

        with self._creating:
            if not self._folder:
                self._folder = RunFolder.create_even_if_full(self.options.home, "forecast")
            return self._folder

    @property
    def engine(self) -> "Engine":
        from lab.drivers.docker.engine import Engine

        with self._creating:
            if not self._engine:
                folder = self.folder
                self._engine = Engine(allow_remote=True, stop=self.stop, scratch=folder.scratch)
                if self._engine.may_be_remote:
                    folder.remote_engine.write_text(self._engine.address, "utf-8")
                folder.write_marker(root=None, docker=True)
            return self._engine

    @property
    def engine_used(self) -> EngineRecord | None:
        return self._engine.identity if self._engine else None

    @cached_property
    def toolchain(self) -> "Toolchain":
        from lab.toolchain.programs import Toolchain

        return Toolchain(self.stop, self.listener, self.options.offline)

    @cached_property
    def replanning(self) -> "Replanning":
        """What it takes to plan the root module again. Raises a LabError if the lab may not."""
        from lab.forecast.plans.replanning import prepare

        return prepare(self)

    def log(self, name: str) -> "Log":
        from lab.workspace.log import Log

        return Log(self.folder.path / f"{name}.log", self.secrets)

    def describe_failure(self, error: ToolError) -> str:
        """Return the message for an error that affects only one host, with secrets masked.

        Raises instead if the forecast was stopped, the disk is full or Docker is unreachable.
        """
        from lab.workspace.tools import interference

        self.stop.check()
        interference.check_disk_and_docker(self.folder, self._engine)
        # A message starts with the lab's own words, and what a tool said follows the first colon.
        own_words, colon, quoted = str(error).partition(": ")
        return self.secrets.hide_in_message(own_words) + colon + self.secrets.hide(quoted)

    @contextmanager
    def stage(self, subject: str) -> Iterator[None]:
        from lab.results.events import StageProgress

        self.listener(StageProgress(subject))
        yield
        self.listener(StageProgress(subject, "done"))

    @contextmanager
    def meter(self, subject: str, expected: int | None = None) -> Iterator[Callable[[int], None]]:
        """Yield a function that adds bytes to the progress bar and checks for an interrupt."""
        from lab.results.events import Transferring

        count, reported = 0, time.monotonic()

        def add(size: int) -> None:
            nonlocal count, reported
            count += size
            if (now := time.monotonic()) - reported > _SECONDS_BETWEEN_REPORTS:
                reported = now
                self.stop.check()
                self.listener(Transferring(subject, count, expected))

        self.stop.check()
        try:
            yield add
        finally:
            self.listener(Transferring(subject, count, done=True))

    def close(self) -> None:
        self.on_close.close()
        if not (folder := self._folder):
            return
        from lab.workspace import cleanup

        with ExitStack() as stack:
            stack.callback(folder.release)
            if self._engine:
                stack.callback(self._engine.close)
            cleanup.tear_down(folder, self._engine, mid_apply=False)
            # Remove the run folder unless it has logs, because it may be in the user's root module.
            if not any(folder.path.glob("*.log")):
                folder.remove()
