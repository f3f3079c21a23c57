"""Finds the objects that a plan destroys or relabels only because their address changed."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from lab.risk.fixes.addresses import (
    Steps,
    block_of,
    is_counted,
    is_index,
    is_managed,
    is_moved_implicitly,
    joined,
    keys_of,
    steps,
    without_indexes,
)
from lab.risk.fixes.model import IndexShift, Matches, Move
from lab.risk.known_types import KnownTypes
from lab.terraform.plan import Change, Plan

if TYPE_CHECKING:
    from lab.risk.fixes.pairing import Pairing


def match_objects(plan: Plan, types: KnownTypes) -> Matches:
    matches = _matched(plan, types)
    shifted = {a for shift in matches.shifts for move in shift.moves for a in (move.old, move.new)}
    replaced = [c for c in plan.changes if c.action == "replace" and c.reason != "tainted"]
    replaced = [c for c in replaced if c.address not in shifted and is_managed(c)]
    if len({change.type for change in replaced}) == len(replaced):
        return matches
    from lab.risk.fixes.swaps import find_swaps

    return replace(matches, swaps=tuple(find_swaps(plan, types, replaced)))


def _matched(plan: Plan, types: KnownTypes) -> Matches:
    if not (changes := _may_have_moved(plan)):
        return Matches()
    from lab.risk.fixes.evidence import STRONGEST_FIRST
    from lab.risk.fixes.pairing import Pairing

    pairing = Pairing(plan, types, changes)
    # Each new pair can settle its neighbours, so start again from the strongest evidence.
    while len(pairing.old_of) < len(pairing.new) and len(pairing.new_of) < len(pairing.old):
        if not any(pairing.settle(evidence(pairing)) for evidence in STRONGEST_FIRST):
            break
    return _as_matches(pairing)


def _may_have_moved(plan: Plan) -> list[Change]:
    """The changes that could be one end of a move. Most plans have none."""
    changed = [c for c in plan.changes if c.action != "none" and is_managed(c)]
    ends = [c for c in changed if c.action in ("create", "delete") or _can_shift(c)]
    old_types = {c.type for c in ends if c.action != "create"}
    new_types = {c.type for c in ends if c.action != "delete"}
    counted = Counter(change.type for change in ends)
    if not any(counted[name] > 1 for name in old_types & new_types):
        return []
    # An object without values of its own shows no change when its neighbours shift.
    shifting = [c.address for c in ends if c.action in ("update", "replace")]
    users = [c.address for c in ends if c.action != "create" and is_counted(c.address)]
    used = {block for address in users for block in plan.dependencies.get(address, ())}
    if not (shifting or used):
        return ends
    blocks = {block_of(address) for address in shifting}
    counts = {_outermost_count(c.address) for c in ends if shifting}
    return ends + [
        change
        for change in plan.changes
        if change.action == "none" and _can_shift(change) and is_managed(change)
        if _outermost_count(change.address) in counts
        or block_of(change.address) in used
        or not blocks.isdisjoint(plan.dependencies.get(change.address, ()))
    ]


def _can_shift(change: Change) -> bool:
    return is_counted(change.address) or is_moved_implicitly(change)


def _outermost_count(address: str) -> Steps:
    parts = steps(address)
    return parts[: next((n for n, step in enumerate(parts) if is_index(step)), -1)]


def _as_matches(pairing: "Pairing") -> Matches:
    old_objects, (ambiguous, uncertain) = pairing.old, _candidates(pairing)
    moves = [Move(old, new) for old in old_objects if (new := pairing.new_of.get(old, old)) != old]

    def is_taken(address: str) -> bool:
        """Whether both the state and the new configuration have this address."""
        is_in_both = address in old_objects and address in pairing.new
        return is_in_both and not is_moved_implicitly(old_objects[address])

    counts = {
        _shifted_count(move, move.old if is_taken(move.old) else move.new)
        for move in moves
        if is_taken(move.old) or is_taken(move.new)
    }

    def count_of(address: str) -> Steps | None:
        parts = steps(address) if counts else ()
        return next((parts[:n] for n in range(1, len(parts), 2) if parts[:n] in counts), None)

    by_count, dropped = defaultdict(list), defaultdict(list)
    for move in moves:
        by_count[count_of(move.old) or count_of(move.new)].append(move)
    for address in old_objects:
        if address not in pairing.new_of:
            dropped[count_of(address)].append(address)
    shifts = [
        IndexShift(joined(count), tuple(found), tuple(dropped[count]))
        for count, found in by_count.items()
        # To make room, a shift would have to give up an object that may well be wanted.
        if count and not any(move.new in ambiguous for move in found)
    ]
    deleted = {old: new for old, new in ambiguous.items() if old_objects[old].action == "delete"}
    plain = tuple(by_count[None])
    edits = {move.old: found for move in plain if (found := pairing.edits(move.old))}
    return Matches(plain, tuple(shifts), deleted, uncertain, pairing.reasons, edits)


def _shifted_count(move: Move, taken: str) -> Steps:
    old, new, parts = steps(move.old), steps(move.new), steps(taken)
    if without_indexes(move.old) == without_indexes(move.new):
        return old[: next(n for n, step in enumerate(old) if step != new[n])]
    return parts[: max(n for n, step in enumerate(parts) if is_index(step))]


def _candidates(pairing: "Pairing") -> tuple[dict[str, Sequence[str]], dict[str, str]]:
    """The unmatched objects with several equal candidates or with rivals, and those with one."""
    groups = defaultdict(list)
    for new, options in pairing.unsettled().items():
        groups[options.addresses].append(new)
    found: dict[str, Sequence[str]] = {}
    has_rivals: set[str] = set()
    for group in groups.items():
        for olds, news in _nearest(*group):
            shared = tuple(news)
            for old in olds:
                found[old] = (*found[old], *shared) if old in found else shared
            has_rivals.update(olds if len(olds) > 1 else ())
    several = {old: found[old] for old in sorted(found) if len(found[old]) > 1 or old in has_rivals}
    return several, {
        old: news[0]
        for old, news in sorted(found.items())
        if old not in several and pairing.old[old].action == "delete"
        if not pairing.serves_another(old, news[0])
        and not pairing.loses_a_source(old, news[0], found)
    }


def _nearest(
    olds: Collection[str], news: Collection[str]
) -> list[tuple[Collection[str], Collection[str]]]:
    """Divide equal objects by their modules and keys, if that leaves each one a candidate."""
    if len(olds) > 1:
        for place in (lambda a: (steps(a)[:-2], steps(a)[-1]), lambda a: steps(a)[:-2], keys_of):
            before: dict[object, list[str]] = defaultdict(list)
            after: dict[object, list[str]] = defaultdict(list)
            for side, addresses in ((before, olds), (after, news)):
                for address in addresses:
                    side[place(address)].append(address)
            if len(before) > 1 and before.keys() == after.keys():
                return [(before[key], after[key]) for key in before]
    return [(olds, news)]
