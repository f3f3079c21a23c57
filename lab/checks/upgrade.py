"""What an upgrade does, judged from plans that should all have been empty."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from lab.core.secrets import MASK, marked_values
from lab.results.upgrade import Difference, Finding, FindingKind, worst_first
from lab.terraform.plan import Action, Change

UNKNOWN = "(known after apply)"


@dataclass(frozen=True)
class PlanCause:
    """One reason for which a plan is not empty."""

    address: str
    action: Action
    # None for a change that has no attribute to blame, such as a create.
    attribute: str | None


PlanCauses = Mapping[PlanCause, Difference | None]


@dataclass(frozen=True)
class PlanPair:
    """A first plan, and the one that follows once it is applied."""

    first: PlanCauses
    steady: PlanCauses


def plan_causes(
    changes: Iterable[Change], presentable: Callable[[Any], Any]
) -> dict[PlanCause, Difference | None]:
    found: dict[PlanCause, Difference | None] = {}
    for change in changes:
        if change.action in ("none", "read"):
            continue
        for name in change.because:
            found[PlanCause(change.address, change.action, name)] = _difference(
                change, name, presentable
            )
        if not change.because:
            found[PlanCause(change.address, change.action, None)] = None
    return found


def classify(old: PlanPair, upgraded: PlanPair, fresh: PlanPair) -> list[Finding]:
    """`old` follows an apply with the old version, and `upgraded` goes on from there with the
    new one. `fresh` follows an apply with the new version alone."""
    lasting = {**fresh.steady, **upgraded.steady}
    # What the old version also corrects once after a create is no news.
    newborn = {drift: values for drift, values in fresh.first.items() if drift not in old.first}
    groups: dict[tuple[FindingKind, str, Action, bool], dict[PlanCause, Difference | None]] = {}
    for drift, values in {**old.steady, **newborn, **upgraded.first, **lasting}.items():
        kind: FindingKind
        if drift in old.steady:
            kind = "already" if drift in lasting else "fixed"
        else:
            kind = "perpetual" if drift in lasting else "on-upgrade"
        is_hidden = all(drift not in plan for plan in (old.steady, upgraded.first, upgraded.steady))
        groups.setdefault((kind, drift.address, drift.action, is_hidden), {})[drift] = values
    return worst_first(
        Finding(
            address=address,
            action=action,
            because=tuple(sorted(drift.attribute for drift in group if drift.attribute)),
            kind=kind,
            values=tuple(sorted(filter(None, group.values()), key=lambda v: v.attribute)),
            only_when_created=is_hidden,
        )
        for (kind, address, action, is_hidden), group in groups.items()
    )


def _difference(change: Change, name: str, presentable: Callable[[Any], Any]) -> Difference:
    old, new = change.before.get(name), change.after.get(name)
    marks = [
        side.get(name) if isinstance(side, dict) else side
        for side in (change.before_marks, change.after_marks)
    ]
    # Marked on one side is secret on both: the provider reads values back without their marks.
    if marked_values(old, marks[0]) or marked_values(new, marks[1]):
        return Difference(attribute=name, old=MASK, new=MASK)
    new = UNKNOWN if change.unknown.get(name) is True else presentable(new)
    return Difference(attribute=name, old=presentable(old), new=new)
