"""What a planned change does to data."""

from dataclasses import dataclass
from typing import Literal

from lab.terraform.plan import Change

# Worst first.
Outcome = Literal["erased", "recoverable", "blocked", "left-behind", "unknown", "weakened", "kept"]
HARMLESS_OUTCOMES = ("weakened", "kept")
DiskFate = Literal["erased", "left-behind", "unknown", "kept"]

# The rules that hold for every provider, by id. The others are in `types/`.
GENERAL_RULES = {
    "store-destroyed": "A resource that holds data is deleted or replaced",
    "store-forgotten": "A replacement forgets the old object, so the new one starts empty",
    "protection-off": "An attribute that protects data is switched off",
    "disposable-destroyed": "A resource whose contents are made again is deleted or replaced",
    "commands-on-destroy": "A resource runs your own commands when it is deleted or replaced",
    "attribute-not-known": "An update changes an attribute that is newer than the lab's data",
    "type-not-known": "A resource of a type that the lab does not know is deleted or replaced",
    "retention-shorter": "A retention or an expiry gets shorter, in a type that is not known",
    "entry-removed": "A list of columns or disks loses an entry, in a type that is not known",
}
# These sum up what a forecast says of disks, files and side effects.
SUMMARY_RULES = {
    "root-disk-erased": "A machine's root disk is erased",
    "data-disk-erased": "Another disk of a machine, or a volume, is erased",
    "disk-left-behind": "A disk survives, but no machine gets it",
    "disk-unknown": "The lab cannot tell what happens to a disk",
    "files-erased": "Files of a container or a volume are lost, or differ afterwards",
    "files-unknown": "The lab cannot tell what happens to files of a container or a volume",
    "side-effect": "A provisioner, an action or a command runs while data survives",
    "left-out-of-plan": "The plan omits a resource, and planning may have failed",
}
# The source of those rules.
MANUAL = "docs/data-stores.md"
# A rule raises one of these if the plan has a shape that the rule does not expect.
UNEXPECTED_SHAPE = (LookupError, TypeError, AttributeError, ValueError)


def disk_rule(fate: DiskFate, is_root: bool) -> str | None:
    erased = "root-disk-erased" if is_root else "data-disk-erased"
    return {"kept": None, "erased": erased}.get(fate, f"disk-{fate}")


@dataclass(frozen=True, slots=True)
class Risk:
    outcome: Outcome
    rule: str
    """The id of the rule that found the risk. docs/rules.md lists them."""
    reason: str
    source: str = MANUAL
    """Where the rule's claim comes from: a web address, or a page of the lab's manual."""
    attribute: str | None = None
    """For an update: the attribute that decides, with its value now and in the plan."""
    old: str | None = None
    new: str | None = None
    recovery: str | None = None
    """Whether, how and until when the data can be brought back."""
    accepted: bool = False

    @property
    def values(self) -> str | None:
        """The old and the new value as one text, by which an entry can accept just this change."""
        return f"{self.old or ''} -> {self.new or ''}".strip() if self.old or self.new else None

    @property
    def shown_outcome(self) -> str:
        """A password that is made again has no data to lose, but it is not "kept" either."""
        return "regenerated" if self.rule == "disposable-destroyed" else self.outcome

    @property
    def stops_apply(self) -> bool:
        return self.outcome not in HARMLESS_OUTCOMES and not self.accepted


@dataclass(frozen=True, slots=True)
class Store:
    kind: str
    """What the resource is, such as "database"."""
    name: str | None = None
    """The name by which its service knows it."""
    holds: str | None = None
    backup: str | None = None
    """A command that takes a backup. Words in capitals are for you to fill in."""


@dataclass(frozen=True)
class AssessedChange:
    change: Change
    # Empty for a destroyed resource that holds only what Terraform put there.
    risks: tuple[Risk, ...] = ()
    store: Store | None = None
    # Whole sentences that say how to keep the data.
    advice: str | None = None
