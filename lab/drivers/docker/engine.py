"""Connects to the running Docker engine through the Docker SDK, and manages a run's objects."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from functools import cached_property
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any, Literal

import docker
import requests
from docker.errors import APIError, DockerException, NotFound
from docker.types import IPAMConfig

from lab.core.errors import ToolError
from lab.core.stop import Stop
from lab.drivers.docker import compatibility
from lab.drivers.docker.clients import create_client, describe_connection_failure
from lab.drivers.docker.endpoint import Endpoint, selected_endpoint
from lab.drivers.docker.objects import RUN_LABEL as RUN_LABEL
from lab.drivers.docker.objects import ObjectKind as ObjectKind
from lab.drivers.docker.objects import owning_run
from lab.drivers.docker.ssh_tunnel import SshTunnel
from lab.drivers.parallel import on_each


@contextmanager
def docker_errors() -> Iterator[None]:
    try:
        yield
    except APIError as error:
        raise ToolError(f"Docker refused: {error.explanation}") from error
    except (DockerException, requests.RequestException) as error:
        raise ToolError(
            f"Docker stopped answering ({error}). Start it again, then run: lab clean"
        ) from error


class Engine:
    def __init__(
        self, *, allow_remote: bool = False, stop: Stop | None = None, scratch: Path | None = None
    ) -> None:
        """Connect to the selected engine. `stop` and `scratch` serve a connection over SSH."""
        self._selected = self._endpoint = selected_endpoint()
        self.address, self.may_be_remote = self._selected.address, self._selected.may_be_remote
        if not (allow_remote or self._selected.looks_local):
            raise ToolError(
                f"the Docker engine at {self.address} is on another machine, but the lab reaches "
                "its hosts on 127.0.0.1. Only `lab forecast` and `lab restore` can use a remote "
                "engine. Point DOCKER_HOST or `docker context use` at a local engine."
            )
        self._tunnel = None
        with ExitStack() as undo:
            if self._selected.scheme == "ssh":
                self._tunnel = SshTunnel(self.address, stop or Stop(), scratch)
                undo.callback(self._tunnel.close)
                self._endpoint = Endpoint(self._tunnel.local_address)
            try:
                with self.short_lived_client(timeout=30 if self.may_be_remote else 10) as api:
                    about = api.version()
            except (DockerException, requests.RequestException) as error:
                raise ToolError(describe_connection_failure(self._selected, error)) from error
            self.identity = compatibility.identify(about)
            self.architecture: str = about["Arch"]
            self.api = create_client(
                self._endpoint, 120, about["ApiVersion"], one_pool=bool(self._tunnel)
            )
            undo.pop_all()

    @property
    def environment(self) -> dict[str, str]:
        """The variables that point another program at this same engine, while it is open."""
        names = ("DOCKER_TLS_VERIFY", "DOCKER_CERT_PATH", "DOCKER_CONFIG")
        inherited = {name: os.environ[name] for name in names if name in os.environ}
        if self.may_be_remote:
            return inherited | self._endpoint.environment
        return inherited | {"DOCKER_HOST": self.address}

    @cached_property
    def host_names(self) -> frozenset[str]:
        """The names by which this machine reaches the host of a remote engine."""
        real = self._tunnel.real_hostname() if self._tunnel else ""
        return frozenset(filter(None, (self._selected.hostname, real)))

    @cached_property
    @docker_errors()
    def is_rootless(self) -> bool:
        return "name=rootless" in (self.api.info().get("SecurityOptions") or ())

    @cached_property
    @docker_errors()
    def clock_lead(self) -> float:
        """The most seconds by which the engine's clock can be ahead of this machine's clock."""
        if not self.may_be_remote:
            return 0
        asked = time.time()
        return datetime.fromisoformat(self.api.info()["SystemTime"]).timestamp() - asked

    def short_lived_client(self, timeout: int) -> docker.APIClient:
        """Create a separate client for a request that needs a short timeout. Use it in `with`."""
        return create_client(self._endpoint, timeout)

    def is_reachable(self) -> bool:
        with (
            suppress(DockerException, requests.RequestException),
            self.short_lived_client(timeout=15 if self.may_be_remote else 5),
        ):
            return True
        return False

    @docker_errors()
    def inspect(self, kind: ObjectKind, name: str) -> dict[str, Any] | None:
        try:
            found: dict[str, Any] = getattr(self.api, f"inspect_{kind}")(name)
        except NotFound:
            return None
        return found

    @docker_errors()
    def objects_of(self, run_id: str) -> list[dict[str, Any]]:
        """The `docker inspect` output of a run's containers and networks, in a stable order."""
        run_filter: dict[str, Any] = {"label": f"{RUN_LABEL}={run_id}"}
        listed: dict[ObjectKind, list[dict[str, Any]]] = {
            "container": self.api.containers(all=True, filters=run_filter),
            "network": self.api.networks(filters=run_filter),
        }
        names = sorted((kind, found["Id"]) for kind, all_ in listed.items() for found in all_)
        objects = [self.inspect(kind, name) or {} for kind, name in names]
        for found in objects:
            found.get("Mounts", []).sort(key=lambda mount: mount["Destination"])
        return objects

    @docker_errors()
    def last_exit_code(self, container: str, since: float) -> int | None:
        """How a container last ended, even if it is gone. None if the engine no longer knows."""
        wanted: dict[str, Any] = {"container": container, "event": "die"}
        events = self.api.events(int(since), int(time.time()) + 1, wanted, decode=True)
        codes = [event["Actor"]["Attributes"].get("exitCode") for event in events]
        return int(codes[-1]) if codes and codes[-1] else None

    @docker_errors()
    def subnets(self) -> list[IPv4Network | IPv6Network]:
        pools = [pool for net in self.api.networks() for pool in net["IPAM"]["Config"] or []]
        return [ip_network(pool["Subnet"], strict=False) for pool in pools if pool.get("Subnet")]

    @docker_errors()
    def create_network(self, name: str, run_id: str, pools: Sequence[dict[str, Any]] = ()) -> None:
        self.api.create_network(
            name,
            labels={RUN_LABEL: run_id},
            ipam=IPAMConfig(pool_configs=list(pools)) if pools else None,
            enable_ipv6=any(":" in pool["Subnet"] for pool in pools),
        )

    @docker_errors()
    def remove_network(self, name: str) -> None:
        self.api.remove_network(name)

    @docker_errors()
    def create_volume(self, name: str, run_id: str) -> None:
        self.api.create_volume(name, labels={RUN_LABEL: run_id})

    @docker_errors()
    def container_action(
        self, action: Literal["restart", "stop", "start", "kill", "remove"], name: str
    ) -> None:
        if action == "remove":
            # Also remove its anonymous volumes. They have no label, so the clean-up would miss
            # them.
            self.api.remove_container(name, force=True, v=True)
        else:
            getattr(self.api, action)(name)

    @docker_errors()
    def update(self, name: str, restart: str) -> None:
        self.api.update_container(name, restart_policy={"Name": restart})

    @docker_errors()
    def remove_if_newer(self, kind: ObjectKind, name: str, since: float) -> None:
        """Remove the object if it was created after `since` and has no run label."""
        found = self.inspect(kind, name) or {}
        created = found.get("Created") or found.get("CreatedAt")
        # Docker gives a volume's creation time in whole seconds, so a volume that was created in
        # the same second as `since` is kept.
        if (
            created
            and not owning_run(found)
            and datetime.fromisoformat(created).timestamp() > since
        ):
            options = {"force": True, "v": True} if kind == "container" else {}
            getattr(self.api, f"remove_{kind}")(name, **options)

    @docker_errors()
    def remove_run(self, run_id: str) -> None:
        """Remove the containers, networks and volumes of one run."""
        run_filter: dict[str, Any] = {"label": f"{RUN_LABEL}={run_id}"}
        containers = [c["Id"] for c in self.api.containers(all=True, filters=run_filter)]
        _remove_each(lambda c: self.api.remove_container(c, force=True, v=True), containers)
        _remove_each(
            self.api.remove_network, [n["Id"] for n in self.api.networks(filters=run_filter)]
        )
        # A named volume that Docker creates implicitly has no label, so also match by name.
        volumes = [
            volume["Name"]
            for volume in self.api.volumes()["Volumes"] or []
            if owning_run(volume) == run_id or volume["Name"].startswith(f"{run_id}-")
        ]
        _remove_each(self.api.remove_volume, volumes)

    def close(self) -> None:
        self.api.close()
        if self._tunnel:
            self._tunnel.close()


def _remove_each(remove: Callable[[str], object], names: list[str]) -> None:
    def remove_one(name: str) -> None:
        with suppress(NotFound):
            remove(name)

    on_each(names, remove_one)
