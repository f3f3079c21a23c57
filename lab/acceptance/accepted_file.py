"""The format of lab-accepted.yml."""

from pathlib import Path
from typing import Literal, Self

from pydantic import Field, model_validator

from lab.core.errors import InputError, display_path
from lab.results.forecast import Group
from lab.results.upgrade import Finding
from lab.terraform.address import matches
from lab.user_files.fields import Fields, Text, invalid
from lab.user_files.paths import HostPath
from lab.user_files.reader import YamlFile, read_yaml
from lab.user_files.validation import validated
from lab.user_files.version_conditions import VersionConditions


class AcceptedFinding(Fields):
    address: Text
    """The resource's address. An address without a key matches every instance."""
    kind: Literal["on-upgrade", "perpetual"]
    """`on-upgrade` for a change that happens once, or `perpetual` for one on every apply."""
    action: Literal["create", "update", "replace", "delete", "forget"]
    """The planned action to accept."""
    because: list[Text] = Field(default=[])
    """The attributes that may cause the change. If another one does too, it is not accepted."""
    to: VersionConditions | None = None
    """Limits the entry to upgrades whose new versions are in these ranges, by tool or provider."""
    why: Text | None = None
    """A note on why the finding is acceptable."""

    def covers(self, finding: Finding) -> bool:
        return (
            matches(self.address, finding.address)
            and (self.kind, self.action) == (finding.kind, finding.action)
            and set(finding.because) <= set(self.because)
        )


class AcceptedLoss(Fields):
    path: HostPath | None = None
    """The path or glob to accept, with its contents. Omit it to accept the whole resource."""
    address: Text | None = None
    """Limits the entry to this resource. An address without a key matches every instance."""
    plan: Text | None = None
    """Limits the entry to the plans whose path, as the summary shows it, matches this glob."""
    group: Group | None = None
    """Accept this kind of file on a machine, such as `packages`, instead of a path."""
    only: Literal["provisioners"] | None = None
    """Trust this resource's provisioners, without accepting the loss of any of its files."""
    why: Text | None = None
    """A note on why the loss is acceptable."""

    @model_validator(mode="after")
    def _require_path_or_address(self) -> Self:
        if self.group and (self.path or self.only):
            raise invalid(
                '"group" can be combined only with "address" and "plan". Give it its own entry.'
            )
        if not (self.path or self.address or self.group):
            raise invalid("this entry accepts nothing. Give it a path, an address or both.")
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
    return validated(AcceptedFile, source.value, source, [], file.parent), source
