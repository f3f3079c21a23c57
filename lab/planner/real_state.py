"""Reads the user's state: from its local file, from a pulled copy, or from its backend."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lab.core.errors import InputError, Location, ToolError, display_path
from lab.planner.project import UserProject
from lab.terraform import providers
from lab.terraform.address import instance_address, without_keys
from lab.terraform.configuration import Configuration
from lab.toolchain.programs import Toolchain
from lab.workspace.folder import RunFolder
from lab.workspace.settings import Settings

# A state names a provider as provider["registry.terraform.io/hashicorp/null"].alias
_PROVIDER_IN_STATE = re.compile(r'provider\["([^"]+)"\]')


class NoRealState(InputError):
    """There is no state, or none that the lab may plan with the options that it was given."""


@dataclass(frozen=True)
class StateChoice:
    # The values of --state and --live.
    file: Path | None = None
    is_live: bool = False

    @property
    def is_explicit(self) -> bool:
        return self.is_live or self.file is not None


@dataclass(frozen=True)
class RealState:
    document: Mapping[str, Any] = field(repr=False)
    # Where the state comes from, for error messages.
    origin: Path

    @property
    def resources(self) -> list[dict[str, Any]]:
        return list(self.document.get("resources", []))

    def only(self, is_kept: Callable[[Mapping[str, Any]], bool]) -> "RealState":
        resources = list(filter(is_kept, self.resources))
        return RealState({**self.document, "resources": resources}, self.origin)


def provider_of(resource: Mapping[str, Any]) -> str:
    named = _PROVIDER_IN_STATE.search(resource.get("provider", ""))
    return providers.plain_source(named[1]) if named else ""


def block_address(resource: Mapping[str, Any]) -> str:
    return without_keys(instance_address(resource, None))


def read_state(
    choice: StateChoice,
    project: UserProject,
    configuration: Configuration,
    settings: Settings,
    folder: RunFolder,
    toolchain: Toolchain,
) -> RealState:
    """`project.environment` selects the workspace."""
    if choice.file:
        if not choice.file.is_file():
            raise InputError(f"there is no file {display_path(choice.file)}. Check --state.")
        return _parsed(choice.file)
    if message := project.lock_message():
        raise ToolError(message)
    if not (file := project.state_file()):
        raise NoRealState(
            f"the state is in the {project.backend} backend. Pass --live, or --state FILE."
        )
    if not (file.exists() and file.stat().st_size and (state := _parsed(file)).resources):
        raise NoRealState("there is no local state.")
    return state


def _parsed(file: Path) -> RealState:
    try:
        return RealState(dict(json.loads(file.read_bytes())), file)
    except (ValueError, TypeError):
        raise InputError(
            "this is not a state. Write one with: terraform state pull", Location(file)
        ) from None
