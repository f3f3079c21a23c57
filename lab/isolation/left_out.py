"""Decides what to leave out of a configuration: what cannot be confined, and what depends on it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from lab.isolation import actions, removal
from lab.isolation.configuration_policy import can_confine, check_configuration, is_known
from lab.isolation.permissions import Permissions
from lab.results.upgrade import Adaptation
from lab.terraform import moves, providers
from lab.terraform.configuration import Configuration
from lab.terraform.dependencies import RESOURCE_KINDS, Dependencies, Module, Node, provider_uses

# Why each node is left out.
_Reasons = dict[Node, str]


@dataclass(frozen=True)
class Remainder:
    # Each line that is left has the number that it has in the user's file.
    configuration: Configuration
    # Why each resource or data source is left out, by its address without keys. The addresses that
    # `moved` blocks give it are here too, because a state may have it under one of those.
    left_out: Mapping[str, str]
    # The actions, and the parts of the remaining blocks, that are left out.
    adaptations: tuple[Adaptation, ...] = ()


def without_unconfined(
    configuration: Configuration, permissions: Permissions, also: Mapping[str, str] | None = None
) -> Remainder:
    """`also` gives further addresses to leave out, each with its reason."""
    if not also and _has_nothing_to_leave_out(configuration):
        return Remainder(configuration, {})
    graph = Dependencies(configuration, partial(removal.optional_parts, permissions))
    wanted = _with_other_addresses(configuration, also or {})
    first = {
        node: wanted[str(node)]
        for module in graph.modules.values()
        for node in (Node(module.prefix, name) for name in module.items)
        if str(node) in wanted
    }
    reasons = _with_dependents(graph, first | dict(_unconfined(graph, permissions)), {})
    while extra := _for_shared_code(graph, reasons):
        reasons |= extra
    code, adaptations = removal.without(configuration, graph, reasons.keys(), permissions)
    check_configuration(code, permissions, is_adapted=True)
    left_out = {
        node.prefix + block.address: reason
        for node, reason in reasons.items()
        for block, _ in provider_uses(graph.modules[node.prefix].blocks(node.name))
        if block.name in RESOURCE_KINDS
    }
    kept = set(code.addresses())
    everywhere = _with_other_addresses(configuration, left_out)
    return Remainder(code, {a: why for a, why in everywhere.items() if a not in kept}, adaptations)


def without_unconfined_in_both(
    old: Configuration, new: Configuration, permissions: Permissions
) -> tuple[Remainder, Remainder]:
    """Leave the same out of both, or the step from one to the other would create or destroy it."""
    also: dict[str, str] = {}
    while True:
        before = without_unconfined(old, permissions, also)
        after = before if new == old else without_unconfined(new, permissions, also)
        found = {**before.left_out, **after.left_out}
        if after is before or found.keys() <= also.keys():
            return before, after
        also = found | also


def _has_nothing_to_leave_out(configuration: Configuration) -> bool:
    return all(map(is_known, providers.declared(configuration))) and all(
        is_known(use.source)
        if use.block.name == "provider"
        else use.block.name != "action" and can_confine(use.source, use.block.address)
        for use in providers.uses(configuration)
    )


def _with_other_addresses(code: Configuration, reasons: Mapping[str, str]) -> dict[str, str]:
    others = moves.other_addresses(code, reasons)
    return {**reasons, **{other: reasons[address] for other, address in others.items()}}


def _unconfined(graph: Dependencies, permissions: Permissions) -> Iterator[tuple[Node, str]]:
    def is_allowed(source: str, address: str) -> bool:
        return source in permissions.names or permissions.allows("providers", address)

    for module in graph.modules.values():
        for name in module.items:
            for block, provider in provider_uses(module.blocks(name)):
                source, address = module.source(provider), module.prefix + block.address
                if block.name == "action":
                    stays = actions.is_allowed(source, block.labels[0], [address], permissions)
                else:
                    stays = is_allowed(source, address) or can_confine(source, block.address)
                if stays:
                    continue
                unknown = f"the lab cannot confine its provider {source}"
                reason = "it reaches outside the run" if is_known(source) else unknown
                yield Node(module.prefix, name), reason
        for name, source in module.sources.items():
            functions = Node(module.prefix, f"provider::{name}")
            if not (is_known(source) or is_allowed(source, str(functions))):
                yield functions, f"it depends on a function of the provider {source}"


def _with_dependents(graph: Dependencies, first: _Reasons, known: _Reasons) -> _Reasons:
    """These nodes and all that depends on them, except for what is in `known` already."""
    found = {node: reason for node, reason in first.items() if node not in known}
    queue = list(found)
    for node in queue:
        is_resource = bool(provider_uses(graph.modules[node.prefix].blocks(node.name)))
        for dependent in graph.dependents.get(node, ()):
            if dependent not in found and dependent not in known:
                found[dependent] = f"it depends on {node}" if is_resource else found[node]
                queue.append(dependent)
    return found


def _for_shared_code(graph: Dependencies, reasons: _Reasons) -> _Reasons:
    """What else must go if something is left out in only some calls of a module.

    All calls share the module's code. So either it goes from all of them, or the calls that are
    concerned go as a whole, whichever loses fewer resources.
    """
    by_folder: dict[Path, list[Module]] = defaultdict(list)
    for module in graph.modules.values():
        if module.call not in reasons:
            by_folder[module.folder].append(module)
    for node in reasons:
        module = graph.modules[node.prefix]
        calls = by_folder[module.folder] if module.call not in reasons else []
        if others := [m for m in calls if Node(m.prefix, node.name) not in reasons]:
            shared = f"it shares its module's code with {module.call}, where it is left out"
            in_all = {Node(other.prefix, node.name): shared for other in others}
            whole = {
                m.call: f"{m.call} is left out as a whole: {reasons[own]}"
                for m in calls
                if m.call and (own := Node(m.prefix, node.name)) in reasons
            }
            choices = (
                _with_dependents(graph, first, reasons) for first in (in_all, whole) if first
            )
            return min(choices, key=partial(_resource_count, graph))
    return {}


def _resource_count(graph: Dependencies, nodes: _Reasons) -> int:
    blocks = (graph.modules[node.prefix].blocks(node.name) for node in nodes)
    return sum(found[0].name == "resource" for found in blocks if found)
