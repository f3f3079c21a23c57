"""A confirmed machine, as the target of a restore."""

import hashlib
import json
import tarfile
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields

from lab.core.errors import ToolError
from lab.core.filesystem import is_within
from lab.forecast.machines.guest import processes, read, services, write
from lab.forecast.machines.succession import identity_of, storage_of
from lab.forecast.machines.transfer import Download
from lab.rescue.manifest import Archive, Database
from lab.restore.context import RestoreContext
from lab.restore.machines.connection import MachineConnection
from lab.restore.machines.programs import Users
from lab.restore.machines.staging import Staging
from lab.restore.machines.successor import WantedMachine
from lab.restore.target import Found, Meter, NoSuccessor, Program, Upload

_FOUND_FIELDS = [one.name for one in fields(Found)]


def find_machine(context: RestoreContext, archive: Archive, into: str | None) -> "MachineTarget":
    if not context.inventory:
        raise NoSuccessor("the rescue does not record an inventory. Pass --inventory.")
    wanted = WantedMachine(archive, None if into else context.state_of(archive), into)
    wanted.check_state()
    connection = MachineConnection(context.tools, context.inventory, wanted)
    context.on_exit.callback(connection.close)
    with context.tools.stage(f"Waiting for {context.tools.secrets.hide(archive.saved_from)}"):
        connection.wait(context.options.wait_seconds)
    return MachineTarget(context, wanted, connection)


@dataclass
class MachineTarget:
    context: RestoreContext
    wanted: WantedMachine
    connection: MachineConnection
    volumes: Mapping[str, str | None] = field(default_factory=dict)
    already_restored: Collection[str] = ()
    _missing_owners: set[str] = field(default_factory=set)
    _program_notes: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.connection.host

    @property
    def identity(self) -> str:
        found, expected = self.connection.description, self.wanted.expected
        assert found
        # A machine that stays gets a new file system each time that its disk is erased.
        erased = () if expected.is_replaced else self.wanted.archive.mount_points
        facts = [identity_of(found), *(storage_of(found, path) for path in erased)]
        return hashlib.sha256(json.dumps(facts).encode()).hexdigest()

    @property
    def notes(self) -> Sequence[str]:
        archive, notes = self.wanted.archive, list(dict.fromkeys(self._program_notes))
        if not (archive.old or self.wanted.into):
            notes.append("This rescue does not identify the machine, so its name was trusted.")
        if archive.packages:
            notes.append(f"The old machine had these packages: {', '.join(archive.packages)}.")
        if missing := ", ".join(sorted(self._missing_owners)):
            notes.append(f"These do not exist, so their files have the old numbers: {missing}.")
        return notes

    def wait(self) -> None:
        self.connection.wait(self.context.options.wait_seconds)

    def describe(
        self, paths: Collection[str], trees: Collection[str], meter: Meter
    ) -> Iterator[Found]:
        owners = self.wanted.expected.owners
        request = {"paths": sorted(paths), "trees": list(trees), "old_owners": owners}
        for item in self.connection.agent.stream(read.describe, request):
            if isinstance(item, int):
                meter(item)
            else:
                meter(item.get("unreported", 0))
                yield Found(**{name: item[name] for name in _FOUND_FIELDS if name in item})

    def read(
        self, paths: Collection[str], meter: Meter
    ) -> Iterator[tuple[tarfile.TarInfo, Iterable[bytes]]]:
        return Download(self.connection.agent, sorted(paths), meter).members()

    def programs(self, paths: Collection[str], databases: Sequence[Database]) -> Sequence[Program]:
        agent, roots = self.connection.agent, [root for one in databases for root in one.roots]
        users = Users(
            agent.call(processes.users_of, {"paths": list(paths), "databases": roots}),
            {unit["Id"]: unit for unit in agent.call(services.active_units)},
            set(paths),
            [one.path for one in databases],
        )
        self._program_notes = users.notes
        return users.programs()

    def stop(self, program: Program) -> None:
        try:
            self.connection.agent.call(services.stop, program.id.split())
        except ToolError as error:
            raise ToolError(f"{program.name} could not be stopped: {error}") from None

    def start(self, program: Program) -> Collection[str]:
        try:
            self.connection.agent.call(services.start, program.id.split())
        except ToolError as error:
            raise ToolError(f"{program.name} could not be started: {error}") from None
        return ()

    def remove(self, paths: Collection[str]) -> None:
        for point, reason in self._unmounted().items():
            if any(is_within(path, point) for path in paths):
                raise ToolError(f"{reason}.")
        self.connection.agent.call(write.remove, list(paths))

    def put(self, uploads: Iterable[Upload]) -> Mapping[str, str]:
        staging = Staging(self.connection.agent, self.wanted.expected.owners, self._unmounted())
        failures = staging.put(uploads)
        self._missing_owners |= staging.missing_owners
        return failures

    def _unmounted(self) -> dict[str, str]:
        points = self.connection.agent.call(write.unmounted, self.wanted.archive.mount_points)
        return {
            point: f"no volume is mounted at {point}, as one was. Mount it, and restore again"
            for point in points
        }
