"""Draws a configuration, and a pull request that refactors it. A seed and a number fix both."""

import random
from copy import deepcopy
from dataclasses import dataclass, replace

from tests.refactors.catalogue import GROUPS, LOOKALIKES, TWINS
from tests.refactors.configuration import (
    ENVIRONMENTS,
    Configuration,
    Group,
    Module,
    Repeat,
    Resource,
)

_ITEMS = [
    *("alpha", "api", "auth", "billing", "cache", "cart", "db", "docs", "edge", "etl", "mail"),
    *("media", "orders", "queue", "search", "web", "node1", "node2", "node10", "node11", "web-1"),
    *("web-2", "api-v2", "eu.west", "night shift", "東京", "大阪", "o'brien", "v1.2"),
]
_LABELS = [
    *("main", "this", "primary", "app", "default", "shared", "internal", "legacy", "core", "site"),
    *("backend", "frontend", "store", "service", "current", "common", "base", "front-door", "blue"),
    *(
        "green",
        "ops",
        "platform",
        "stack",
        "unit",
        "team",
        "tenant",
        "zone",
        "cell",
        "infra",
        "hub",
    ),
    *("east", "west", "north", "south", "inner", "outer", "public", "private", "batch", "online"),
]
_KEYS = ["*", "*", "*", "*", None, None, 'say "*"', "本番 *", "*.example.com", "${*}", "%{*} $HOME"]
_KEYS += ["it's *", "*[0]", "C:\\*", "module.*"]


@dataclass(frozen=True)
class Case:
    number: int
    old: Configuration
    new: Configuration
    # What the pull request does.
    changes: tuple[str, ...]
    # False if it does more than change addresses and add or remove the items of lists.
    is_pure: bool
    # The objects that are tainted before the plan.
    tainted: tuple = ()


def generate(seed, number):
    for attempt in range(100):
        case = _Author(random.Random(f"{seed} {number} {attempt}"), number).case()
        old, new = case.old.addresses(), case.new.addresses()
        implied = case.new.implied_moves(old.values())
        # A case that needs no fix would only flatter the figures.
        if any(new[t] != implied.get(old[t], old[t]) for t in old.keys() & new.keys()):
            return case
    raise AssertionError(f"case {number} of seed {seed} moves nothing")


