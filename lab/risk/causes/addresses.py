"""Says why an object has lost its address: a rename, an index shift, or a removal."""

from collections.abc import Iterator, Sequence

from lab.risk.causes.model import Detail
from lab.risk.fixes.model import IndexShift, Move
from lab.terraform.address import segments, without_keys
from lab.terraform.plan import Change, Plan
from lab.terraform.references import configuration_of, module_at, split_address

_MOST_NAMES = 3


def why_renamed(old: str, new: str) -> tuple[Detail, str]:
    (old_calls, old_local), (new_calls, new_local) = split_address(old), split_address(new)
    if without_keys(old) == without_keys(new):
        for was, now in zip(segments(old), segments(new), strict=True):
            if _repetition(was) != _repetition(now):
                is_own = was == segments(old)[-1] and old_calls == new_calls
                block = "its block" if is_own else f"module.{without_keys(was)}"
                how = f"from {_repetition(was)} to {_repetition(now)}"
                return "repetition", f"{block} changes {how}, which makes it {new}"
        return "key", f"its key changes, which makes it {new}"
    if list(map(without_keys, old_calls)) == list(map(without_keys, new_calls)):
        return "name", f"it is renamed to {new}"
    if not old_calls:
        how = "into a module"
    else:
        how = "to another module" if new_calls else "out of its module"
    is_renamed = without_keys(old_local) != without_keys(new_local)
    return "module", f"it {'is renamed and ' * is_renamed}moves {how}, as {new}"


def why_ambiguous(candidates: Sequence[str]) -> str:
    if len(candidates) == 1:
        doubt = f"{candidates[0]} fits another deleted object equally well"
    else:
        doubt = f"{some_of(candidates)} fit it equally well"
    return f"its address is no longer in the code; {doubt}, and the lab does not guess"


def is_only_in_state(change: Change) -> bool:
    return change.type in ("random_password", "random_bytes", "tls_private_key")


def why_uncertain(candidate: str) -> str:
    return (
        f"it may have been renamed to {candidate}, but their equal values say too little to "
        "identify it, and the lab does not guess"
    )


def why_swapped(cycle: Sequence[Move]) -> Iterator[tuple[str, str]]:
    for before, move in zip((cycle[-1], *cycle), cycle, strict=False):
        if before.old == move.new:
            yield move.old, f"it swaps names with {move.new}, and each describes the other's object"
        else:
            yield move.old, f"its name goes to {move.new}, and it gets that of {before.old}"


def why_shifted(shift: IndexShift) -> Iterator[tuple[str, str]]:
    """The reason for each address that takes part in a shift."""
    goes_to = {move.old: move.new for move in shift.moves}
    comes_from = {move.new: move.old for move in shift.moves}
    dropped = set(shift.dropped)
    for address in {**goes_to, **comes_from, **dict.fromkeys(shift.dropped)}:
        facts = []
        if address in goes_to:
            facts.append(f"its values are now at {goes_to[address]}")
        elif address in dropped:
            facts.append("the code no longer describes it")
        if address in comes_from:
            facts.append(f"it gets the values of {comes_from[address]}")
        elif dropped and address not in dropped:
            facts.append(f"what the code drops is {some_of(shift.dropped)}")
        yield address, f"the indexes of {shift.block} shift: {', and '.join(facts)}"


def why_removed(plan: Plan, change: Change) -> tuple[Detail | None, str]:
    if change.is_deposed:
        return "deposed", "an earlier replacement left this old object behind (it is deposed)"
    calls, local = split_address(change.address)
    block, key = configuration_of(plan, change.address), local.removeprefix(without_keys(local))
    match change.action_reason:
        case "delete_because_count_index":
            return "index", f"count no longer reaches the index {key[1:-1]}"
        case "delete_because_each_key":
            return "key", f"for_each no longer has the key {key[1:-1]}"
        case "delete_because_wrong_repetition":
            new = plan.changes_by_pattern.get(change.address.removesuffix(key), ())
            reason = f"its block changes from {_repetition(key)}"
            if new:
                reason += f" to {_repetition(segments(new[0].address)[-1])}"
            return "repetition", f"{reason}, and the lab finds no new instance with its values"
        case "delete_because_no_move_target":
            return "block", "a moved block sends it to this address, which is not in the code"
    for depth in range(1, len(calls) + 1) if plan.root_module else ():
        if not module_at(plan, calls[:depth]):
            module = ".".join(f"module.{without_keys(call)}" for call in calls[:depth])
            return "module", f"{module} is no longer in the code"
    if change.action_reason == "delete_because_no_module":
        module = ".".join(f"module.{call}" for call in calls)
        return "module", f"the code no longer has the instance {module}"
    if change.action_reason == "delete_because_no_resource_config" or (
        plan.root_module and not block
    ):
        return "block", "its block is no longer in the code"
    return None, "the plan asks for it and gives no reason, as a plan made with -destroy does"


def some_of(names: Sequence[str]) -> str:
    if len(names) > _MOST_NAMES + 1:
        return f"{', '.join(names[:_MOST_NAMES])} and {len(names) - _MOST_NAMES} more"
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _repetition(segment: str) -> str:
    if "[" not in segment:
        return "a single instance"
    return "for_each" if segment.endswith('"]') else "count"
