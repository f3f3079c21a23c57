"""Runs stand-ins (temporary copies) of the new containers, and copies of their peers.

A peer is a running container that shares a user-defined network with a new container.
"""

import secrets
import tarfile
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from lab.core.errors import ToolError
from lab.core.filesystem import Listing
from lab.drivers.docker.inspection import GENERATED_PATHS, Container, ContainerConfig, Inspector
from lab.drivers.docker.temporary_objects import TemporaryObjects, build_tar
from lab.drivers.parallel import on_each
from lab.forecast.containers.fates.container_fates import StandInSnapshot
from lab.forecast.containers.reading.affected_resources import AffectedResources
from lab.forecast.containers.reading.filesystem_reader import FilesystemReader, HelperContainer
from lab.forecast.containers.reading.mount_resolver import MountResolver
from lab.forecast.containers.reading.new_containers import NewContainer
from lab.forecast.containers.rehearsal.default_rehearsal import NO_IMAGE
from lab.forecast.containers.rehearsal.harmless_changes import MountState, changes
from lab.forecast.containers.rehearsal.stand_ins import StandIn, StartupWaiter
from lab.forecast.containers.rehearsal.storage_copies import (
    CannotRehearse,
    CopiedFiles,
    StorageCopies,
)
from lab.forecast.containers.simulation.storage import Mount
from lab.forecast.files.judging import Verdict
from lab.forecast.options import RehearsalRequest
from lab.terraform.plan import Plan

_LOCAL_ADDRESSES = ("127.0.0.1", "localhost", "::1", "0.0.0.0")
_OWN_ADDRESS = "127.0.1.1"


