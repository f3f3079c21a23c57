"""Stand-ins for the containers that the apply creates, and copies of their neighbours."""

import tarfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from lab.core.errors import ToolError
from lab.drivers.docker.inspection import Container, Inspector
from lab.drivers.docker.stand_ins import StandIns, tar_of
from lab.drivers.parallel import on_each
from lab.forecast.platform import RehearsalRequest
from lab.forecast.platforms.docker.clones import Clones
from lab.forecast.platforms.docker.new_containers import NewContainer
from lab.forecast.platforms.docker.reader import Reader
from lab.forecast.platforms.docker.storage import Mount
from lab.forecast.platforms.docker.survey import Survey
from lab.forecast.platforms.docker.verdicts import Observation
from lab.forecast.platforms.docker.volumes import Volumes
from lab.terraform.plan import Plan

_HERE = ("127.0.0.1", "localhost", "::1", "0.0.0.0")
# A start-up has ended once the container uses less than this share of a core for this long.
_IDLE_SHARE, _IDLE_SECONDS = 0.03, 1.0
_LONGEST_STARTUP_SECONDS = 60
_OUTPUT_LINES = 8


@dataclass(frozen=True)
class _StandIn:
    id: str
    # The names and addresses by which an inventory may know the container that it stands for.
    names: frozenset[str]
    published: frozenset[tuple[str, str]]
    is_job: bool = False


