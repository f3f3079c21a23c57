"""Finds the resources that exchange their objects' names, which a `moved` block cannot mend."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from lab.risk.fixes.addresses import block_of, joined, steps
from lab.risk.fixes.candidates import OldObjects
from lab.risk.fixes.descriptions import describe
from lab.risk.fixes.identity import Identity, Places
from lab.risk.fixes.model import Fix, Move
from lab.risk.fixes.shifts import state_commands
from lab.risk.known_types import KnownTypes
from lab.terraform.plan import Change, Plan


def find_swaps(plan: Plan, types: KnownTypes, replaced: Sequence[Change]) -> Iterator[list[Move]]:
    """Each cycle of objects that the code now describes at the address of the next."""
    by_type, places = defaultdict(list), Places(plan)
    for change in replaced:
        by_type[change.type].append(change)
    for name, changes in by_type.items():
        olds = OldObjects(changes, Identity(types, name), places)
        holders = defaultdict(list)
        for change in changes:
            if own := olds.identity.name_in(change.before):
                holders[own].append(change.address)
        goes_to = {}
        for new in changes if len(holders) > 1 else ():
            found = holders.get(olds.identity.name_in(new.after), [])
            is_other = len(found) == 1 and found != [new.address]
            if is_other and olds.may_become(found[0], new, describe(plan, new)):
                # An object that two resources claim belongs to neither.
                goes_to[found[0]] = "" if found[0] in goes_to else new.address
        for start in sorted(goes_to):
            cycle, address = [], start
            while following := goes_to.pop(address, ""):
                cycle.append(Move(address, following))
                address = following
            if cycle and address == start:
                yield cycle


def swap_fixes(plan: Plan, swaps: Sequence[Sequence[Move]]) -> Iterator[Fix]:
    taken = {block_of(c.previous_address or c.address) for c in (*plan.changes, *plan.left_out)}
    pending = {change.address for change in plan.changes if change.previous_address}
    for cycle in swaps:
        keeps = tuple(move.old for move in cycle)
        # The state has other addresses than the plan until the pending moves have been applied.
        if not pending.isdisjoint(keeps):
            continue
        first, *others = cycle
        aside = joined((*steps(first.old)[:-1], "")) + "_aside"
        while block_of(aside) in taken:
            aside += "_"
        moves = (Move(first.old, aside), *reversed(others), Move(aside, first.new))
        note = (
            "Run these commands in this order, in the root module, and then apply the new code. "
            "No apply of the old code may run in between, because it would replace the objects."
        )
        yield Fix("state-mv", state_commands(moves), note, keeps, moves)
