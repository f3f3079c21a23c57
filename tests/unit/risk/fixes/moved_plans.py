"""Small plans in which objects change their addresses."""

from lab.risk.fixes.matching import match_objects
from lab.risk.fixes.moves import move_fixes
from lab.risk.known_types import KnownTypes
from lab.terraform.address import segments, without_keys
from lab.terraform.plan import Change, Plan


class Ref(str):
    """A value that is unknown, because it comes from this reference."""


def _change(address, action, before, after, **more):
    known = {name: value for name, value in after.items() if not isinstance(value, Ref)}
    unknown = dict.fromkeys(after.keys() - known.keys(), True)
    if action in ("create", "replace"):
        unknown |= dict.fromkeys(("id", "arn", "result"), True)
    elif action != "delete":
        known = before | known
    values = {"before": before, "after": known, "unknown": unknown, "configured": frozenset(after)}
    return Change(address, segments(address)[-2], action, **values, **more), after


def deleted(address, previous_address=None, **values):
    return _change(address, "delete", values, {}, previous_address=previous_address)


def created(address, **values):
    return _change(address, "create", {}, values)


def changed(address, action, before, after, **more):
    return _change(address, action, before, after, **more)


def kept(address, id="kept", **values):
    return _change(address, "none", {"id": id, **values}, values)


def renamed(old, new, **values):
    return deleted(old, id=f"id of {old}", **values), created(new, **values)


def shifted(pattern, old, new, action="replace"):
    """A list of names under `count`, before and after. The pattern has {} for the index."""
    for index in range(max(len(old), len(new))):
        address = pattern.format(index)
        if index >= len(old):
            yield created(address, name=new[index])
        elif index >= len(new):
            yield deleted(address, id=f"id-{index}", name=old[index])
        else:
            what = "none" if old[index] == new[index] else action
            before = {"id": f"id-{index}", "name": old[index]}
            yield changed(address, what, before, {"name": new[index]})


def plan_of(*entries, **more):
    root = {}
    for change, after in entries:
        if change.action != "delete":
            *calls, kind, name = segments(without_keys(change.address))
            module = root
            for call in calls[1::2]:
                module = module.setdefault("module_calls", {}).setdefault(call, {"module": {}})
                module = module["module"]
            expressions = {
                key: {"references": value.split()} if isinstance(value, Ref) else {"references": []}
                for key, value in after.items()
            }
            module.setdefault("resources", []).append(
                {
                    "address": f"{kind}.{name}",
                    "expressions": expressions,
                    "provider_config_key": "p",
                }
            )
    return Plan(tuple(change for change, _ in entries), root_module=root, **more)


def matches_of(*entries, **more):
    return match_objects(plan_of(*entries, **more), KnownTypes())


def moves_of(*entries, **more):
    matches = matches_of(*entries, **more)
    moves = (*matches.moves, *(move for shift in matches.shifts for move in shift.moves))
    return {move.old: move.new for move in moves}


def fixes_of(*entries, **more):
    plan = plan_of(*entries, **more)
    return move_fixes(plan, match_objects(plan, KnownTypes()))
