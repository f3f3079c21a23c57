"""The two ways to mend an index shift, which a `moved` block between indexes cannot do."""

import json
import re
import shlex
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count, takewhile

from lab.core.secrets import marked_values
from lab.risk.causes.credentials import is_credential
from lab.risk.fixes.addresses import (
    Steps,
    block_of,
    is_index,
    is_managed,
    joined,
    keys_of,
    steps,
)
from lab.risk.fixes.descriptions import describe, leaves_of
from lab.risk.fixes.model import Fix, IndexShift, Move
from lab.risk.fixes.moved_blocks import moved_block
from lab.terraform.plan import Change, Plan

_LONGEST_KEY = 80


def shift_fixes(plan: Plan, shifts: Sequence[IndexShift]) -> Iterator[Fix]:
    inside, parents = defaultdict(list), defaultdict(set)
    for change in filter(is_managed, (*plan.changes, *plan.left_out)):
        parts = steps(change.address)
        for length in (n for n, step in enumerate(parts) if is_index(step)):
            inside[joined(parts[:length])].append(change)
            parents[parts[:length:2]].add(parts[:length])
    secrets = {str(value) for _, value in leaves_of({"all": [*plan.secrets]}) if value is not True}
    for shift in shifts:
        changes = inside[shift.block]
        # The state has other addresses than the plan until the pending moves have been applied.
        if any(change.previous_address for change in changes):
            continue
        whole = _whole_instances(shift, changes)
        yield _state_mv(shift, changes, whole)
        # for_each would also change the block in the other instances of its module.
        is_alone = len(parents[steps(shift.block)[::2]]) == 1
        if whole and is_alone and (fix := _for_each(plan, shift, changes, whole, secrets)):
            yield fix


def _depth(shift: IndexShift) -> int:
    """The position of the shifted index among an address's steps."""
    return len(steps(shift.block)) - 1


def _whole_instances(shift: IndexShift, changes: Sequence[Change]) -> dict[Steps, Steps] | None:
    """Where each instance that is kept belongs, if everything in an instance goes the same way."""
    length, dropped = _depth(shift) + 1, set(shift.dropped)
    targets = {move.old: move.new for move in shift.moves}
    found: dict[Steps, Steps | None] = {}
    for address in (change.address for change in changes if change.action != "create"):
        old, new = steps(address), steps(targets.pop(address, address))
        target = None if address in dropped else new[:length]
        is_alike = old[length:] == new[length:] and old[: length - 1] == new[: length - 1]
        if not is_alike or found.setdefault(old[:length], target) != target:
            return None
    kept = {old: new for old, new in found.items() if new}
    return None if targets or len({*kept.values()}) < len(kept) else kept


def _state_mv(
    shift: IndexShift, changes: Sequence[Change], whole: Mapping[Steps, Steps] | None
) -> Fix:
    depth = _depth(shift)
    moves = whole or {steps(move.old): steps(move.new) for move in shift.moves}
    existing = (steps(change.address) for change in changes if change.action != "create")
    occupied = {parts[: depth + 1] if whole else parts for parts in existing}
    unused = count(max(int(steps(change.address)[depth][1:-1]) for change in changes) + 1)
    commands = [
        Move(joined(old), joined(new)) for old, new in _in_order(moves, occupied, depth, unused)
    ]
    note = (
        "Run these commands in this order, in the root module, and then apply the new code. "
        "No apply of the old code may run in between, because it would shift the objects back."
    )
    if shift.dropped:
        note += f" The apply then destroys what is now {_listed(shift.dropped)}."
    keeps = tuple(move.old for move in shift.moves)
    return Fix(
        "state-mv", state_commands(commands), note, keeps, tuple(commands), block_of(shift.block)
    )


def state_commands(moves: Iterable[Move]) -> str:
    return "".join(f"terraform state mv {shlex.quote(m.old)} {shlex.quote(m.new)}\n" for m in moves)


