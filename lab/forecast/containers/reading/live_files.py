"""Reads a container's or a volume's files as they are now, and finds what runs on them."""

import copy
import socket
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass

from lab.core.filesystem import is_within
from lab.drivers.docker import archives, programs
from lab.drivers.docker.archives import Meter, PathNotFound
from lab.drivers.docker.engine import docker_errors
from lab.drivers.docker.inspection import Inspector
from lab.drivers.docker.objects import RUN_LABEL
from lab.forecast.containers.reading.file_content import DockerFileSource
from lab.forecast.containers.reading.filesystem_reader import HelperContainer
from lab.forecast.context import ForecastContext
from lab.forecast.examination import ArchiveMember
from lab.workspace.paused_containers import pausing


@dataclass(frozen=True)
class RunningContainer:
    context: ForecastContext
    id: str
    name: str
    path: str

    def run(
        self, script: str, arguments: Sequence[str], uid: int, gid: int
    ) -> AbstractContextManager[Iterator[bytes]]:
        engine, stop = self.context.engine, self.context.stop
        return programs.script_output(engine, self.id, script, arguments, f"{uid}:{gid}", stop)

    @contextmanager
    def paused(self) -> Iterator[None]:
        with pausing(self.context.folder, self.context.engine, self.id):
            yield


@dataclass(frozen=True)
class LiveDockerFiles:
    source: DockerFileSource

    def tree(self, path: str, meter: Meter) -> Iterator[ArchiveMember]:
        """A mount inside the path is read through its own helper."""
        filesystem, reader = self.source.filesystem, self.source.reader
        top = path.rstrip("/")
        inner = [m for m in filesystem.mounts if m.path != top and is_within(m.path, path)]
        for start, mount in ((top, filesystem.mount_of(path)), *((m.path, m) for m in inner)):
            if mount:
                helper = reader.helper_for(mount.storage) if mount.storage else None
            else:
                helper = HelperContainer(own.id, "") if (own := self.source.container) else None
            if not helper:
                continue
            outside = mount.path if mount else ""
            inside = helper.mount_path + start[len(outside) :]
            with (
                suppress(PathNotFound),
                archives.members(reader.context.engine, helper.container, inside, meter) as found,
            ):
                for original, stream in found:
                    member = copy.copy(original)
                    member.name = outside + original.name[len(helper.mount_path) :] or "/"
                    if member.islnk():
                        member.linkname = outside + original.linkname[len(helper.mount_path) :]
                    if filesystem.mount_of(member.name) is mount:
                        yield self.source.with_attributes(member), stream.chunks(member.size)

    @docker_errors()
    def places(self, path: str) -> list[RunningContainer]:
        """Any running container counts, whether or not Terraform manages it."""
        context, mount = self.source.reader.context, self.source.filesystem.mount_of(path)
        inspector, found = Inspector(context.engine), []
        own = self.source.container.id if self.source.container else None
        storage = mount.storage if mount else None
        for listed in context.engine.api.containers():
            name = listed["Names"][0].lstrip("/")
            # If the lab runs in a container, it must not pause itself.
            if listed["Id"][:12] == socket.gethostname():
                continue
            if listed["Id"] == own:
                found.append(RunningContainer(context, listed["Id"], name, path))
            elif mount and storage and (listed["Labels"] or {}).get(RUN_LABEL) != context.folder.id:
                relative = path[len(mount.path) :].rstrip("/")
                # A volume is compared by name and a folder by path, each with the place in it.
                wanted = {storage.host_path + relative}
                wanted |= {storage.volume + storage.subpath + relative} if storage.volume else set()
                sources = (m.get("Name") or m.get("Source") for m in listed["Mounts"] or ())
                if any(_overlap(one, source) for source in sources if source for one in wanted):
                    seen = _path_in(inspector, listed["Id"], wanted)
                    found += [RunningContainer(context, listed["Id"], name, seen)] if seen else []
        return found


def _overlap(one: str, other: str) -> bool:
    return is_within(one, other) or is_within(other, one)


def _path_in(inspector: Inspector, container_id: str, wanted: set[str]) -> str | None:
    """Where a container can write to the data. One that mounts the host's root is not its user."""
    container = inspector.container(container_id)
    for point in container.mounts if container else ():
        source = f"{point.source}/{point.subpath.strip('/')}".rstrip("/")
        for one in wanted if source and not point.read_only else ():
            if _overlap(one, source):
                return point.target + one[len(source) :]
    return None
