"""Without --live, a docker provider is pointed at the lab's engine, so that must be its own."""

from collections.abc import Callable
from contextlib import closing
from typing import TYPE_CHECKING

from lab.core.errors import InputError
from lab.planner.real_state import RealState, provider_of
from lab.terraform import providers
from lab.terraform.configuration import Configuration
from lab.terraform.pins import DOCKER

if TYPE_CHECKING:
    from lab.drivers.docker.engine import Engine, ObjectKind

# Volumes and images do not identify an engine, because another one may have the same ids.
_KINDS: dict[str, "ObjectKind"] = {"docker_container": "container", "docker_network": "network"}


def require_own_engine(
    configuration: Configuration, state: RealState, connect: Callable[[], "Engine"]
) -> None:
    """An address has many spellings, so an engine that has the provider's objects is right too."""
    for use in providers.uses(configuration):
        if use.source != DOCKER or use.block.name != "provider":
            continue
        named = use.block.attribute("context") or use.block.attribute("host")
        alias = (item := use.block.attribute("alias")) and item.literal
        resources = [
            resource
            for resource in state.resources
            if provider_of(resource) == DOCKER and resource["mode"] == "managed"
            if resource["provider"].partition('"]')[2].lstrip(".").partition("[")[0]
            == (alias or "")
        ]
        if not named or not resources:
            continue
        with closing(connect()) as engine:
            if (named.literal or "").rstrip("/") == engine.address.rstrip("/") or any(
                engine.inspect(_KINDS[resource["type"]], found)
                for resource in resources
                if resource["type"] in _KINDS
                for instance in resource["instances"]
                if (found := instance.get("attributes", {}).get("id"))
            ):
                continue
            raise InputError(
                "this provider names its own Docker engine, and none of its containers or networks "
                f"is on the one at {engine.address}. To plan against its own engine, pass --live.",
                named.location,
            )
