"""The format of lab-accepted.yml."""

from pathlib import Path
from typing import Literal, Self

from pydantic import Field, model_validator

from lab.core.errors import InputError, display_path
from lab.results.upgrade import Finding
from lab.terraform.address import matches
from lab.user_files.fields import Fields, Text
from lab.user_files.paths import HostPath
from lab.user_files.reader import YamlFile, read_yaml
from lab.user_files.validation import validated
from lab.user_files.version_conditions import Conditions


class AcceptedFinding(Fields):
    address: Text
    """One without a key means every instance."""
    kind: Literal["on-upgrade", "perpetual"]
    action: Literal["create", "update", "replace", "delete", "forget"]
    because: list[Text] = Field(default=[])
    """A finding is accepted if all of its attributes are among these."""
    to: Conditions | None = None
    """Only for an upgrade to versions in these ranges."""
    why: Text | None = None

    def covers(self, finding: Finding) -> bool:
        return (
            matches(self.address, finding.address)
            and (self.kind, self.action) == (finding.kind, finding.action)
            and set(finding.because) <= set(self.because)
        )


class AcceptedLoss(Fields):
    path: HostPath | None = None
    """A path or a glob, with all that is below it. If left out, the whole resource."""
    address: Text | None = None
    """Only in this resource. One without a key means every instance."""
    only: Literal["provisioners"] | None = None
    """Trust what this resource's provisioners do, and accept no loss of its files."""
    why: Text | None = None

    @model_validator(mode="after")
    def _names_something(self) -> Self:
        self.require_any("path", "address")
        if self.only and self.path:
            raise ValueError('"only" goes with an address alone. Give the path its own entry.')
        return self


class AcceptedFile(Fields):
    """Findings that do not fail a check."""

    format: Literal[1]
    upgrade: list[AcceptedFinding] = Field(default=[])
    forecast: list[AcceptedLoss] = Field(default=[])


def load_accepted(named: str | None, folder: Path) -> tuple[AcceptedFile, YamlFile]:
    """The file that was named, or else the folder's own, which need not exist."""
    file = Path(named) if named else folder / "lab-accepted.yml"
    if not file.is_file():
        if named:
            raise InputError(f"there is no file {display_path(file)}. Check --accept.")
        return AcceptedFile(format=1), YamlFile(file)
    source = read_yaml(file)
    return validated(AcceptedFile, source.value, source, [], file.parent), source