class DockerRehearsal:
    def __init__(
        self,
        reader: FilesystemReader,
        temporary: TemporaryObjects,
        affected: AffectedResources,
        new: Sequence[NewContainer],
        request: RehearsalRequest,
    ) -> None:
        self._context = reader.context
        self._reader = reader
        self._temporary = temporary
        self._affected = affected
        self._request = request
        self._inspector = Inspector(reader.context.engine)
        self._copies = StorageCopies(reader, temporary, affected, is_default=request.is_default)
        self._waiter = StartupWaiter(reader.context, request.min_startup_seconds)
        self._networks: dict[str | None, str] = {}
        self._stand_ins: dict[str, StandIn] = {}
        self._new = {one.address: one for one in new if one.spec.starts}
        self.unfinished: dict[str, str] = {}
        # The address of each inventory host that `match` has found.
        self.inventory_hosts: dict[str, str] = {}
        # The own disk of each restarted container's stand-in, before the stand-in started.
        self._initial_disks: dict[str, MountState] = {}

    @property
    def hosts(self) -> Mapping[str, str]:
        return {address: new.spec.name or address for address, new in self._new.items()}

    def start(self) -> Mapping[str, str]:
        peers = self._peers() if self._request.with_network else []
        failures: dict[str, str] = {}
        copies = {f"the copy of {peer.name}": peer for peer in peers}
        self._start_all(self._create_all(copies, self._copy_peer, failures), failures)
        stand_ins = self._create_all(self._new, self._create_stand_in, failures)
        self._copies.note_initial_state()
        self._initial_disks = {
            address: self._disk_state(address, stand_in)
            for address, stand_in in stand_ins.items()
            if self._new[address].is_restart
        }
        self._start_all(stand_ins, failures)
        return failures

    def match(self, name: str, variables: Mapping[str, Any]) -> tuple[str, dict[str, str]] | None:
        """Find the stand-in for an inventory host, by address and port or else by name."""
        host = str(variables.get("ansible_ssh_host") or variables.get("ansible_host") or name)
        port = str(variables.get("ansible_ssh_port") or variables.get("ansible_port") or 22)
        engine_names = (*_LOCAL_ADDRESSES, *self._context.engine.host_names)
        matchers: list[Callable[[StandIn], bool]] = [
            lambda one: any(
                number == port and host in (ip, *engine_names) for ip, number in one.published_ports
            ),
            lambda one: host in one.names,
            lambda one: name in one.names,
        ]
        for matches in matchers:
            for key, stand_in in self._stand_ins.items():
                if matches(stand_in):
                    self.inventory_hosts[name] = key
                    return key, {"lab_container": stand_in.id}
        return None

    def container_of(self, address: str) -> str | None:
        return self._stand_ins[address].id if address in self._stand_ins else None

    def observe(self) -> StandInSnapshot:
        started = self._new.keys() & self._stand_ins
        restarted = started & self._initial_disks.keys()
        created = [] if self._request.is_default else [*started - restarted]
        listings = on_each(created, lambda key: self._own_disk(key, self._stand_ins[key]))
        disks = dict(zip(created, listings, strict=True))
        contents, harmless = self._copies.observe()
        for address in restarted:
            disks[address] = self._restarted_disk(address, harmless)
        return StandInSnapshot(disks, contents, harmless)

    def _restarted_disk(self, address: str, harmless: dict[str, Verdict]) -> Listing:
        """The real container's own disk with the stand-in's changes. Adds to `harmless`."""
        stand_in, disk = self._stand_ins[address], dict(self._new[address].layout.image.items())
        now, files = self._disk_state(address, stand_in), self._files_of(stand_in)
        disk |= {path: entry for path in GENERATED_PATHS if (entry := now.entries.get(path))}
        for path, entry, verdict in changes(self._initial_disks[address], now, files):
            if verdict:
                harmless[f"{address}:{path}"] = verdict
            elif entry:
                disk[path] = entry
            else:
                disk.pop(path, None)
        return Listing(disk)

    def _disk_state(self, address: str, stand_in: StandIn) -> MountState:
        return MountState.of(self._own_disk(address, stand_in), self._files_of(stand_in))

    def _files_of(self, stand_in: StandIn) -> CopiedFiles:
        return CopiedFiles(self._reader, HelperContainer(stand_in.id, ""))

    def _own_disk(self, address: str, stand_in: StandIn) -> Listing:
        container = self._waiter.inspect(stand_in.id)
        if stand_in.network_holder:
            # Docker wrote the stand-in's /etc/hosts from the settings of the holder.
            container = replace(
                container, config=self._waiter.inspect(stand_in.network_holder).config
            )
        return self._reader.own_disk(container, self.hosts[address])

    def _create_all(
        self,
        originals: Mapping[str, Any],
        create: Callable[[Any], StandIn],
        failures: dict[str, str],
    ) -> dict[str, StandIn]:
        created = {}
        for key, original in originals.items():
            try:
                created[key] = create(original)
            except CannotRehearse as error:
                failures[key] = f"the container did not start: {error}"
            except ToolError as error:
                failures[key] = (
                    f"the container did not start: {self._context.describe_failure(error)}"
                )
        return created

    def _start_all(self, created: Mapping[str, StandIn], failures: dict[str, str]) -> None:
        for key, outcome in self._waiter.start_and_wait(created).items():
            if outcome.failure:
                failures[key] = outcome.failure
            else:
                self._stand_ins[key] = created[key]
            if outcome.doubt:
                self.unfinished[key] = outcome.doubt
        if self._request.is_default:
            # Nothing more is needed from the user's programs, so do not leave them running.
            on_each(created.values(), self._waiter.stop)

    def _create_stand_in(self, new: NewContainer) -> StandIn:
        spec, old = new.spec, new.predecessor
        if not new.image:
            raise CannotRehearse(NO_IMAGE)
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
        image, config, holder = new.image, spec.config, None
        if old and new.is_restart:
            image, config = self._image_from(old), old.config
        is_cut_off = not self._request.with_network and spec.network_mode != "none"
        if is_cut_off:
            config = _resolving_own_name(config)
        if is_cut_off and new.is_job and (holder := self._start_network_holder(image, config)):
            joined = {f"container:{holder}": []}
            config = replace(config, hostname="", domainname="", extra_hosts=())
        container = self._temporary.create_container(image, config, mounts, networks=joined)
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
        return StandIn(
            container,
            names,
            frozenset(published_ports),
            new.is_job,
            predecessor=old,
            is_cut_off=is_cut_off,
            shares_loopback=spec.network_mode.startswith(("host", "container:")),
            network_holder=holder,
        )

    def _start_network_holder(self, image: str, config: ContainerConfig) -> str | None:
        """Start a container without a network, whose counters outlast a job that joins it.

        Returns None if the image has no `sleep`.
        """
        holder = self._temporary.create_container(
            image, replace(config, entrypoint=("sleep",), command=("86400",), init=False)
        )
        with suppress(ToolError):
            self._context.engine.container_action("start", holder)
            return holder
        return None

    def _copy_peer(self, peer: Container) -> StandIn:
        """Copy a peer. The copy can reach only the stand-ins and the other copies."""
        image = self._image_from(peer)
        resolver = MountResolver(
            self._inspector, self._reader.host, Plan(()), (), self._context.secrets.hide
        )
        real: list[Mount] = [
            replace(resolver.current_mount(p), copies_image=False) for p in peer.mounts
        ]
        mounts = list(filter(None, map(self._copies.stand_in_mount, real)))
        names = [peer.name, peer.config.hostname]
        networks = self._substitute_networks(
            {n: [*names, *aliases] for n, aliases in peer.networks.items()}
        )
        container = self._temporary.create_container(image, peer.config, mounts, networks=networks)
        return StandIn(
            container, _names_of(peer), frozenset(peer.published_ports), predecessor=peer
        )

    def _image_from(self, container: Container) -> str:
        with self._context.meter(f"Copying {self._context.secrets.hide(container.name)}") as meter:
            return self._temporary.image_from_container(container.id, meter)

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


def _resolving_own_name(config: ContainerConfig) -> ContainerConfig:
    """Put the host name in /etc/hosts, which Docker does only for a container with a network."""
    name = config.hostname or secrets.token_hex(6)
    return replace(
        config, hostname=name, extra_hosts=(*config.extra_hosts, f"{name}:{_OWN_ADDRESS}")
    )


def _names_of(container: Container) -> frozenset[str]:
    return frozenset({container.name, container.config.hostname, *container.addresses})
