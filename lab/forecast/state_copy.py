"""A copy of the state that is safe to refresh.

Up to docker provider 3.9.0, a refresh deletes a stopped container whose state has must_run set.
"""

import copy
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any

from packaging.version import Version

from lab.model import hcl
from lab.model.errors import Place, Refused
from lab.model.pins import VERSION

_FIRST_SAFE_MAJOR_VERSION = 4
_STATE_VERSION = 4


def locked_docker_versions(lock_file: Path) -> list[str]:
    """A lock file has one entry for each registry, so Terraform's and OpenTofu's can differ."""
    if not lock_file.exists():
        return []
    return [
        ((version := block.attribute("version")) and version.literal) or "unknown"
        for block in hcl.parse(lock_file.read_bytes(), lock_file).nested("provider")
        if block.labels and block.labels[0].lower().endswith("/docker")
    ]


def refresh_deletes_stopped(docker_versions: Collection[str]) -> bool:
    """True unless every version that could run is known to spare a stopped container."""
    return not docker_versions or not all(
        VERSION.fullmatch(version) and Version(version).major >= _FIRST_SAFE_MAJOR_VERSION
        for version in docker_versions
    )


def without_must_run(state: Mapping[str, Any], file: Path) -> dict[str, Any]:
    """Switch must_run off for all containers, since one may stop while the plan runs."""
    safe = copy.deepcopy(dict(state))
    if "encrypted_data" in safe:
        raise _refusal("this state is encrypted", file)
    if safe.get("version") != _STATE_VERSION or not isinstance(safe.get("resources"), list):
        raise _refusal("the lab does not know the format of this state", file)
    for instance in _container_instances(safe):
        if not isinstance(instance.get("attributes"), dict):
            raise _refusal("this state holds a container in a format from before 0.12", file)
        instance["attributes"]["must_run"] = False
    return safe


def _container_instances(state: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    for resource in state["resources"]:
        if resource["type"] == "docker_container":
            yield from resource["instances"]


def _refusal(why: str, file: Path) -> Refused:
    return Refused(
        f"{why}, so the lab cannot make a copy that is safe to plan on: before docker provider 4, "
        "any plan deletes a stopped container. Check that all your containers run, make the plan "
        "yourself (plan -out=FILE), and pass it with --plan.",
        Place(file),
    )
