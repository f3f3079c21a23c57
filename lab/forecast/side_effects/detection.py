"""Finds the parts of an apply, such as provisioners, whose writes the lab cannot predict."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cached_property
from typing import TYPE_CHECKING

from lab.core.errors import InputError
from lab.planner.project import UserProject
from lab.risk.known_types import KnownTypes
from lab.terraform.address import without_keys
from lab.terraform.plan import Change, Plan
from lab.terraform.references import configuration_of

if TYPE_CHECKING:
    from lab.terraform.configuration import Configuration

UNKNOWN_TYPE = "has a type whose effect on files is unknown to the lab"

# An Azure extension runs the user's commands if its own `type` is one of these.
_AZURE_EXTENSIONS = "azurerm_virtual_machine*_extension"
_SCRIPT_EXTENSIONS = ("CustomScript*", "RunCommand*")
# The data sources that can write files. All others are assumed only to read.
_WRITING_DATA_SOURCES = ("external", "archive_file", "local_command", "shell_script")


@dataclass(frozen=True)
class SideEffect:
    """A part of the apply, such as a provisioner, whose writes the lab cannot predict."""

    change: Change
    # What the resource does, such as "runs a local-exec provisioner".
    description: str
    is_provisioner: bool = False


@dataclass
class SideEffectFinder:
    plan: Plan
    project: UserProject
    types: KnownTypes = field(default_factory=KnownTypes)

    def find(self) -> Iterator[SideEffect]:
        for change in self.plan.changes:
            if provisioner := self._running_provisioner(change):
                yield SideEffect(change, f"runs a {provisioner} provisioner", is_provisioner=True)
            elif change.action == "read" and change.type in _WRITING_DATA_SOURCES:
                yield SideEffect(change, "is read during the apply, and can write files")
            elif change.action in ("create", "update", "replace") and self._runs_commands(change):
                yield SideEffect(change, "runs commands whose effect is unknown to the lab")
            elif change.action in ("create", "update", "replace", "delete") and not self.types.get(
                change.type
            ):
                yield SideEffect(change, UNKNOWN_TYPE)
        for action in self.plan.actions:
            if not self.types.is_harmless_action(action.type):
                change = Change(action.address, "action", "none")
                yield SideEffect(change, "is invoked by the apply")

    def find_local(self) -> Iterator[SideEffect]:
        """The side effects that can reach only the files on this machine."""
        for change in self.plan.changes:
            if self._has_unknown_path(change):
                yield SideEffect(change, "writes to a path that is not known before the apply")

    def _has_unknown_path(self, change: Change) -> bool:
        if change.type == "docker_container" and change.creates:
            from lab.forecast.containers.planned.container_spec import ContainerSpec

            return ContainerSpec(self.plan, change).writes_to_unknown_path
        if change.type.startswith("local_"):
            from lab.forecast.containers.planned.local_files import has_unknown_path

            return has_unknown_path(change)
        return False

    def _running_provisioner(self, change: Change) -> str | None:
        if not (change.creates or change.destroys):
            return None
        listed = configuration_of(self.plan, change.address).get("provisioners", [])
        kinds: list[str] = [provisioner["type"] for provisioner in listed]
        for kind, when in zip(kinds, self._when_values(change, len(kinds)), strict=True):
            if {"create": change.creates, "destroy": change.destroys}.get(when, True):
                return kind
        # A `removed` block can hold provisioners too, and the plan's JSON leaves it out.
        return self._provisioner_in_removed_block(change) if change.action == "delete" else None

    def _when_values(self, change: Change, count: int) -> list[str]:
        """Read each provisioner's `when` from the .tf files, because the plan's JSON omits it.

        Every value is "either" if the files cannot be read or do not match the plan.
        """
        found = (
            self._configuration.find(without_keys(change.address))
            if count and self._configuration
            else []
        )
        attributes = [
            inner.attribute("when") for block in found for inner in block.nested("provisioner")
        ]
        values = [when.value.strip('"') if when else "create" for when in attributes]
        return values if len(values) == count else ["either"] * count

    def _provisioner_in_removed_block(self, change: Change) -> str | None:
        address = without_keys(change.address)
        return next((kind for end, kind in self._removed if address.endswith(end)), None)

    @cached_property
    def _removed(self) -> list[tuple[str, str]]:
        """The address in each `removed` block, with the type of each of its provisioners."""
        return [
            (origin.value.strip('"'), provisioner.labels[0])
            for block in (self._configuration.blocks() if self._configuration else ())
            if block.name == "removed" and (origin := block.attribute("from"))
            for provisioner in block.nested("provisioner")
        ]

    @cached_property
    def _configuration(self) -> "Configuration | None":
        if not self.project.has_code:
            return None
        with suppress(InputError, OSError):
            return self.project.configuration()
        return None

    def _runs_commands(self, change: Change) -> bool:
        if fnmatchcase(change.type, _AZURE_EXTENSIONS):
            kind = change.after.get("type")
            return not kind or any(fnmatchcase(kind, pattern) for pattern in _SCRIPT_EXTENSIONS)
        return bool((known := self.types.get(change.type)) and known.category == "runs_commands")
