"""The right answer for a pull request: where each object belongs, and why it is destroyed."""

import re
from collections import Counter
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Answer:
    """Objects go by their old addresses."""

    # The new address of each object, or None if the new code does not describe it.
    belongs: dict
    # The objects that are replaced even at the right address.
    replaced: frozenset = frozenset()
    # The objects that nobody could tell from another.
    twins: frozenset = frozenset()
    # The kinds of cause that are true of an address, if the plan destroys what is there.
    causes: dict = field(default_factory=dict)
    # Where the chain of causes starts, if only one address is right.
    origins: dict = field(default_factory=dict)
    # Where Terraform moves an object by itself. The plan, and so the lab, calls it by that address.
    implied: dict = field(default_factory=dict)
    # The items that each object is made for. A key for the object has to come from one of them.
    items: dict = field(default_factory=dict)

    @property
    def survivors(self):
        return {old for old, new in self.belongs.items() if new} - self.replaced


def answer_for(case):
    old, new = case.old.addresses(), case.new.addresses()
    groups = {group.name: group.resources for group in case.new.groups}
    belongs = {address: new.get(thing) for thing, address in old.items()}
    implied = case.new.implied_moves(belongs)
    planned = {thing: implied.get(address, address) for thing, address in old.items()}
    shifted = {
        _block(address)
        for thing, address in planned.items()
        if new.get(thing, address) != address and _block(new[thing]) == _block(address)
    }
    taken = set(new.values())

    def upstream(thing):
        group, role, items = thing
        above = groups[group][role].role.refers_to
        return [thing, *(t for other in above for t in upstream((group, other, items)))]

    def own_causes(thing):
        resource = groups[thing[0]][thing[1]]
        kinds = {"attribute": resource.is_replaced, "trigger": resource.release}
        return {k for k, is_so in (kinds | {"tainted": thing in case.tainted}).items() if is_so}

    replaced, twins, causes, origins = set(), set(), {}, {}
    for thing, address in old.items():
        chain = upstream(thing) if thing in new else []
        changed = [link for link in chain if own_causes(link)]
        moved = [link for link in chain if planned[link] != new[link]]
        if changed:
            replaced.add(address)
        if thing[0].startswith("twin"):
            twins.add(address)
        if belongs[address] == planned[thing]:
            # The kind of a chain may be that of its first link or of its last.
            kinds = own_causes(thing) or {"attribute"}.union(*map(own_causes, changed))
            kinds |= {"renamed"} if moved else set()
            kinds |= {"index-shift"} if any(_block(planned[t]) in shifted for t in chain) else set()
            if len(changed) == 1 and not moved:
                origins[address] = planned[changed[0]]
        elif _block(planned[thing]) in shifted:
            kinds = {"index-shift"}
            if changed or thing not in new:
                kinds.add("attribute" if planned[thing] in taken else "removed")
        elif planned[thing] in taken:
            kinds = {"attribute", "index-shift", "renamed"}
        elif thing in new:
            # An object that is renamed and replaced at once may well be another object.
            kinds = {"renamed", "removed"} if changed or address in twins else {"renamed"}
        else:
            kinds = {"removed"}
        causes[address] = kinds
    for group in case.old.groups:
        if any(resource.release for resource in group.resources.values()):
            address = f"terraform_data.{case.old.name(group.name)}_release"
            belongs[address] = address
            origins = {a: o for a, o in origins.items() if "trigger" not in causes.get(o, ())}
    assert max(Counter(new.values()).values()) == 1, f"case {case.number} uses an address twice"
    items = {address: thing[2] for thing, address in old.items()}
    return Answer(belongs, frozenset(replaced), frozenset(twins), causes, origins, implied, items)


def _block(address):
    """The address without the indexes of `count`. Keys in quotes stay."""
    return re.sub(r'("(?:\\.|[^"\\])*")|\[\d+\]', lambda found: found[1] or "[]", address)
