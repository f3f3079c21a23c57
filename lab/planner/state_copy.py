"""A copy of the state that is safe to refresh.

Up to docker provider 3.9.0, a refresh deletes a stopped container whose state has must_run set.
"""

import copy
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from packaging.version import Version

from lab.core.errors import Location, Refused
from lab.terraform import hcl
from lab.terraform.address import instance_address
from lab.terraform.pins import VERSION
from lab.terraform.plan import Change, Plan

_FIRST_SAFE_MAJOR_VERSION = 4
_STATE_VERSION = 4


def is_docker(source: str) -> bool:
    """Forks count too, because they have the same refresh."""
    return source.lower().endswith("/docker")


def locked_docker_versions(lock_file: Path) -> list[str]:
    """The versions of the docker provider in a lock file.

    There can be several, because the Terraform and OpenTofu registries have separate entries.
    """
    if not lock_file.exists():
        return []
    return [
        ((version := block.attribute("version")) and version.literal) or "unknown"
        for block in hcl.parse(lock_file.read_bytes(), lock_file).nested("provider")
        if block.labels and is_docker(block.labels[0])
    ]


def refresh_deletes_stopped(docker_versions: Collection[str]) -> bool:
    """Whether a refresh may delete stopped containers: True for any old or unknown version."""
    return not docker_versions or not all(
        VERSION.fullmatch(version) and Version(version).major >= _FIRST_SAFE_MAJOR_VERSION
        for version in docker_versions
    )


def without_must_run(state: Mapping[str, Any], file: Path) -> dict[str, Any]:
    """Copy the state with must_run turned off, so that a refresh deletes no stopped container.

    Running containers are changed too, because any of them may stop during the plan.
    """
    safe = copy.deepcopy(dict(state))
    if "encrypted_data" in safe:
        raise _refusal("this state is encrypted", file)
    if safe.get("version") != _STATE_VERSION or not isinstance(safe.get("resources"), list):
        raise _refusal("the lab does not know the format of this state", file)
    for instance in [i for found in _container_resources(safe) for i in found["instances"]]:
        if not isinstance(instance.get("attributes"), dict):
            raise _refusal("this state has a container in a format older than Terraform 0.12", file)
        instance["attributes"]["must_run"] = False
    return safe


def with_must_run(plan: Plan, state: Mapping[str, Any]) -> Plan:
    """Take the updates that `without_must_run` has caused out of a plan."""
    stored = {found.before["id"]: found.before.get("must_run") for found in containers(state)}

    def restored(change: Change) -> Change:
        if change.type != "docker_container" or not stored.get(change.before.get("id")):
            return change
        change = replace(change, before={**change.before, "must_run": True})
        if change.action != "update":
            return change
        because = {*change.because} - {"must_run"}
        because |= set() if change.after.get("must_run") else {"must_run"}
        return replace(
            change, because=tuple(sorted(because)), action="update" if because else "none"
        )

    return replace(plan, changes=tuple(map(restored, plan.changes)))


def containers(state: Mapping[str, Any]) -> Iterator[Change]:
    """Yield a "delete" change for each container in the state."""
    for resource in _container_resources(state):
        for instance in resource["instances"]:
            address = instance_address(resource, instance.get("index_key"))
            values, is_deposed = instance["attributes"], "deposed" in instance
            yield Change(address, resource["type"], "delete", before=values, is_deposed=is_deposed)


def without_containers(state: Mapping[str, Any], ids: Collection[str]) -> dict[str, Any]:
    """Copy the state without these containers, as the user's own refresh will leave it."""
    smaller = copy.deepcopy(dict(state))
    for resource in _container_resources(smaller):
        resource["instances"] = [
            i for i in resource["instances"] if i["attributes"]["id"] not in ids
        ]
    return smaller


def _container_resources(state: Mapping[str, Any]) -> list[dict[str, Any]]:
    return [found for found in state["resources"] if found["type"] == "docker_container"]


def _refusal(why: str, file: Path) -> Refused:
    return Refused(
        f"{why}, so the lab cannot make a copy that is safe to plan with. With a docker provider "
        "older than version 4, any plan deletes stopped containers. Check that all your containers "
        "are running, make the plan yourself (plan -out=FILE), and pass it with --plan."
        + (" Or pass --live, which decrypts the copy." if "encrypted" in why else ""),
        Location(file),
    )
