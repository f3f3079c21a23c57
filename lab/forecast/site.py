"""What a forecast works with: the engine, and a run of its own for whatever it has to make."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from lab.drivers.docker.engine import Engine
from lab.drivers.docker.stand_ins import StandIns
from lab.model.secrets import Secrets
from lab.model.stop import Stop
from lab.toolchain.programs import Toolchain
from lab.workspace import cleanup
from lab.workspace.folder import RunFolder
from lab.workspace.log import Log


@dataclass
class Site:
    folder: RunFolder
    toolchain: Toolchain
    stop: Stop
    secrets: Secrets
    _engine: Engine | None = None

    @property
    def engine(self) -> Engine:
        """Connected on first use: a plan with no container needs no Docker."""
        if not self._engine:
            self._engine = Engine()
            self.folder.mark(root=None, docker=True)
        return self._engine

    @property
    def stand_ins(self) -> StandIns:
        return StandIns(self.engine, self.folder.id)

    def log(self, name: str) -> Log:
        return Log(self.folder.path / f"{name}.log", self.secrets)

    def close(self) -> None:
        cleanup.tear_down(self.folder, self._engine, mid_apply=False)
        # It may lie in the very folder that a forecast promises to leave as it was.
        if not any(self.folder.path.glob("*.log")):
            self.folder.remove()


@contextmanager
def site(toolchain: Toolchain, timeout: float) -> Iterator[Site]:
    folder = RunFolder.create(Path.cwd(), "forecast")
    made = Site(folder, toolchain, Stop(toolchain.stop, timeout), Secrets())
    with ExitStack() as ending:
        ending.callback(folder.release)
        ending.callback(made.close)
        yield made