class _Author:
    """Each refactoring returns what it did, or None if it does not apply to the group."""

    def __init__(self, draw, number):
        self.draw = draw
        self.items = draw.sample(_ITEMS, len(_ITEMS))
        self.labels = draw.sample(_LABELS, len(_LABELS))
        self.tainted = []
        syntax = draw.choices(["hcl", "crlf", "json"], [8, 1, 1])[0]
        keys = (f"k{key}" for key in draw.sample(range(100), len(_ITEMS) + 4))
        self.code = Configuration(
            number,
            lists={ENVIRONMENTS: ["dev", "prod", "staging"][: draw.choice([2, 2, 3])]},
            unrelated_keys=dict(
                zip([*_ITEMS, "main", "dev", "prod", "staging"], keys, strict=True)
            ),
            syntax=syntax,
            lists_are_variables=syntax != "json" and draw.random() < 0.5,
        )
        self.shared = self._wrapper()

    def case(self):
        draw = self.draw
        groups = [self._add_group() for _ in range(draw.choice([1, 1, 2]))]
        real_changes = [
            self._replace,
            self._replace,
            self._update,
            self._delete,
            self._create,
            self._delete_and_create,
            self._taint,
            self._trigger,
        ]
        real = draw.sample(real_changes, draw.choices([0, 1, 2], [13, 5, 2])[0])
        if draw.random() < 0.04:
            real.append(self._twins)
        if draw.random() < 0.12:
            real.append(self._lookalike)
        # A real change first prepares the old code, and is resumed to edit the new.
        started = [change(groups) for change in real]
        for change in started:
            next(change)
        old = deepcopy(self.code)
        done = [
            self._refactor(group)
            for group in groups[: draw.choice([1, 2])]
            for _ in range(draw.choice([1, 1, 1, 2]))
        ]
        done += [next(change) for change in started]
        return Case(old.number, old, self.code, tuple(done), not real, tuple(self.tainted))

    def _add_group(self, kind=None, most=4):
        draw, name = self.draw, f"g{len(self.code.lists)}_item"
        kind = kind or draw.choice(list(GROUPS))
        form = draw.choice([None, None, "count", "count", "count", "for_each"])
        size = min(most, draw.choice([1, 2, 3, 3, 3, 4])) if form else 1
        self.code.lists[name] = [self.items.pop() for _ in range(size)]
        modules = draw.choice([(), (), (self.shared,), (self.shared, self._wrapper())])
        lists, repeat = (name,), self._repeat(form, name)
        if size < 3 and most > 1 and draw.random() < 0.2:
            each = self._repeat(draw.choice(["count", "for_each"]), ENVIRONMENTS)
            lists, modules = (ENVIRONMENTS, name), (Module(self.labels.pop(), each),)
        if repeat and draw.random() < 0.3:
            modules, repeat = (*modules, Module(self.labels.pop(), repeat)), None
        label = self.labels.pop()
        resources = {
            role: Resource(details, label, modules, repeat)
            for role, details in GROUPS[kind].items()
        }
        self.code.groups.append(group := Group(name, lists, resources))
        return group

    def _repeat(self, form, over):
        if form == "for_each":
            return Repeat(form, over, self.draw.choice(_KEYS))
        return Repeat(form, over) if form else None

    def _wrapper(self):
        form = self.draw.choice([None, None, None, "count", "for_each"])
        return Module(self.labels.pop(), self._repeat(form, None))

    def _refactor(self, group):
        refactorings = [
            *(self._rename, self._rename_one, self._into_module, self._one_into_module),
            *(self._out_of_module, self._out_of_module, self._rename_module, self._rename_module),
            *(self._change_form, self._change_form, self._change_form, self._move_repetition),
            *(self._shift, self._shift, self._shift, self._shift),
        ]
        while not (done := self.draw.choice(refactorings)(group)):
            pass
        return done

    def _rename(self, group):
        label = self.labels.pop()
        for resource in group.resources.values():
            resource.label = label
        return "rename"

    def _rename_one(self, group):
        self._any(group).label = self.labels.pop()
        return "rename one resource"

    def _into_module(self, group):
        new = tuple(self._wrapper() for _ in range(self.draw.choice([1, 1, 2])))
        is_outside = self.draw.random() < 0.5 or not _is_together(group)
        for resource in group.resources.values():
            resource.modules = new + resource.modules if is_outside else resource.modules + new
        return "move into a module"

    def _one_into_module(self, group):
        if len(group.resources) == 1:
            return None
        self._any(group).modules += (self._wrapper(),)
        return "move one resource into a module"

    def _out_of_module(self, group):
        plain = [m for m in self._any(group).modules if not (m.repeat and m.repeat.over)]
        if not plain:
            return None
        left = self.draw.choice(plain)
        for resource in group.resources.values():
            resource.modules = tuple(module for module in resource.modules if module != left)
        return "move out of a module"

    def _rename_module(self, group):
        if not (modules := self._any(group).modules):
            return None
        module = self.draw.choice(modules)
        self._change_module(module, replace(module, name=self.labels.pop()))
        return "rename a module"

    def _change_form(self, group):
        over = self.draw.choice(group.lists)
        items, resources = self.code.lists[over], group.resources.values()
        module = next((m for m in self._any(group).modules if _runs_over(m.repeat, over)), None)
        old = module.repeat if module else self._any(group).repeat
        form = self.draw.choice(["count", "for_each", "for_each", *[None] * 2 * (len(items) == 1)])
        if (new := self._repeat(form, over)) == old:
            return None
        if module:
            self._change_module(module, replace(module, repeat=new))
        else:
            for resource in resources:
                resource.repeat = new
        if not old and self.draw.random() < 0.4:
            items.insert(self.draw.choice([0, 1, 1]), self.items.pop())
        return f"{old.form if old else 'single'} to {form or 'single'}"

    def _move_repetition(self, group):
        """Move `count` or `for_each` from the resources to a new module, or the other way."""
        first = self._any(group)
        if not _is_together(group):
            return None
        if first.repeat:
            modules, repeat = (*first.modules, Module(self.labels.pop(), first.repeat)), None
        elif first.modules and _runs_over(first.modules[-1].repeat, group.name):
            modules, repeat = first.modules[:-1], first.modules[-1].repeat
        else:
            return None
        for resource in group.resources.values():
            resource.modules, resource.repeat = modules, repeat
        return "repeat the resources instead of a module" if repeat else "repeat a module instead"

    def _shift(self, group):
        counted = [r.over for r in self._any(group).repeats if r and r.over and r.form == "count"]
        if not counted:
            return None
        items = self.code.lists[self.draw.choice(counted)]
        needs = {
            "remove the first": 2,
            "remove one in the middle": 3,
            "remove several": 3,
            "insert at the front": 1,
            "reorder": 2,
        }
        how = self.draw.choice([how for how, size in needs.items() if len(items) >= size])
        if how == "insert at the front":
            items.insert(0, self.items.pop())
        elif how == "reorder":
            before = list(items)
            while items == before:
                self.draw.shuffle(items)
        elif how == "remove several":
            del items[self.draw.randrange(1, len(items))], items[0]
        else:
            del items[0 if how == "remove the first" else self.draw.randrange(1, len(items) - 1)]
        return f"shift: {how}"

    def _replace(self, groups):
        yield
        self._any(self.draw.choice(groups)).is_replaced = True
        yield "real replacement"

    def _update(self, groups):
        able = [r for group in groups for r in group.resources.values() if r.role.updating]
        resource = able[0] if able else self._any(self._add_group("machine", most=1))
        yield
        resource.is_updated = True
        resource.label = resource.label if able else self.labels.pop()
        yield "update in place"

    def _delete(self, groups, kind=None):
        group = self._add_group(kind or self._kind_like(groups), most=2)
        yield
        self.code.groups.remove(group)
        yield "real deletion"

    def _create(self, groups, kind=None):
        yield
        self._add_group(kind or self._kind_like(groups), most=2)
        yield "unrelated new resources"

    def _delete_and_create(self, groups):
        kind = self._kind_like(groups)
        parts = [self._delete(groups, kind), self._create(groups, kind)]
        yield [next(part) for part in parts]
        yield " and ".join(next(part) for part in parts)

    def _taint(self, _):
        group = self._add_group(most=1)
        role = self.draw.choice(list(group.resources))
        self.tainted.append((group.name, role, tuple(self.code.lists[group.name])))
        yield
        yield "taint"

    def _trigger(self, _):
        resource = self._any(self._add_group(most=1))
        # Other groups' modules get renamed, which would move the terraform_data too.
        for each in self.code.groups[-1].resources.values():
            each.modules, each.repeat = (), None
        resource.release = 1
        yield
        resource.release = 2
        yield "replace_triggered_by"

    def _twins(self, _):
        twins = [Resource(TWINS["secret"], self.labels.pop()) for _ in range(2)]
        self.code.groups += [Group(f"twin{n}", (), {"secret": t}) for n, t in enumerate(twins)]
        yield
        for twin in twins:
            twin.label = self.labels.pop()
        yield "rename twins"

    def _lookalike(self, _):
        """An object without a name gives way to an unrelated one that has the same values."""
        role, label = self.draw.choice(LOOKALIKES), self.labels.pop()
        each, modules = Repeat("for_each", ENVIRONMENTS), (Module(self.labels.pop()),)
        places = {
            "name": Resource(role, label),
            "name in a repeated module": Resource(role, label, (Module(modules[0].name, each),)),
            "name with the same keys": Resource(role, label, repeat=each),
            "module": Resource(role, label, modules),
            "key": Resource(role, label, repeat=Repeat("for_each", "customer")),
        }
        how = self.draw.choice(list(places))
        old = places[how]
        self.code.lists["customer"] = ["acme"]
        lists = tuple(repeat.over for repeat in old.repeats if repeat)
        self.code.groups.append(group := Group("lookalike", lists, {"it": old}))
        yield
        group.name = "unrelated"
        if how == "key":
            self.code.lists["customer"] = ["globex"]
        elif how == "module":
            old.modules = (Module(self.labels.pop()),)
        else:
            old.label = self.labels.pop()
        yield f"lookalike under another {how}"

    def _kind_like(self, groups):
        """Often the kind of a refactored group, so that there is something to mistake it for."""
        same = next(k for k, roles in GROUPS.items() if roles.keys() == groups[0].resources.keys())
        return self.draw.choice([same, self.draw.choice(list(GROUPS))])

    def _any(self, group):
        return self.draw.choice(list(group.resources.values()))

    def _change_module(self, old, new):
        for group in self.code.groups:
            for resource in group.resources.values():
                resource.modules = tuple(new if m == old else m for m in resource.modules)
        self.shared = new if self.shared == old else self.shared


def _runs_over(repeat, over):
    return bool(repeat) and repeat.over == over


def _is_together(group):
    return len({resource.modules for resource in group.resources.values()}) == 1