def _in_order(
    moves: Mapping[Steps, Steps], occupied: set[Steps], depth: int, unused: Iterator[int]
) -> Iterator[tuple[Steps, Steps]]:
    """No move goes to an address that is occupied at that moment."""
    source_of = {new: old for old, new in moves.items() if old != new}
    moving = set(source_of.values())

    def aside(parts: Steps) -> Steps:
        return (*parts[:depth], f"[{next(unused)}]", *parts[depth + 1 :])

    def fill(free: Steps) -> Iterator[tuple[Steps, Steps]]:
        while source := source_of.pop(free, None):
            yield source, free
            free = source

    for target in [target for target in source_of if target not in moving]:
        # The configuration has no such index, so the apply destroys the dropped object there.
        if target in occupied:
            yield target, aside(target)
        yield from fill(target)
    while source_of:
        target, source = next(iter(source_of.items()))
        source_of[target] = aside(source)
        yield source, source_of[target]
        yield from fill(source)


def _for_each(
    plan: Plan,
    shift: IndexShift,
    changes: Sequence[Change],
    whole: Mapping[Steps, Steps],
    secrets: set[str],
) -> Fix | None:
    if not (found := _keys(plan, changes, _depth(shift) + 1, secrets)):
        return None
    attribute, keys = found
    moves = tuple(Move(joined(old), f"{shift.block}[{keys[new]}]") for old, new in whole.items())
    for_each = f"toset([{', '.join(keys.values())}])"
    note = (
        f"Instead of moving the state, replace count in {block_of(shift.block)} by for_each with "
        f"the keys {_listed([*keys.values()])}, which come from {attribute}. Use each.key in place "
        "of count.index, change the references to it, and add these blocks to the root module. "
        "A later change to the list then shifts nothing."
    )
    text, keeps = "\n".join(map(moved_block, moves)), tuple(move.old for move in shift.moves)
    block = block_of(shift.block)
    return Fix("for-each", text, note, keeps, moves, block, values={"for_each": for_each})


def _keys(
    plan: Plan, changes: Sequence[Change], length: int, secrets: set[str]
) -> tuple[str, dict[Steps, str]] | None:
    """The attribute that tells the new instances apart, and each one's key as HCL."""
    planned = [change for change in changes if change.action != "delete"]
    instances = {steps(change.address)[:length] for change in planned}
    values: dict[str, dict[Steps, list[str]]] = defaultdict(lambda: defaultdict(list))
    changed = set()
    for change in planned:
        parts, before = steps(change.address), leaves_of(change.before)
        marked = leaves_of({"all": marked_values(change.after, change.after_marks)})
        hidden = secrets | {str(value) for _, value in marked} if marked else secrets
        for path, value in describe(plan, change).leaves:
            is_short_line = isinstance(value, str) and len(value) <= _LONGEST_KEY
            if not (is_short_line and value.isprintable()) or is_credential(path, value):
                continue
            if not any(secret in value for secret in hidden):
                attribute = ".".join(filter(None, (joined(parts[length:]), *path)))
                values[attribute][parts[:length]].append(value)
                if (path, value) not in before:
                    changed.add(attribute)
    usable = {
        attribute: {instance: texts[0] for instance, texts in found.items()}
        for attribute, found in values.items()
        if attribute in changed
        and sum(map(len, found.values())) == len({t[0] for t in found.values()}) == len(instances)
    }
    if not usable:
        return None
    best = min(usable, key=lambda a: ("name" not in a.lower(), len("".join(usable[a].values())), a))
    ordered = sorted(instances, key=lambda parts: int(keys_of(joined(parts))[-1][1:-1]))
    keys = _differing_parts([usable[best][instance] for instance in ordered])
    return best, dict(zip(ordered, map(_quoted, keys), strict=True))


def _differing_parts(texts: Sequence[str]) -> Iterable[str]:
    """Leave out the words with which all the texts start or end."""
    start = _common_start(texts)
    end = _common_start([text[start:][::-1] for text in texts])
    parts = [text[start : len(text) - end] for text in texts]
    # Bare numbers would look like the indexes that they replace.
    return parts if len(texts) > 1 and all(p and not p.isdigit() for p in parts) else texts


def _common_start(texts: Sequence[str]) -> int:
    same = takewhile(lambda column: len({*column}) == 1, zip(*texts, strict=False))
    return len(re.sub(r"\w+$", "", "".join(column[0] for column in same)))


def _quoted(key: str) -> str:
    return json.dumps(key, ensure_ascii=False).replace("${", "$${").replace("%{", "%%{")


def _listed(names: Sequence[str], most: int = 10) -> str:
    shown = [*names[:most], *([f"{len(names) - most} more"] if len(names) > most else [])]
    return " and ".join(filter(None, (", ".join(shown[:-1]), shown[-1])))
