"""Follows each object from one plan to another, whatever its address has become."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from lab.planner.fixes.state_edits import StateMoves, prefixes, targets
from lab.risk.fixes.model import Fix
from lab.terraform.plan import Change, Plan


@dataclass(frozen=True)
class Comparison:
    """A plan with fixes, in the addresses of the plan without them."""

    kept: frozenset[str]
    destroyed: tuple[str, ...]
    # The objects that only the plan with the fixes destroys.
    newly_destroyed: tuple[str, ...]
    # For each address in the plan with the fixes, the one that its object has without them.
    earlier_address: Mapping[str, str]


def compare(original: Plan, fixed: Plan, fixes: Sequence[Fix]) -> Comparison:
    now, state_moves = _by_stored_address(fixed), StateMoves(fixes)
    forgotten = targets(fixes, "state-rm")
    kept, destroyed, newly_destroyed, earlier = set(), [], [], {}
    for address, old in _by_stored_address(original).items():
        new = now.get(state_moves.destination(address))
        if new:
            earlier[new.address] = old.address
        is_same = new and not new.destroys and new.before.get("id") == old.before.get("id")
        if is_same or (forgotten and not new and not forgotten.isdisjoint(prefixes(address))):
            kept.add(old.address)
        elif old.destroys:
            destroyed.append(old.address)
        elif new and new.destroys:
            destroyed.append(old.address)
            newly_destroyed.append(old.address)
    # A deposed object is deleted wherever it is moved to.
    destroyed += (c.address for c in fixed.changes if c.is_deposed and c.destroys)
    return Comparison(frozenset(kept), tuple(destroyed), tuple(newly_destroyed), earlier)


def first_difference(one: Plan, other: Plan) -> str | None:
    """The address of a resource for which two plans do not do the same to the same object."""

    def effects(plan: Plan) -> dict[tuple[str, bool], object]:
        return {
            (c.address, c.is_deposed): (c.action, c.previous_address, c.before.get("id"), values)
            for c in plan.changes
            if c.action != "read"
            for values in [None if c.action == "none" else _filled(c.after)]
        }

    ones, others = effects(one), effects(other)
    return min(
        (key[0] for key in {*ones, *others} if ones.get(key) != others.get(key)), default=None
    )


def _filled(values: Mapping[str, object]) -> dict[str, object]:
    """Each refresh may turn a null into an empty value."""
    return {name: value for name, value in values.items() if value not in (None, "", [], {})}


def _by_stored_address(plan: Plan) -> dict[str, Change]:
    return {
        change.previous_address or change.address: change
        for change in plan.changes
        if change.before and change.action not in ("create", "read") and not change.is_deposed
    }
