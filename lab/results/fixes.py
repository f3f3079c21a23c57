"""The fixes that a report offers, and what a plan with them has shown."""

from pydantic import ConfigDict, Field

from lab.results.records import Record
from lab.risk.fixes.model import FixKind


class FixRecord(Record):
    model_config = ConfigDict(serialize_by_alias=True, validate_by_name=True)

    kind: FixKind
    text: str
    """HCL or shell commands, ready to paste."""
    proven: bool = False
    """True if the lab planned a private copy with this fix, and the plan keeps the objects."""
    from_: str | None = Field(default=None, alias="from")
    to: str | None = None
    note: str = ""
    """Where the text goes, and what the fix costs or hides from then on."""
    keeps: tuple[str, ...] = ()
    """The addresses of the objects that the fix is meant to keep."""
    plan: str | None = None
    """In a forecast of several plans: the name of the plan that this fix is for."""


class FixProof(Record):
    """What became of the fixes of one plan."""

    plan: str | None = None
    not_planned_because: str | None = None
    """Why the lab could not plan with the fixes. Null if it did."""
    still_destroyed: tuple[str, ...] = ()
    """The addresses that the plan with the fixes still replaces or deletes."""