class DockerRehearsal:
    def __init__(
        self, reader: Reader, stand_ins: StandIns, survey: Survey, request: RehearsalRequest
    ) -> None:
        self._context = reader.context
        self._reader = reader
        self._make = stand_ins
        self._survey = survey
        self._request = request
        self._inspector = Inspector(reader.context.engine)
        self._clones = Clones(reader, stand_ins, survey)
        self._networks: dict[str | None, str] = {}
        self._stand_ins: dict[str, _StandIn] = {}
        self._new = {new.address: new for new in survey.new if new.spec.starts}

    @property
    def hosts(self) -> Mapping[str, str]:
        return {address: new.spec.name or address for address, new in self._new.items()}

    def start(self) -> Mapping[str, str]:
        peers = self._peers() if self._request.with_network else []
        failures = self._start({f"the copy of {peer.name}": peer for peer in peers}, self._copy)
        return failures | self._start(self._new, self._create)

    def match(self, name: str, variables: Mapping[str, Any]) -> tuple[str, dict[str, str]] | None:
        """By address and port, or else by name."""
        host = str(variables.get("ansible_ssh_host") or variables.get("ansible_host") or name)
        port = str(variables.get("ansible_ssh_port") or variables.get("ansible_port") or 22)
        tests: list[Callable[[_StandIn], bool]] = [
            lambda one: any(
                number == port and host in (ip, *_HERE) for ip, number in one.published
            ),
            lambda one: host in one.names,
            lambda one: name in one.names,
        ]
        for fits in tests:
            for key, stand_in in self._stand_ins.items():
                if fits(stand_in):
                    return key, {"lab_container": stand_in.id}
        return None

    def container_of(self, address: str) -> str | None:
        return self._stand_ins[address].id if address in self._stand_ins else None

    def observe(self) -> Observation:
        addresses = [address for address in self._new if address in self._stand_ins]
        disks = on_each(
            addresses,
            lambda address: self._reader.own_disk(
                self._inspect(self._stand_ins[address]), f"the stand-in for {self.hosts[address]}"
            ),
        )
        return Observation(dict(zip(addresses, disks, strict=True)), self._clones.observe())

    def _start(
        self, subjects: Mapping[str, Any], create: Callable[[Any], _StandIn]
    ) -> dict[str, str]:
        failures, created = {}, {}
        for key, subject in subjects.items():
            try:
                created[key] = create(subject)
                self._context.engine.container_action("start", created[key].id)
            except ToolError as error:
                failures[key] = f"it did not start: {self._context.describe_failure(error)}"
        started = {key: one for key, one in created.items() if key not in failures}
        for key, why in zip(started, on_each(started.values(), self._wait), strict=True):
            if why:
                failures[key] = why
            else:
                self._stand_ins[key] = started[key]
        return failures

    def _create(self, new: NewContainer) -> _StandIn:
        spec, old = new.spec, new.predecessor
        if not new.image:
            raise ToolError("its new image is not here yet")
        names = frozenset(filter(None, [spec.name, spec.program.hostname]))
        networks = {
            name: [*names, *aliases]
            for name, aliases in self._networks_of(new).items()
            if self._request.with_network
        }
        joined = self._mirrored(networks)
        if self._request.with_network:
            joined = {self._network(None): [], **joined}
        mounts = list(filter(None, map(self._clones.substitute, new.layout.mounts)))
        container = self._make.container(new.image, spec.program, mounts, networks=joined)
        for upload in new.layout.uploads:
            if upload.content is not None:
                (member := tarfile.TarInfo(upload.path)).mode = upload.mode
                self._make.unpack(container, "/", tar_of([(member, upload.content)]))
        # The plan's values too, since a stopped container has no ports and no address.
        ports = [*(spec.change.before.get("ports") or ()), *(spec.change.after.get("ports") or ())]
        published = {(port.get("ip"), str(port.get("external"))) for port in ports}
        if old:
            names |= _names_of(old)
            published |= set(old.published)
        return _StandIn(container, names, frozenset(published), new.is_job)

    def _copy(self, peer: Container) -> _StandIn:
        """A copy can reach the stand-ins and the other copies, and nothing else."""
        with self._context.meter(f"Copying {peer.name}") as meter:
            image = self._make.image_of(peer.id, meter)
        volumes = Volumes(self._inspector, Plan(()), ())
        real: list[Mount] = [replace(volumes.mount_now(p), copies_image=False) for p in peer.mounts]
        mounts = list(filter(None, map(self._clones.substitute, real)))
        names = [peer.name, peer.program.hostname]
        networks = self._mirrored({n: [*names, *aliases] for n, aliases in peer.networks.items()})
        container = self._make.container(image, peer.program, mounts, networks=networks)
        return _StandIn(container, _names_of(peer), frozenset(peer.published))

    def _peers(self) -> list[Container]:
        destroyed = {old.container.id for old in self._survey.ending}
        names = {name for new in self._new.values() for name in self._networks_of(new)}
        found = {
            peer.id: replace(peer, networks={n: a for n, a in peer.networks.items() if n in names})
            for name in sorted(names)
            for peer in self._inspector.running_on(name)
            if peer.id not in destroyed
        }
        return list(found.values())

    def _networks_of(self, new: NewContainer) -> dict[str, Sequence[str]]:
        """The networks on which Docker resolves names, with the container's aliases on each."""
        found: dict[str, Sequence[str]] = {}
        for name, aliases in new.spec.networks.items():
            if name is None:
                old = new.predecessor.networks if new.predecessor else {}
                found |= dict.fromkeys(old or ["not named yet"], aliases)
            else:
                found[self._inspector.network_name(name)] = aliases
        return found

    def _mirrored(self, networks: Mapping[str, Sequence[str]]) -> dict[str, Sequence[str]]:
        return {self._network(name): aliases for name, aliases in networks.items()}

    def _network(self, name: str | None) -> str:
        """A closed network in place of one of the user's, or with None, the way out."""
        if name not in self._networks:
            self._networks[name] = self._make.network(internal=name is not None)
        return self._networks[name]

    def _wait(self, stand_in: _StandIn) -> str | None:
        """Until the start-up has ended. Returns why it failed, if it did."""
        began, used = time.monotonic(), 0.0
        try:
            while True:
                pause_until = time.monotonic() + _IDLE_SECONDS
                while time.monotonic() < pause_until:
                    self._context.stop.pause()
                earlier, used = used, self._inspector.cpu_seconds(stand_in.id)
                container, waited = self._inspect(stand_in), time.monotonic() - began
                if not container.is_running:
                    return self._ending(container, stand_in)
                is_idle = (
                    used - earlier < _IDLE_SHARE * _IDLE_SECONDS and container.health != "starting"
                )
                has_settled = (is_idle and not stand_in.is_job) or waited > _LONGEST_STARTUP_SECONDS
                if has_settled and waited >= self._request.min_startup_seconds:
                    return None
        except ToolError as error:
            return self._context.describe_failure(error)

    def _ending(self, container: Container, stand_in: _StandIn) -> str | None:
        if stand_in.is_job and container.exit_code == 0:
            return None
        output = self._inspector.last_output(container.id, _OUTPUT_LINES).strip()
        last_words = f" Its last output:\n{output}" if output else ""
        return f"its command ended with exit code {container.exit_code}.{last_words}"

    def _inspect(self, stand_in: _StandIn) -> Container:
        if not (container := self._inspector.container(stand_in.id)):
            raise ToolError("a stand-in has vanished")
        return container


def _names_of(container: Container) -> frozenset[str]:
    return frozenset({container.name, container.program.hostname, *container.addresses})
