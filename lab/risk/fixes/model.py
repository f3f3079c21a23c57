"""The objects that a plan destroys only because their address changed, and the fixes for a plan."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

FixKind = Literal[
    "moved",
    "for-each",
    "state-mv",
    "removed",
    "ignore-changes",
    "pinned-value",
    "untaint",
    "deliver-file",
    "state-rm",
    "remove-trigger",
    "manual",
]


@dataclass(frozen=True, slots=True)
class Move:
    old: str
    new: str


@dataclass(frozen=True)
class IndexShift:
    """The objects of one `count` whose values now belong at other indexes."""

    # The address of the resource or the module that has the `count`, without that index.
    block: str
    # Where each shifted object belongs.
    moves: Sequence[Move]
    # The addresses of the objects that the new code does not describe any more.
    dropped: Sequence[str] = ()


@dataclass(frozen=True)
class Matches:
    # Each deleted object that the plan creates again at another address, instance by instance.
    moves: Sequence[Move] = ()
    shifts: Sequence[IndexShift] = ()
    # The deleted objects that have several equal candidates, which are therefore not matched.
    ambiguous: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # The deleted objects with one equal candidate, whose values say too little for a match.
    uncertain: Mapping[str, str] = field(default_factory=dict)
    # What each matched object was matched by, such as "the same name", by its old address.
    reasons: Mapping[str, str] = field(default_factory=dict)
    # The attributes that the new code changes too, by the old address of a moved object.
    edits: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # Each cycle of replaced objects whose names are now at each other's addresses.
    swaps: Sequence[Sequence[Move]] = ()


@dataclass(frozen=True)
class Fix:
    kind: FixKind
    # HCL or shell commands, ready to paste.
    text: str
    # Whole sentences: where the text goes, and what the fix costs or hides from then on.
    note: str
    # The addresses, as the plan has them, of the objects that the fix is meant to keep.
    keeps: Sequence[str]
    # One move for a `moved` block. For `terraform state mv`, the commands in their order.
    # For ignore_changes, the `moved` blocks that its text has too.
    moves: Sequence[Move] = ()
    # The address, without keys, of the block that the fix edits.
    block: str | None = None
    # The addresses, as the state has them, to untaint or to remove from the state.
    targets: Sequence[str] = ()
    # The paths to add to ignore_changes.
    ignored: Sequence[str] = ()
    # The attributes to set, each with its value as HCL.
    values: Mapping[str, str] = field(default_factory=dict)
    # What the note adds as long as no plan has proven the fix.
    warning: str = ""
    # True if users may well leave this fix out, so that no other's proof may rest on it.
    is_optional: bool = False
