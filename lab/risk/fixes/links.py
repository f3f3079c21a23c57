"""Which objects take values from which, in the state and in the new configuration."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from lab.risk.fixes.addresses import block_of, is_managed, keys_of, steps
from lab.risk.fixes.descriptions import Leaf, leaves_of
from lab.terraform.plan import Change, Plan
from lab.terraform.references import ValueOrigins, expressions_of, origins

_WORD = re.compile(r"[^\W_]+")
# A shorter value turns up in other text by chance.
_SHORTEST_VALUE = 4


@dataclass(frozen=True, slots=True)
class Reference:
    """An attribute of a new object takes a value from the new object at `target`."""

    attribute: str
    target: str
    type: str


class GeneratedValues:
    """Finds the objects of one type whose id, or another value of their own, is in a text."""

    def __init__(self, changes: Sequence[Change]) -> None:
        configured = {name for change in changes for name in change.configured}
        configured -= {name for c in changes for name, mark in c.unknown.items() if mark is True}
        owners = defaultdict(set)
        for change in changes:
            for name, value in change.before.items():
                if value and name not in configured and isinstance(value, str | int):
                    owners[str(value)].add(change.address)
        words = {
            value: frozenset(_WORD.findall(value))
            for value, found in owners.items()
            if len(found) == 1 and len(value) >= _SHORTEST_VALUE and value != "True"
        }
        counts = Counter(word for found in words.values() for word in found)
        self._by_rarest_word = defaultdict(list)
        for value, found in words.items():
            if found:
                rarest = min(found, key=counts.__getitem__)
                self._by_rarest_word[rarest].append((value, found, owners[value].pop()))

    def within(self, text: str) -> dict[str, str]:
        """The owner of each value that the text contains."""
        words = set(_WORD.findall(text))
        return {
            value: owner
            for word in words
            for value, needed, owner in self._by_rarest_word.get(word, ())
            if needed <= words and value in text
        }


class Links:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._existing: dict[str, Change] = {}
        self._by_type, self._by_block = defaultdict(list), defaultdict(list)
        for change in filter(is_managed, plan.changes):
            self._by_type[change.type].append(change)
            if change.action != "create":
                self._existing[change.address] = change
                self._by_block[block_of(change.previous_address or change.address)].append(change)
        self._values = cache(lambda name: GeneratedValues(self._by_type[name]))
        self._targets: dict[int, list[Mapping[tuple[str, ...], Change]]] = {}
        self.sources = cache(self._sources)
        self._repeated_sources = cache(self._types_of_repeated_sources)
        # The state records nothing for a new object, but it does for the one that it may be.
        self._deleted = {
            name: frozenset(change.address for change in changes if change.action == "delete")
            for name, changes in self._by_type.items()
        }

    def dependencies(self, address: str) -> list[Sequence[Change]]:
        """The instances of each block that the state records an object to depend on."""
        blocks = self._plan.dependencies.get(address, ())
        return [self._by_block[block] for block in blocks if block in self._by_block]

    def _types_of_repeated_sources(self, users: Iterable[str]) -> set[str]:
        blocks = (block for user in users for block in self.dependencies(user))
        return {block[0].type for block in blocks if len(block) > 1}

    def all_sources(self, address: str, attribute: str) -> set[str]:
        types = {block[0].type for block in self.dependencies(address)}
        return {source for name in types for source in self.sources(address, attribute, name)}

    def _sources(self, address: str, attribute: str, source_type: str) -> frozenset[str]:
        """The old objects of a type from which an old object's attribute has a value."""
        value = self._existing[address].before.get(attribute)
        text = "\n".join(str(part) for _, part in leaves_of({attribute: value}))
        found = {*self._values(source_type).within(text).values()} - {address}
        blocks = [block for block in self.dependencies(address) if block[0].type == source_type]
        if blocks:
            names = {block_of(block[0].address) for block in blocks}
            found = {source for source in found if block_of(source) in names} or found
        # A function such as sha256 leaves no trace of the value.
        if text and not found and [*map(len, blocks)] == [1]:
            return frozenset({blocks[0][0].address})
        return frozenset(found)

    def pending(self, change: Change) -> tuple[list[Reference], list[str]]:
        """The references behind unknown values, and the attributes where they cannot be traced."""
        found, untraced = [], []
        for attribute in filter(change.is_pending, change.configured):
            expression = expressions_of(self._plan, change.address)[attribute]
            references = [*_references(expression)]
            if not references:
                continue
            traced = origins(self._plan, change, {"references": references})
            targets = [self._instance(block, change) for block in self._blocks(traced)]
            found += [Reference(attribute, t.address, t.type) for t in targets if t]
            if not (traced.is_complete and targets and all(targets)):
                untraced.append(attribute)
        return found, untraced

    def known(self, change: Change, leaves: Iterable[Leaf]) -> dict[Leaf, list[Reference]]:
        """The planned values that come from what another object has generated, and keeps."""
        found = defaultdict(list)
        is_new = change.action == "create"
        users = self._deleted[change.type] if is_new else (change.address,)
        for source_type in self._repeated_sources(users):
            for leaf in leaves:
                for value, owner in self._values(source_type).within(str(leaf[1])).items():
                    source = self._existing[owner]
                    is_chosen = any(source.before.get(n) == value for n in source.configured)
                    if _stays(source) and not is_chosen and source is not change:
                        found[leaf].append(Reference(leaf[0][0], owner, source_type))
        return found

    def _blocks(self, traced: ValueOrigins) -> list[Mapping[tuple[str, ...], Change]]:
        if id(traced) not in self._targets:
            blocks: dict[str, dict[tuple[str, ...], Change]] = defaultdict(dict)
            for change in traced.changes:
                blocks[block_of(change.address)][keys_of(change.address)] = change
            self._targets[id(traced)] = [*blocks.values()]
        return self._targets[id(traced)]

    def _instance(self, block: Mapping[tuple[str, ...], Change], user: Change) -> Change | None:
        """The plan does not show which instance is meant, so only one with the user's keys is."""
        keys, first = keys_of(user.address), next(iter(block.values()))
        if not is_managed(first):
            return None
        has_own_key = bool(steps(first.address)[-1])
        if len(block) == 1 and not (keys and has_own_key and self._has_siblings(first)):
            return first
        return next(filter(None, (block.get(keys[:n]) for n in range(len(keys), 0, -1))), None)

    def _has_siblings(self, change: Change) -> bool:
        existing = self._by_block.get(block_of(change.address), ())
        return any(other.action == "none" for other in existing)


def _stays(change: Change) -> bool:
    return change.action in ("none", "update")


def _references(expression: object) -> Iterable[str]:
    """Those of an attribute, or of everything in a nested block."""
    if isinstance(expression, list):
        for block in expression:
            yield from _references(block)
    elif isinstance(expression, dict) and "references" in expression:
        yield from expression["references"]
    elif isinstance(expression, dict) and "constant_value" not in expression:
        yield from _references([*expression.values()])
