"""Runs stand-ins (temporary copies) of the new containers, and copies of their peers.

A peer is a running container that shares a user-defined network with a new container.
"""

import tarfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from lab.core.errors import ToolError
from lab.drivers.docker.inspection import Container, Inspector
from lab.drivers.docker.temporary_objects import TemporaryObjects, build_tar
from lab.drivers.parallel import on_each
from lab.forecast.platform import RehearsalRequest
from lab.forecast.platforms.docker.affected_resources import AffectedResources
from lab.forecast.platforms.docker.container_fates import StandInSnapshot
from lab.forecast.platforms.docker.filesystem_reader import FilesystemReader
from lab.forecast.platforms.docker.mount_resolver import MountResolver
from lab.forecast.platforms.docker.new_containers import NewContainer
from lab.forecast.platforms.docker.storage import Mount
from lab.forecast.platforms.docker.storage_copies import StorageCopies
from lab.terraform.plan import Plan

_LOCAL_ADDRESSES = ("127.0.0.1", "localhost", "::1", "0.0.0.0")
# A container's start-up counts as over once the container has used less than _IDLE_CPU_SHARE of one
# core for _IDLE_SECONDS.
_IDLE_CPU_SHARE, _IDLE_SECONDS = 0.03, 1.0
_MAX_STARTUP_SECONDS = 60
_JOB_NOT_FINISHED = "the one-off job had not finished. Use --startup-time to wait longer."
_OUTPUT_LINES = 8


@dataclass(frozen=True)
class _StandIn:
    id: str
    # The names and IP addresses that an inventory may use for the real container.
    names: frozenset[str]
    published_ports: frozenset[tuple[str, str]]
    is_job: bool = False


