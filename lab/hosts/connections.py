"""testinfra connections to a run's hosts, kept open between steps."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from testinfra.host import Host as TestinfraHost

from lab.core.errors import ToolError
from lab.core.stop import Stop
from lab.drivers import testinfra_shell
from lab.drivers.docker.engine import Engine
from lab.hosts.host import Host


class Connections:
    def __init__(self, stop: Stop, on_exit: ExitStack) -> None:
        self._stop = stop
        self._on_exit = on_exit
        # Keyed by container and start time, because a restart ends the shell.
        self._idle: dict[tuple[str, str], TestinfraHost] = {}

    def open(self, engine: Engine, host: Host) -> TestinfraHost:
        """Open a new connection to the host. It stays open until the run ends."""
        host.require_running()
        connection = testinfra_shell.connect(engine, host.container, host.name, self._stop)
        return self._on_exit.enter_context(connection)

    @contextmanager
    def borrow(self, engine: Engine, host: Host) -> Iterator[TestinfraHost]:
        """Lend a connection to the host for the `with` block, reusing an idle one if possible.

        A testinfra failure inside the block is raised as ToolError.
        """
        host.require_running()
        key = host.container, host.details["State"]["StartedAt"]
        connection = self._idle.pop(key, None) or self.open(engine, host)
        try:
            yield connection
        except (AssertionError, RuntimeError, NotImplementedError) as error:
            reason = str(error).partition("\n")[0] or "testinfra does not support this system"
            raise ToolError(f"could not look into {host.name}: {reason}") from error
        # Reuse the shell only after a success, because an error may leave unread output in it.
        self._idle[key] = connection
