"""Classifies the changes that Terraform plans before and after a version upgrade.

The copy has no pending edits, so every planned change is a finding.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from lab.checks.planned_edits import with_unknowns
from lab.core.secrets import MASK, marked_values
from lab.results.upgrade import Difference, Finding, FindingKind, worst_first
from lab.terraform.plan import Action, Change

UNKNOWN = "(known after apply)"


@dataclass(frozen=True)
class PlanCause:
    """One reason why a plan is not empty."""

    address: str
    action: Action
    # The attribute that causes the change. None if there is none, as for a create.
    attribute: str | None


PlanCauses = Mapping[PlanCause, Difference | None]


@dataclass(frozen=True)
class PlanPair:
    """Why each of two consecutive plans is not empty. `second` follows the apply of `first`."""

    first: PlanCauses
    second: PlanCauses


def plan_causes(
    changes: Iterable[Change], for_display: Callable[[Any], Any]
) -> dict[PlanCause, Difference | None]:
    found: dict[PlanCause, Difference | None] = {}
    for change in changes:
        if change.action in ("none", "read"):
            continue
        for name in change.because:
            found[PlanCause(change.address, change.action, name)] = difference(
                change, name, for_display
            )
        if not change.because:
            found[PlanCause(change.address, change.action, None)] = None
    return found


def classify(old: PlanPair, upgraded: PlanPair, fresh: PlanPair) -> list[Finding]:
    """Turn three pairs of plans into findings.

    `old` was planned with the old version, after an apply with the old version. `upgraded`
    continues from that state with the new version. `fresh` was planned in a separate copy that
    has only ever used the new version.
    """
    recurring = {**fresh.second, **upgraded.second}
    # Ignore a one-time change after creation if the old version makes that change too.
    after_create = {
        cause: values for cause, values in fresh.first.items() if cause not in old.first
    }
    groups: dict[tuple[FindingKind, str, Action, bool], dict[PlanCause, Difference | None]] = {}
    for cause, values in {**old.second, **after_create, **upgraded.first, **recurring}.items():
        kind: FindingKind
        if cause in old.second:
            kind = "already" if cause in recurring else "fixed"
        else:
            kind = "perpetual" if cause in recurring else "on-upgrade"
        only_when_created = all(
            cause not in plan for plan in (old.second, upgraded.first, upgraded.second)
        )
        groups.setdefault((kind, cause.address, cause.action, only_when_created), {})[cause] = (
            values
        )
    first_actions = {cause.address: cause.action for cause in upgraded.first}
    return worst_first(
        Finding(
            address=address,
            action=action,
            because=tuple(sorted(cause.attribute for cause in group if cause.attribute)),
            kind=kind,
            values=tuple(sorted(filter(None, group.values()), key=lambda v: v.attribute)),
            only_when_created=only_when_created,
            first_apply=first_actions.get(address, "none") if kind == "fixed" else None,
        )
        for (kind, address, action, only_when_created), group in groups.items()
    )


def difference(change: Change, name: str, for_display: Callable[[Any], Any]) -> Difference:
    old, new = change.before.get(name), change.after.get(name)
    marks = [
        side.get(name) if isinstance(side, dict) else side
        for side in (change.before_marks, change.after_marks)
    ]
    # Mask both values if either is sensitive. A value that the provider reads back is no longer
    # marked as sensitive, but may be the same secret.
    if marked_values(old, marks[0]) or marked_values(new, marks[1]):
        return Difference(attribute=name, old=MASK, new=MASK)
    new = with_unknowns(new, change.unknown.get(name), UNKNOWN)
    shown = UNKNOWN if new is UNKNOWN else for_display(new)
    return Difference(attribute=name, old=for_display(old), new=shown)
