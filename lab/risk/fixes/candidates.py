"""Finds the old objects whose values fit a new one, through an index instead of pair by pair."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property

from lab.risk.fixes.addresses import without_indexes
from lab.risk.fixes.descriptions import Description, Leaf, Path, is_chosen_text, leaves_of
from lab.risk.fixes.identity import Identity, Places, is_label
from lab.terraform.plan import Change

# A name that more objects share does not identify one of them.
_MOST_NAMESAKES = 100


@dataclass(frozen=True)
class Candidates:
    addresses: frozenset[str]
    have_same_name: bool


class OldObjects:
    """Objects of one type."""

    def __init__(self, changes: Iterable[Change], identity: Identity, places: Places) -> None:
        self.identity, self._places = identity, places
        self._changes = {change.address: change for change in changes}
        self.leaves = cache(lambda address: leaves_of(self._changes[address].before))
        self._answers: dict[Hashable, Candidates] = {}
        self._counts: dict[Hashable, set[str]] = defaultdict(set)
        for address, change in self._changes.items():
            self._counts[without_indexes(address)].add(address)
            self._counts[change.action].add(address)

    def fitting(self, new: Change, wanted: Description) -> Candidates:
        """Equal descriptions share one answer, so that many equal objects take linear time."""
        count = without_indexes(new.address)
        own_count = count if count in self._counts else None
        key = (wanted, self._places.wanted(new), own_count, new.action == "create")
        if key not in self._answers:
            self._answers[key] = self._fitting(new, wanted)
        return self._answers[key]

    def count_having(self, leaves: Iterable[Leaf]) -> int:
        return len(self._having(leaves))

    def values_at(self, path: Path) -> set[object]:
        return self._values_by_path.get(path, set())

    def may_become(self, address: str, new: Change, wanted: Description) -> bool:
        old = self.leaves(address)
        name = self.identity.name(wanted.leaves)
        # Providers fill in blocks that the code does not have, and plan them as empty at first.
        differing = (
            path
            for path in wanted.differences(old)
            if not (name and path[1:] and new.after.get(path[0]) == [])
        )
        return (
            name <= old
            and all(self.identity.may_change(path, old) for path in differing)
            and not self._places.is_elsewhere(self._changes[address], new)
        )

    def _fitting(self, new: Change, wanted: Description) -> Candidates:
        same_count = self._counts.get(without_indexes(new.address), set())
        deleted = self._counts.get("delete", set())
        if name := self.identity.name(wanted.leaves):
            named = frozenset(
                address
                for address in self._namesakes(new, name, wanted)
                if new.action == "create" or address in same_count or address in deleted
                if self.may_become(address, new, wanted)
            )
            return Candidates(named, True)

        def equal(leaves: frozenset[Leaf]) -> frozenset[str]:
            return frozenset(
                address
                for address in self._having(leaves)
                if address in same_count or (new.action == "create" and address in deleted)
                if not any(map(wanted.is_closed, self.leaves(address) - wanted.leaves))
                and not self._places.is_elsewhere(self._changes[address], new)
            )

        # Without a name, a label may be added but not changed, since it may be all that differs.
        unlabelled = frozenset(leaf for leaf in wanted.leaves if not is_label(leaf[0]))
        may_gain_labels = any(is_chosen_text(new, leaf) for leaf in unlabelled)
        found = equal(wanted.leaves) or (equal(unlabelled) if may_gain_labels else frozenset())
        return Candidates(found, False)

    def _namesakes(self, new: Change, name: frozenset[Leaf], wanted: Description) -> set[str]:
        """Among objects of one name, those that have the other values too come first."""
        fewest = min(len(self._by_name.get(leaf, ())) for leaf in name)
        configured = (leaf for leaf in wanted.leaves if leaf[0][0] in new.configured)
        if fewest > 1 and (equal := self._having([*name, *configured])):
            return equal
        return self._having(name, self._by_name) if fewest <= _MOST_NAMESAKES else set()

    def _having(
        self, leaves: Iterable[Leaf], index: dict[Leaf, set[str]] | None = None
    ) -> set[str]:
        index = self._by_leaf if index is None else index
        holders = sorted((index.get(leaf, set()) for leaf in leaves), key=len)
        return holders[0].intersection(*holders[1:]) if holders else set(self._changes)

    @cached_property
    def _by_leaf(self) -> dict[Leaf, set[str]]:
        index = defaultdict(set)
        for address in self._changes:
            for leaf in self.leaves(address):
                index[leaf].add(address)
        return index

    @cached_property
    def _values_by_path(self) -> dict[Path, set[object]]:
        values = defaultdict(set)
        for path, value in self._by_leaf:
            values[path].add(value)
        return values

    @cached_property
    def _by_name(self) -> dict[Leaf, set[str]]:
        index, paths = defaultdict(set), self.identity.name_paths
        for address in self._changes:
            for leaf in self.leaves(address):
                if leaf[0] in paths:
                    index[leaf].add(address)
        return index
