"""Connects to the running Docker engine through the Docker SDK, and manages a run's objects."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Any, Literal
from urllib.parse import urlsplit

import docker
import requests
from docker.context import ContextAPI
from docker.errors import APIError, DockerException, NotFound
from docker.types import IPAMConfig, IPAMPool

from lab.core.errors import ToolError
from lab.drivers.docker import compatibility
from lab.drivers.parallel import on_each

# Every Docker object of a run has this label, with the run's id as its value.
RUN_LABEL = "lifecycle-lab.run"

ObjectKind = Literal["container", "network", "volume"]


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
    def __init__(self) -> None:
        self.address = _address()
        try:
            with short_lived_client(timeout=10) as api:
                about = api.version()
        except (DockerException, requests.RequestException) as error:
            fix = (
                'Add your user to the group "docker" and log in again.'
                if "PermissionError" in str(error)
                else "Install and start Docker (https://docs.docker.com/get-docker/), "
                "or point DOCKER_HOST at a running engine."
            )
            raise ToolError(f"Docker does not answer at {self.address}. {fix}") from error
        self.identity = compatibility.identify(about)
        self.architecture: str = about["Arch"]
        self.api = docker.from_env(version=about["ApiVersion"], timeout=120).api

    @property
    def environment(self) -> dict[str, str]:
        """The variables that point another program at this same engine."""
        names = ("DOCKER_TLS_VERIFY", "DOCKER_CERT_PATH", "DOCKER_CONFIG")
        return {"DOCKER_HOST": self.address} | {n: os.environ[n] for n in names if n in os.environ}

    def is_reachable(self) -> bool:
        with suppress(DockerException, requests.RequestException), short_lived_client(timeout=5):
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
    def subnets(self) -> list[IPv4Network | IPv6Network]:
        pools = [pool for net in self.api.networks() for pool in net["IPAM"]["Config"] or []]
        return [ip_network(pool["Subnet"], strict=False) for pool in pools if pool.get("Subnet")]

    @docker_errors()
    def create_network(self, name: str, run_id: str, subnets: Sequence[str] = ()) -> None:
        pools = [IPAMPool(subnet=subnet) for subnet in subnets]
        self.api.create_network(
            name,
            labels={RUN_LABEL: run_id},
            ipam=IPAMConfig(pool_configs=pools) if pools else None,
            enable_ipv6=any(":" in subnet for subnet in subnets),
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


def owning_run(details: dict[str, Any]) -> str | None:
    """Return the id of the run that created an object, given its `docker inspect` output."""
    labels = details.get("Config", details).get("Labels") or {}
    return str(labels[RUN_LABEL]) if RUN_LABEL in labels else None


def short_lived_client(timeout: int) -> docker.APIClient:
    """Create a separate Docker client for a request that needs a short timeout. Use in `with`."""
    return docker.from_env(timeout=timeout).api


def _remove_each(remove: Callable[[str], object], names: list[str]) -> None:
    def remove_one(name: str) -> None:
        with suppress(NotFound):
            remove(name)

    on_each(names, remove_one)


@docker_errors()
def _address() -> str:
    address: str = (
        os.environ.get("DOCKER_HOST")
        or ContextAPI.kwargs_from_context().get("base_url")
        or "unix:///var/run/docker.sock"
    ).replace("http+unix://", "unix://")
    parts = urlsplit(address)
    if parts.scheme != "unix" and parts.hostname not in ("127.0.0.1", "localhost", "::1"):
        raise ToolError(
            f"the Docker engine at {address} is on another machine, but the lab reaches its "
            "hosts on 127.0.0.1. Point DOCKER_HOST or `docker context use` at a local engine."
        )
    return address