class DockerRehearsal:
    def __init__(
        self,
        reader: FilesystemReader,
        temporary: TemporaryObjects,
        affected: AffectedResources,
        request: RehearsalRequest,
    ) -> None:
        self._context = reader.context
        self._reader = reader
        self._temporary = temporary
        self._affected = affected
        self._request = request
        self._inspector = Inspector(reader.context.engine)
        self._copies = StorageCopies(reader, temporary, affected)
        self._networks: dict[str | None, str] = {}
        self._stand_ins: dict[str, _StandIn] = {}
        self._new = {new.address: new for new in affected.new if new.spec.starts}

    @property
    def hosts(self) -> Mapping[str, str]:
        return {address: new.spec.name or address for address, new in self._new.items()}

    def start(self) -> Mapping[str, str]:
        peers = self._peers() if self._request.with_network else []
        failures = self._start_all(
            {f"the copy of {peer.name}": peer for peer in peers}, self._copy_peer
        )
        return failures | self._start_all(self._new, self._create_stand_in)

    def match(self, name: str, variables: Mapping[str, Any]) -> tuple[str, dict[str, str]] | None:
        """Find the stand-in for an inventory host, by address and port or else by name."""
        host = str(variables.get("ansible_ssh_host") or variables.get("ansible_host") or name)
        port = str(variables.get("ansible_ssh_port") or variables.get("ansible_port") or 22)
        engine_names = (*_LOCAL_ADDRESSES, *self._context.engine.host_names)
        matchers: list[Callable[[_StandIn], bool]] = [
            lambda one: any(
                number == port and host in (ip, *engine_names) for ip, number in one.published_ports
            ),
            lambda one: host in one.names,
            lambda one: name in one.names,
        ]
        for matches in matchers:
            for key, stand_in in self._stand_ins.items():
                if matches(stand_in):
                    return key, {"lab_container": stand_in.id}
        return None

    def container_of(self, address: str) -> str | None:
        return self._stand_ins[address].id if address in self._stand_ins else None

    def observe(self) -> StandInSnapshot:
        addresses = [address for address in self._new if address in self._stand_ins]
        disks = on_each(
            addresses,
            lambda address: self._reader.own_disk(
                self._inspect(self._stand_ins[address]),
                f"the temporary container for {self.hosts[address]}",
            ),
        )
        return StandInSnapshot(dict(zip(addresses, disks, strict=True)), self._copies.observe())

    def _start_all(
        self, originals: Mapping[str, Any], create: Callable[[Any], _StandIn]
    ) -> dict[str, str]:
        failures, created = {}, {}
        for key, original in originals.items():
            try:
                created[key] = create(original)
                self._context.engine.container_action("start", created[key].id)
            except ToolError as error:
                failures[key] = (
                    f"the container did not start: {self._context.describe_failure(error)}"
                )
        started = {key: one for key, one in created.items() if key not in failures}
        for key, why in zip(
            started, on_each(started.values(), self._wait_for_startup), strict=True
        ):
            if why:
                failures[key] = why
            else:
                self._stand_ins[key] = started[key]
        return failures

    def _create_stand_in(self, new: NewContainer) -> _StandIn:
        spec, old = new.spec, new.predecessor
        if not new.image:
            raise ToolError("the new image is not on the engine yet")
        names = frozenset(filter(None, [spec.name, spec.config.hostname]))
        networks = {
            name: [*names, *aliases]
            for name, aliases in self._networks_of(new).items()
            if self._request.with_network
        }
        joined = self._substitute_networks(networks)
        if self._request.with_network:
            joined = {self._substitute_network(None): [], **joined}
        mounts = list(filter(None, map(self._copies.stand_in_mount, new.layout.mounts)))
        container = self._temporary.create_container(
            new.image, spec.config, mounts, networks=joined
        )
        for upload in new.layout.uploads:
            if upload.content is not None:
                (member := tarfile.TarInfo(upload.path)).mode = upload.mode
                self._temporary.unpack(container, "/", build_tar([(member, upload.content)]))
        # Use the ports in the plan too, because a stopped container reports no ports or address.
        ports = [*(spec.change.before.get("ports") or ()), *(spec.change.after.get("ports") or ())]
        published_ports = {(port.get("ip"), str(port.get("external"))) for port in ports}
        if old:
            names |= _names_of(old)
            published_ports |= set(old.published_ports)
        return _StandIn(container, names, frozenset(published_ports), new.is_job)

    def _copy_peer(self, peer: Container) -> _StandIn:
        """Copy a peer. The copy can reach only the stand-ins and the other copies."""
        with self._context.meter(f"Copying {peer.name}") as meter:
            image = self._temporary.image_from_container(peer.id, meter)
        resolver = MountResolver(self._inspector, self._reader.host, Plan(()), ())
        real: list[Mount] = [
            replace(resolver.current_mount(p), copies_image=False) for p in peer.mounts
        ]
        mounts = list(filter(None, map(self._copies.stand_in_mount, real)))
        names = [peer.name, peer.config.hostname]
        networks = self._substitute_networks(
            {n: [*names, *aliases] for n, aliases in peer.networks.items()}
        )
        container = self._temporary.create_container(image, peer.config, mounts, networks=networks)
        return _StandIn(container, _names_of(peer), frozenset(peer.published_ports))

    def _peers(self) -> list[Container]:
        destroyed = {old.container.id for old in self._affected.destroyed}
        names = {name for new in self._new.values() for name in self._networks_of(new)}
        found = {
            peer.id: replace(peer, networks={n: a for n, a in peer.networks.items() if n in names})
            for name in sorted(names)
            for peer in self._inspector.running_containers_on(name)
            if peer.id not in destroyed
        }
        return list(found.values())

    def _networks_of(self, new: NewContainer) -> dict[str, Sequence[str]]:
        """The container's aliases on each of its user-defined networks, by network name."""
        found: dict[str, Sequence[str]] = {}
        for name, aliases in new.spec.networks.items():
            if name is None:
                old = new.predecessor.networks if new.predecessor else {}
                found |= dict.fromkeys(old or ["not named yet"], aliases)
            else:
                found[self._inspector.network_name(name)] = aliases
        return found

    def _substitute_networks(
        self, networks: Mapping[str, Sequence[str]]
    ) -> dict[str, Sequence[str]]:
        return {self._substitute_network(name): aliases for name, aliases in networks.items()}

    def _substitute_network(self, name: str | None) -> str:
        """Return the internal network that the rehearsal uses in place of the network `name`.

        If `name` is None, return the network that gives the stand-ins access to the outside.
        """
        if name not in self._networks:
            self._networks[name] = self._temporary.create_network(internal=name is not None)
        return self._networks[name]

    def _wait_for_startup(self, stand_in: _StandIn) -> str | None:
        """Wait until the start-up is over. Returns the reason if it failed, otherwise None."""
        began, used = time.monotonic(), 0.0
        try:
            while True:
                pause_until = time.monotonic() + _IDLE_SECONDS
                while time.monotonic() < pause_until:
                    self._context.stop.pause()
                earlier, used = used, self._inspector.cpu_seconds(stand_in.id)
                container, waited = self._inspect(stand_in), time.monotonic() - began
                if not container.is_running:
                    return self._exit_failure(container, stand_in)
                is_idle = (
                    used - earlier < _IDLE_CPU_SHARE * _IDLE_SECONDS
                    and container.health != "starting"
                )
                has_settled = (is_idle and not stand_in.is_job) or waited > _MAX_STARTUP_SECONDS
                if has_settled and waited >= self._request.min_startup_seconds:
                    return _JOB_NOT_FINISHED if stand_in.is_job else None
        except ToolError as error:
            return self._context.describe_failure(error)

    def _exit_failure(self, container: Container, stand_in: _StandIn) -> str | None:
        if stand_in.is_job and container.exit_code == 0:
            return None
        output = self._inspector.log_tail(container.id, _OUTPUT_LINES).strip()
        details = f" Its last output:\n{output}" if output else ""
        return f"the container's command exited with code {container.exit_code}.{details}"

    def _inspect(self, stand_in: _StandIn) -> Container:
        if not (container := self._inspector.container(stand_in.id)):
            raise ToolError("a temporary container was removed while the rehearsal was using it")
        return container


def _names_of(container: Container) -> frozenset[str]:
    return frozenset({container.name, container.config.hostname, *container.addresses})
