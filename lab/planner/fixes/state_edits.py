"""Does to a copy of the state what `terraform state mv`, `state rm` and `untaint` would do."""

import json
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from typing import Any

from lab.core.errors import InputError
from lab.risk.fixes.model import Fix, FixKind
from lab.terraform.address import instance_address, segments


class CannotApply(InputError):
    """The lab cannot make a fix's edit, which says nothing against the fix."""


class Rejected(InputError):
    """Terraform would refuse a fix's command."""


class StateMoves:
    """The `terraform state mv` commands of some fixes, in their order."""

    def __init__(self, fixes: Sequence[Fix]) -> None:
        self.moves = [move for fix in fixes if fix.kind == "state-mv" for move in fix.moves]
        self._numbers = defaultdict(list)
        for number, move in enumerate(self.moves):
            self._numbers[move.old].append(number)

    def route(self, address: str) -> list[tuple[int, str]]:
        """The number of each command that moves an object, with the address that it gives it."""
        route = [(-1, address)]
        while self.moves:
            last, address = route[-1]
            later = (
                numbers[at]
                for prefix in prefixes(address)
                for numbers in [self._numbers.get(prefix, [])]
                if (at := bisect_right(numbers, last)) < len(numbers)
            )
            if (number := min(later, default=None)) is None:
                break
            move = self.moves[number]
            route.append((number, move.new + address.removeprefix(move.old)))
        return route

    def destination(self, address: str) -> str:
        return self.route(address)[-1][1]


def targets(fixes: Sequence[Fix], kind: FixKind) -> set[str]:
    return {address for fix in fixes if fix.kind == kind for address in fix.targets}


def edited_state(state: Mapping[str, Any], fixes: Sequence[Fix]) -> Mapping[str, Any]:
    untainted, forgotten = targets(fixes, "untaint"), targets(fixes, "state-rm")
    moves, routes = StateMoves(fixes), {}
    if not (untainted or forgotten or moves.moves):
        return state
    resources: dict[tuple[str, ...], dict[str, Any]] = {}
    for resource in state["resources"]:
        for instance in resource["instances"]:
            address = instance_address(resource, instance.get("index_key"))
            if not forgotten.isdisjoint(prefixes(address)):
                continue
            routes[address] = moves.route(address)
            if address in untainted and "deposed" not in instance:
                instance = _without(instance, "status")
            owner, instance = _placed(resource, instance, routes[address][-1][1], address)
            key = tuple(owner.get(name, "") for name in ("module", "mode", "type", "name"))
            resources.setdefault(key, {**owner, "instances": []})["instances"].append(instance)
    _check_order(moves, list(routes.values()))
    return {**state, "resources": list(resources.values())}


def _check_order(moves: StateMoves, routes: Sequence[Sequence[tuple[int, str]]]) -> None:
    """Each command needs an object at its source, and none at its destination."""
    steps = defaultdict(list)
    for route in routes:
        for (_, old), (number, new) in pairwise(route):
            steps[number].append((old, new))
    taken = {route[0][1] for route in routes}
    for number, move in enumerate(moves.moves):
        if not steps[number]:
            raise Rejected(f"the state has nothing at {move.old}")
        if any(new in taken for _, new in steps[number]):
            raise Rejected(f"the state already has an object at {move.new}")
        taken.difference_update(old for old, _ in steps[number])
        taken.update(new for _, new in steps[number])


def _placed(
    resource: Mapping[str, Any], instance: Mapping[str, Any], address: str, old_address: str
) -> tuple[Mapping[str, Any], Mapping[str, Any]]:
    if address == old_address:
        return resource, instance
    *modules, _, last = segments(address)
    modules = modules[:-1] if resource["mode"] == "data" else modules
    name, _, key = last.partition("[")
    return (
        _without(resource, "module", "each")
        | {"name": name}
        | ({"module": ".".join(modules)} if modules else {}),
        _without(instance, "index_key") | ({"index_key": json.loads(key[:-1])} if key else {}),
    )


def prefixes(address: str) -> set[str]:
    """The addresses of the modules and the resource that contain an instance, and its own."""
    parts = segments(address)
    whole = list(accumulate(parts, lambda start, part: f"{start}.{part}"))
    return {
        prefix
        for start, part in zip(whole, parts, strict=True)
        for prefix in (start, start.removesuffix(part) + part.partition("[")[0])
    }


def _without(values: Mapping[str, Any], *names: str) -> dict[str, Any]:
    return {name: value for name, value in values.items() if name not in names}
