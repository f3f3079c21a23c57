"""Turns the moves of single objects into as few `moved` blocks as will do."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from lab.risk.fixes.addresses import Steps, is_managed, is_moved_implicitly, joined, steps
from lab.risk.fixes.model import Move
from lab.terraform.plan import Plan


def moved_block(move: Move) -> str:
    """A plan's addresses have their keys quoted for HCL already."""
    return f"moved {{\n  from = {move.old}\n  to   = {move.new}\n}}\n"


def fewest_blocks(plan: Plan, moves: Sequence[Move]) -> dict[Move, list[str]]:
    """Each block's move, with the addresses that the plan has for the objects that it moves."""
    changes = [change for change in plan.changes if not change.is_deposed]
    implicit = {c.address: c.previous_address or "" for c in changes if is_moved_implicitly(c)}
    earlier = {c.address: c.previous_address for c in changes if c.address not in implicit}
    # To move an object back to where a block of the configuration takes it from would be a cycle.
    targets = {move.old: move.new for move in moves if earlier.get(move.old) != move.new}
    # A block that names a resource switches off the move that Terraform would imply for it.
    named = {steps(address)[:-1] for pair in targets.items() for address in pair}
    taken = set(targets.values())
    for address in implicit.keys() - targets.keys() - taken:
        if steps(address)[:-1] in named:
            targets[address] = address
    in_plan = {steps(implicit.get(old, old)): old for old in targets}
    existing = [
        steps(implicit.get(c.address, c.address))
        for c in (*changes, *plan.left_out)
        if c.action not in ("create", "read") and (c.action == "forget" or is_managed(c))
    ]
    merger = _Merger(plan)
    blocks = merger.merged({old: steps(targets[a]) for old, a in in_plan.items()}, existing, 0)
    return {
        Move(joined(old), joined(new)): [in_plan[one] for one in objects]
        for old, new, objects in blocks
    }


class _Merger:
    def __init__(self, plan: Plan) -> None:
        planned = (c for c in plan.changes if c.action not in ("delete", "forget"))
        self._declared = _prefixes(steps(change.address) for change in planned)
        self._blocks = _prefixes(steps(block)[::2] for block in plan.blocks)

    def merged(
        self, moves: Mapping[Steps, Steps], existing: Iterable[Steps], depth: int
    ) -> Iterator[tuple[Steps, Steps, list[Steps]]]:
        """Only what lies more than `depth` steps deep is moved as a whole."""
        sizes, left = _prefixes(existing), dict(moves)
        alike, inside = _by_prefix(moves, depth)
        for (start, end), same in sorted(alike.items(), key=lambda x: (len(x[0][0]), -len(x[1]))):
            objects = inside[start]
            if len(objects) < sizes[start] or end in sizes or self._is_declared(start):
                continue
            if not all(old in left and moves[old][: len(end)] == end for old in objects):
                continue
            # What is also renamed inside a module takes a second block, from its new module.
            landed = {end + old[len(start) :]: old for old in objects}
            further = {at: moves[old] for at, old in landed.items() if at != moves[old]}
            if further and (len(same) < 2 or not self._can_move_on(further, start)):
                continue
            if len(objects) == 1 and len(start) < len(objects[0]) - 1 and self._has_more(end):
                continue
            yield start, end, same
            for old, new, moved in self.merged(further, landed, len(end)):
                yield old, new, [landed[at] for at in moved]
            for old in objects:
                del left[old]
        for old, new in left.items():
            # Without a key, the block would mean the whole resource, which must not be declared.
            if old[-1] or new[-1] or not self._is_declared(old[:-1]):
                yield old, new, [old]

    def _can_move_on(self, further: Iterable[Steps], start: Steps) -> bool:
        is_module = start[(len(start) - 1) // 2 * 2].startswith("module.")
        return is_module and not any(at[:-1] in self._declared for at in further)

    def _has_more(self, module: Steps) -> bool:
        """One object that joins others in a module says nothing about its old module."""
        return self._declared[module] > 1

    def _is_declared(self, prefix: Steps) -> bool:
        if prefix in self._declared:
            return True
        # A block with count = 0 has no instance, but Terraform refuses to move it as a whole.
        is_in_live_module = len(prefix) == 1 or prefix[:-1] in self._declared
        return len(prefix) % 2 == 1 and is_in_live_module and prefix[::2] in self._blocks


def _by_prefix(
    moves: Mapping[Steps, Steps], depth: int
) -> tuple[dict[tuple[Steps, Steps], list[Steps]], dict[Steps, list[Steps]]]:
    """The objects that a move of one prefix to another suits, and those under each prefix."""
    alike, inside = defaultdict(list), defaultdict(list)
    for old, new in moves.items():
        for length in range(depth + 1, len(old)):
            inside[old[:length]].append(old)
        for cut in range(1, min(len(old), len(new)) - depth):
            if old[-cut] != new[-cut]:
                break
            # Without a key on either side, a block means the whole module call.
            if cut % 2 or old[-cut - 1] or new[-cut - 1]:
                alike[old[:-cut], new[:-cut]].append(old)
    return alike, inside


def _prefixes(addresses: Iterable[Steps]) -> Counter[Steps]:
    return Counter(parts[:n] for parts in addresses for n in range(1, len(parts) + 1))
