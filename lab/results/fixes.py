"""The fixes that a report offers, and what a plan with them has shown."""

from collections.abc import Sequence
from typing import Any

from pydantic import ConfigDict, Field

from lab.results.records import Record
from lab.risk.fixes.alternatives import alternative_rounds
from lab.risk.fixes.model import Fix, FixKind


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
    is_alternative: bool = False
    """True if this fix is to be applied instead of an earlier one for the same objects."""
    not_proven_because: str | None = None
    """Why this fix is not proven, although the lab could plan with others."""
    plan: str | None = None
    """In a forecast of several plans: the name of the plan that this fix is for."""

    @classmethod
    def of(cls, fix: Fix, **fields: Any) -> "FixRecord":
        if fix.kind == "moved" and len(fix.moves) == 1:
            fields |= {"from_": fix.moves[0].old, "to": fix.moves[0].new}
        fields = {"note": fix.note, "keeps": tuple(fix.keeps)} | fields
        if fix.warning and not fields.get("proven"):
            fields["note"] += f" {fix.warning}"
        return cls(kind=fix.kind, text=fix.text, **fields)


class WithdrawnFix(Record):
    """A fix that the lab tried, and does not offer."""

    kind: FixKind
    keeps: tuple[str, ...]
    """The addresses of the objects that the fix was meant to keep."""
    reason: str


class FixProof(Record):
    """What became of the fixes of one plan."""

    plan: str | None = None
    not_planned_because: str | None = None
    """Why the lab could not plan with the fixes. Null if it did."""
    still_destroyed: tuple[str, ...] = ()
    """The addresses that the plan with the fixes still replaces or deletes."""
    withdrawn: tuple[WithdrawnFix, ...] = ()


def unproven(fixes: Sequence[Fix], reason: str) -> tuple[tuple[FixRecord, ...], FixProof]:
    alternatives = {id(fix) for later in alternative_rounds(fixes)[1:] for fix in later}
    records = (FixRecord.of(fix, is_alternative=id(fix) in alternatives) for fix in fixes)
    return tuple(records), FixProof(not_planned_because=reason)
