"""Traces a value that is "known after apply" back to the resources that it comes from."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from lab.terraform.address import segments, without_keys
from lab.terraform.plan import Change, Plan

# References with these prefixes are not traced, because their values are known at plan time.
_ALWAYS_KNOWN = ("each.key", "count.index", "path.", "terraform.")
# Marks a reference whose target is not in the plan's JSON.
_UNTRACEABLE = "?"

Expression = Mapping[str, Any]


@dataclass(frozen=True)
class ValueOrigins:
    # The changing resources that the expression refers to.
    changes: Sequence[Change]
    # False if the expression refers to something that cannot be traced, such as a local value.
    is_complete: bool

    @cached_property
    def blocks(self) -> frozenset[str]:
        """The addresses of the changes, without their keys."""
        return frozenset(without_keys(change.address) for change in self.changes)

    @cached_property
    def created_blocks(self) -> frozenset[str]:
        return frozenset(without_keys(c.address) for c in self.changes if c.creates)

    def only(self, resource_type: str) -> Change | None:
        """Return the value's source, if that is certain to be one resource of `resource_type`."""
        is_certain = self.is_complete and [c.type for c in self.changes[:2]] == [resource_type]
        return self.changes[0] if is_certain else None


def configuration_of(plan: Plan, address: str) -> Mapping[str, Any]:
    """A resource's configuration in the plan's JSON. Empty if the block has been removed."""
    return plan.blocks.get(without_keys(address), {})


def expressions_of(plan: Plan, address: str) -> Mapping[str, Any]:
    """The expressions in a resource's block, by attribute. The JSON omits dynamic blocks."""
    expressions: Mapping[str, Any] = configuration_of(plan, address).get("expressions", {})
    return expressions


def origins(plan: Plan, change: Change, expression: Expression | None) -> ValueOrigins:
    """Find the changing resources that an expression in a resource's configuration refers to.

    Pass None for an expression in a dynamic block, which the plan's JSON omits.
    """
    calls, local_address = split_address(change.address)
    patterns = tuple(sorted(set(_trace(plan, calls, expression))))
    references = (expression or {}).get("references", [])
    if {"each.key", "count.index"} & set(references) and len(patterns) == 1:
        # For a reference like docker_image.app[each.key], prefer the instance with the same key.
        own = patterns[0] + local_address.removeprefix(without_keys(local_address))
        patterns = (own,) if own in plan.changes_by_pattern else patterns
    if patterns not in plan.traced:
        found = {id(c): c for pattern in patterns for c in plan.changes_by_pattern.get(pattern, ())}
        plan.traced[patterns] = ValueOrigins(list(found.values()), _UNTRACEABLE not in patterns)
    answer: ValueOrigins = plan.traced[patterns]
    return answer


def _trace(plan: Plan, calls: Sequence[str], expression: Expression | None) -> Iterator[str]:
    if expression is None:
        yield _UNTRACEABLE
        return
    references: list[str] = expression.get("references", [])
    for reference in references:
        # Terraform lists a.b[0].c, a.b[0] and a.b. Use only the longest, most specific one.
        if not any(other.startswith((f"{reference}.", f"{reference}[")) for other in references):
            yield from _trace_reference(plan, calls, reference)


def _trace_reference(plan: Plan, calls: Sequence[str], reference: str) -> Iterator[str]:
    kind, *rest = segments(reference)
    if reference.startswith(_ALWAYS_KNOWN) or (kind == "var" and not calls):
        return
    if kind == "var":
        call = module_at(plan, calls[:-1])["module_calls"][without_keys(calls[-1])]
        given = call.get("expressions", {}).get(without_keys(rest[0]), {})
        yield from _trace(plan, calls[:-1], given)
    elif kind == "module" and len(rest) > 1:
        inner = [*calls, rest[0]]
        output = module_at(plan, inner).get("outputs", {}).get(without_keys(rest[1]), {})
        yield from _trace(plan, inner, output.get("expression"))
    elif kind in ("local", "each", "self", "module"):
        yield _UNTRACEABLE
    else:
        resource = [kind, *rest[: 2 if kind == "data" else 1]]
        yield ".".join([*(f"module.{call}" for call in calls), *resource])


def split_address(address: str) -> tuple[list[str], str]:
    """Split a resource's address into its module calls and its address in the innermost module."""
    parts, calls = segments(address), []
    while parts[0] == "module":
        calls.append(parts[1])
        parts = parts[2:]
    return calls, ".".join(parts)


def module_at(plan: Plan, calls: Sequence[str]) -> Mapping[str, Any]:
    """The configuration of the module that these calls lead to. Empty if it has been removed."""
    module = plan.root_module
    for call in calls:
        module = module.get("module_calls", {}).get(without_keys(call), {}).get("module", {})
    return module
