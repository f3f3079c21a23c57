"""A generated configuration, and the address that it gives to each object."""

import itertools
from dataclasses import dataclass, field

from tests.refactors.catalogue import Role
from tests.refactors.syntax import index

ENVIRONMENTS = "environment"


@dataclass(frozen=True)
class Repeat:
    # "count" or "for_each".
    form: str
    # The list that it runs over. None for a switch such as `count = 1`.
    over: str | None
    # How a for_each key is made from an item: a pattern with *, or None for an unrelated key.
    keys: str | None = "*"


@dataclass(frozen=True)
class Module:
    name: str
    repeat: Repeat | None = None


@dataclass
class Resource:
    role: Role
    label: str
    modules: tuple[Module, ...] = ()
    repeat: Repeat | None = None
    is_replaced: bool = False
    is_updated: bool = False
    # With replace_triggered_by: the value of the terraform_data that it names.
    release: int | None = None

    @property
    def repeats(self):
        return [*(module.repeat for module in self.modules), self.repeat]

    @property
    def arguments(self):
        return (
            self.role.arguments
            | (self.role.replacing if self.is_replaced else {})
            | (self.role.updating if self.is_updated else {})
        )


@dataclass
class Group:
    """Resources that exist once for each combination of the items of `lists`."""

    name: str
    lists: tuple[str, ...]
    resources: dict[str, Resource]


@dataclass
class Configuration:
    number: int
    groups: list[Group] = field(default_factory=list)
    # A list that no module or resource of a group repeats over has one item.
    lists: dict[str, list[str]] = field(default_factory=dict)
    # The key of each item, for a for_each whose keys say nothing about the items.
    unrelated_keys: dict[str, str] = field(default_factory=dict)
    # "hcl", "crlf" or "json".
    syntax: str = "hcl"
    lists_are_variables: bool = False

    def name(self, label):
        """Names end with the case's number, so that several cases fit in one root module."""
        return f"{label}_{self.number}"

    def key(self, repeat, item):
        if repeat.form == "count":
            return self.lists[repeat.over].index(item) if repeat.over else 0
        item = item if repeat.over else "main"
        return repeat.keys.replace("*", item) if repeat.keys else self.unrelated_keys[item]

    def addresses(self):
        """The address of each object. An object is (group, role, items)."""
        return {
            (group.name, role, items): self._address(resource, group.lists, items)
            for group in self.groups
            for role, resource in group.resources.items()
            for items in itertools.product(*(self.lists[name] for name in group.lists))
        }

    def implied_moves(self, addresses):
        """Terraform moves an object by itself when its resource gains or loses `count`."""
        own = set(self.addresses().values())
        return {
            address: other
            for address in addresses
            for other in (f"{address}[0]", address.removesuffix("[0]"))
            if other != address and other in own
        }

    def _address(self, resource, lists, items):
        item_of = dict(zip(lists, items, strict=True))
        names = [f"module.{self.name(module.name)}" for module in resource.modules]
        names.append(f"{resource.role.type}.{self.name(resource.label)}")
        return ".".join(
            name + (index(self.key(repeat, item_of.get(repeat.over))) if repeat else "")
            for name, repeat in zip(names, resource.repeats, strict=True)
        )
