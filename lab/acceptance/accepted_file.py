"""The format of lab-accepted.yml."""

from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, PrivateAttr, model_validator

from lab.core.errors import InputError, Location, display_path
from lab.results.forecast import Group, HostForecast
from lab.results.upgrade import Finding
from lab.terraform.address import matches, matches_glob
from lab.terraform.plan import Action
from lab.user_files.fields import Fields, Text, Texts, invalid, one_or_many
from lab.user_files.paths import HostPath
from lab.user_files.reader import YamlFile, read_yaml
from lab.user_files.validation import validated
from lab.user_files.version_conditions import VersionConditions

Actions = Annotated[
    list[Action],
    Field(min_length=1),
    BeforeValidator(one_or_many, json_schema_input_type=Action | list[Action]),
]


class _Entry(Fields):
    @model_validator(mode="before")
    @classmethod
    def _refuse_empty_limits(cls, given: Any) -> Any:
        """An empty field would limit nothing, so the entry would accept more than was meant."""
        for name, value in given.items() if isinstance(given, dict) else ():
            if name in cls.model_fields and name != "why" and value in (None, "", {}):
                raise invalid(f'"{name}" is empty. Fill it in, or leave it out.', name)
        return given


class AcceptedFinding(_Entry):
    address: Text
    """The resource's address. An address without a key matches every instance."""
    kind: Literal["on-upgrade", "perpetual"]
    """`on-upgrade` for a change that happens once, or `perpetual` for one on every apply."""
    action: Literal["create", "update", "replace", "delete", "forget"]
    """The planned action to accept."""
    because: list[Text] = Field(default=[])
    """The attributes that may cause the change. If another one does too, it is not accepted."""
    to: VersionConditions | None = None
    """Limits the entry to new versions in these ranges, by tool, provider or module."""
    why: Text | None = None
    """A note on why the finding is acceptable."""

    def covers(self, finding: Finding) -> bool:
        return (
            matches(self.address, finding.address)
            and (self.kind, self.action) == (finding.kind, finding.action)
            and set(finding.because) <= set(self.because)
        )


class AcceptedLoss(_Entry):
    path: HostPath | None = None
    """The path or glob to accept, with its contents. Omit it to accept the whole resource."""
    address: Text | None = None
    """Limits the entry to this resource. An address without a key matches every instance, and *
    matches any text."""
    type: Text | None = None
    """Limits the entry to the resources whose type matches this name or glob."""
    rule: Texts | None = None
    """Accept only what these rules find, such as `root-disk-erased`."""
    values: Texts | None = None
    """Limits `rule` to the updates from and to these values, each written as "OLD -> NEW"."""
    plan: Text | None = None
    """Limits the entry to the plans whose path, as the summary shows it, matches this glob."""
    group: Group | None = None
    """Accept this kind of file on a machine, such as `packages`, instead of a path."""
    only: Literal["provisioners"] | None = None
    """Trust this resource's provisioners, without accepting the loss of any of its files."""
    action: Actions | None = None
    """Limits the entry to these planned actions. Without it, the entry accepts no deletion."""
    because: list[Text] | None = None
    """The attributes that may cause the change. If another one does too, it is not accepted."""
    id: Text | None = None
    """Limits the entry to the object that has this id now, and so not to its replacement."""
    why: Text | None = None
    """A note on why the loss is acceptable. Reports show it."""
    _location: Location = PrivateAttr(Location(Path("lab-accepted.yml")))

    @property
    def location(self) -> Location:
        return self._location

    @property
    def is_for_resource(self) -> bool:
        return not (self.path or self.group or self.only or self.rule)

    def is_about(self, address: str, resource_type: str | None = None) -> bool:
        if self.type and resource_type and not fnmatchcase(resource_type, self.type):
            return False
        return not self.address or matches_glob(self.address, address)

    def mismatch(self, change: HostForecast) -> str | None:
        """Say how a change to this entry's resource differs from the one that the entry accepts."""
        if self.action and change.action not in self.action:
            return f'the action is "{change.action}", not "{" or ".join(self.action)}"'
        if change.action == "delete" and not (self.action or self.only):
            return 'the resource is deleted, and the entry has no "action: delete"'
        if self.because is not None:
            if others := [name for name in change.because if name not in self.because]:
                return f"the change is also caused by {', '.join(others)}"
            if self.because and not change.because:
                return f"the change is not caused by {' or '.join(self.because)}"
        return "the object has another id" if self.id and self.id != change.id else None

    @model_validator(mode="after")
    def _require_path_or_address(self) -> Self:
        if self.group and (self.path or self.only):
            raise invalid(
                '"group" cannot be combined with "path" or "only". Give it its own entry.'
            )
        if self.values and not self.rule:
            raise invalid('"values" limits a rule. Add "rule".', "values")
        if self.rule and (self.path or self.group or self.only):
            raise invalid('"rule" accepts no files by name. Give it its own entry.')
        if not (self.path or self.address or self.group or self.type or self.rule):
            raise invalid(
                "this entry accepts nothing. Give it a path, an address, a type or a rule."
            )
        if self.only and self.path:
            raise invalid('"only" cannot be combined with "path". Give the path its own entry.')
        return self


class AcceptedFile(Fields):
    """The findings and losses that a team has accepted. They no longer fail a command."""

    format: Literal[1]
    """The version of this file format."""
    upgrade: list[AcceptedFinding] = Field(default=[])
    """The accepted findings of `lab upgrade`."""
    forecast: list[AcceptedLoss] = Field(default=[])
    """The accepted losses of `lab forecast`."""


def load_accepted(named: str | None, folder: Path) -> tuple[AcceptedFile, YamlFile]:
    """Load the file given with --accept, or else the folder's lab-accepted.yml if it exists."""
    file = Path(named) if named else folder / "lab-accepted.yml"
    if not file.is_file():
        if named:
            raise InputError(f"there is no file {display_path(file)}. Check --accept.")
        return AcceptedFile(format=1), YamlFile(file)
    source = read_yaml(file)
    accepted = validated(AcceptedFile, source.value, source, [], file.parent)
    for number, entry in enumerate(accepted.forecast):
        entry._location = source.location(["forecast", number])
    return accepted, source
