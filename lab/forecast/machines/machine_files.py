"""Reads the content of a machine's files, for --save and --diff."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field

from lab.core.errors import ToolError
from lab.core.filesystem import Entry
from lab.drivers.ansible.machine_agent import MachineAgent
from lab.forecast.context import ForecastContext
from lab.forecast.examination import ArchiveMember
from lab.forecast.machines.guest import describe, processes, read
from lab.forecast.machines.observations import ChangedPath, Description
from lab.forecast.machines.reading import Reading
from lab.forecast.machines.transfer import BYTES_PER_CALL, Download
from lab.forecast.user_ansible.inventory import UserInventory
from lab.rescue.databases import sqlite_files


class Connector:
    """Keeps the connection to the machine that was last read, since a save reads one at a time."""

    def __init__(self, context: ForecastContext, inventory: UserInventory) -> None:
        self._context, self._inventory = context, inventory
        self._open = context.on_close.enter_context(ExitStack())
        self._agent: MachineAgent | None = None

    def agent(self, reading: Reading) -> MachineAgent:
        if self._agent and self._agent.host == reading.host and not self._agent.is_closed:
            return self._agent
        self._agent = None
        self._open.close()
        sessions = self._open.enter_context(self._inventory.sessions(self._context, reading.host))
        if not (session := next(iter(sessions), None)):
            raise ToolError(f"Ansible could not connect: {sessions.output.strip()}")
        self._open.callback(session.close)
        agent = self._open.enter_context(closing(MachineAgent(session, self._context.stop)))
        now, before = Description.parse(agent.call(describe.run)), reading.description
        if (now.hardware_ids, now.cloud_id) != (before.hardware_ids, before.cloud_id):
            raise ToolError("the host is no longer the machine that the forecast read")
        self._agent = agent
        return agent


@dataclass
class MachineFiles:
    connector: Connector
    reading: Reading
    _changed: set[str] = field(default_factory=set)

    @property
    def _listed(self) -> Mapping[str, ChangedPath]:
        return self.reading.scan.changed

    def entry(self, path: str) -> Entry | None:
        return self._listed[path].entry if path in self._listed else None

    def has_changed(self, path: str, digest: str) -> bool:
        return path in self._changed

    def archive(
        self, paths: Collection[str], meter: Callable[[int], None]
    ) -> Iterator[ArchiveMember]:
        agent = self.connector.agent(self.reading)
        return Download(agent, list(paths), meter, self._note_change).members()

    def read_each(self, paths: Collection[str]) -> dict[str, bytes]:
        found = {}
        with suppress(ToolError):
            for member, chunks in self.archive(paths, lambda size: None):
                if member.isreg():
                    found[member.name] = b"".join(chunks)
        return found

    def tree(self, path: str, meter: Callable[[int], None]) -> Iterator[ArchiveMember]:
        agent = self.connector.agent(self.reading)
        return Download(agent, list(agent.stream(read.walk, [path])), meter).members()

    def places(self, path: str) -> Sequence["_Place"]:
        agent = self.connector.agent(self.reading)
        users = agent.call(processes.database_users, sqlite_files(path))
        names = ", ".join(sorted({user["unit"] or user["name"] for user in users}))
        return [_Place(f"{names} on {agent.host}", path, agent)] if users else []

    def _note_change(self, path: str, ctime: float) -> None:
        if path not in self._listed or ctime != self._listed[path].ctime:
            self._changed.add(path)


@dataclass(frozen=True)
class _Place:
    name: str
    path: str
    agent: MachineAgent

    @contextmanager
    def run(
        self, script: str, arguments: Sequence[str], uid: int, gid: int
    ) -> Iterator[Iterator[bytes]]:
        self._require_lasting_connection()
        command = ["sh", "-c", script, "sh", *arguments]
        pid = self.agent.call(processes.start, {"command": command, "uid": uid, "gid": gid})
        try:
            yield self._output(pid)
        finally:
            if not self.agent.is_closed:
                self.agent.call(processes.end, pid)

    @contextmanager
    def paused(self) -> Iterator[None]:
        self._require_lasting_connection()
        try:
            self.agent.call(processes.pause, sqlite_files(self.path))
            yield
        finally:
            # The machine ends the pause by itself when the connection ends.
            if not self.agent.is_closed:
                self.agent.call(processes.resume)

    def _output(self, pid: int) -> Iterator[bytes]:
        request = {"pid": pid, "max_bytes": BYTES_PER_CALL}
        while True:
            for chunk in self.agent.stream(processes.output, request):
                if chunk is None:
                    return
                yield chunk

    def _require_lasting_connection(self) -> None:
        if not self.agent.stays_connected:
            raise ToolError(
                f"a database in use can be copied only over SSH with pipelining. Stop {self.name}"
            )
