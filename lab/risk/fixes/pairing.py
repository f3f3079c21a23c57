"""The pairs that are settled so far, and what they leave possible for the other objects."""

from collections import defaultdict
from collections.abc import Container, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from lab.risk.fixes.addresses import block_of, is_managed, keys_of
from lab.risk.fixes.candidates import Candidates, OldObjects
from lab.risk.fixes.descriptions import Description, Leaf, describe, is_chosen_text
from lab.risk.fixes.identity import Identity, Places, is_label
from lab.risk.fixes.links import Links, Reference
from lab.risk.fixes.particulars import is_own_link, own_values
from lab.risk.known_types import KnownTypes
from lab.terraform.plan import Change, Plan


@dataclass(frozen=True)
class NewObject:
    change: Change
    wanted: Description
    candidates: Candidates
    references: Sequence[Reference]
    # The attributes whose unknown value comes through something that the plan omits, as a local.
    untraced: Sequence[str]


@dataclass(frozen=True)
class Options:
    """The old objects that a new one can still be."""

    addresses: frozenset[str]
    # True if they use, or are used by, the same object as the new one.
    are_linked: bool = False
    # True if the new object refers to one that has no partner yet.
    is_waiting: bool = False


class Pairing:
    def __init__(self, plan: Plan, types: KnownTypes, changes: Sequence[Change]) -> None:
        self.links, places = Links(plan), Places(plan)
        self.old = {change.address: change for change in changes if change.action != "create"}
        by_type: dict[str, list[Change]] = defaultdict(list)
        others: dict[str, list[Change]] = defaultdict(list)
        for change in plan.changes:
            if change.action != "create" and not change.is_deposed:
                (by_type if change.address in self.old else others)[change.type].append(change)
        identity = cache(lambda name: Identity(types, name))
        self.of_type = cache(lambda name: OldObjects(by_type[name], identity(name), places))
        self._bystanders = cache(lambda name: OldObjects(others[name], identity(name), places))
        self._old_by_type = by_type
        self.new = {c.address: self._new_object(plan, c) for c in changes if c.action != "delete"}
        self.users: dict[str, list[tuple[str, Reference]]] = defaultdict(list)
        self._descriptions: dict[str, set[Description]] = defaultdict(set)
        for address, new in self.new.items():
            self._descriptions[block_of(address)].add(new.wanted)
            for reference in new.references:
                self.users[reference.target].append((address, reference))
        # An object that stays at its address shows which new object takes an old one's place.
        self._staying_users: dict[str, list[tuple[str, Reference]]] = defaultdict(list)
        for change in plan.changes:
            if change.action in ("update", "replace") and change.address not in self.old:
                for reference in self.links.pending(change)[0] if is_managed(change) else ():
                    self._staying_users[reference.target].append((change.address, reference))
        self.old_of: dict[str, str] = {}
        self.new_of: dict[str, str] = {}
        # What each old object was matched by.
        self.reasons: dict[str, str] = {}
        self._changes = plan.changes
        self._holder_counts: dict[Hashable, int] = {}
        self.old_users = cache(self._old_users)
        self._options: dict[str, Options] = {}
        self._shared: dict[Hashable, frozenset[str]] = {}

    def settle(self, pairs: Iterable[tuple[str, str, str]]) -> bool:
        """Record the pairs of an old and a new address that no other pair contradicts."""
        news, olds = defaultdict(set), defaultdict(set)
        reasons = {}
        for old, new, reason in pairs:
            if old not in self.new_of and new not in self.old_of:
                news[old].add(new)
                olds[new].add(old)
                reasons[old] = reason
        count = len(self.new_of)
        for old, (new, *others) in news.items():
            if not others and len(olds[new]) == 1:
                self.new_of[old], self.old_of[new] = new, old
                self.reasons[old] = reasons[old]
        if has_grown := len(self.new_of) > count:
            self._options.clear()
            self._shared.clear()
        return has_grown

    def unsettled(self) -> dict[str, Options]:
        return {a: self.options(a) for a in self.new if a not in self.old_of}

    def options(self, address: str) -> Options:
        if address not in self._options:
            # References that were recognised by their values could form a cycle.
            self._options[address] = Options(self.new[address].candidates.addresses)
            self._options[address] = self._narrowed(self.new[address])
        return self._options[address]

    def edits(self, old: str) -> list[str]:
        """The attributes in which the code differs from a matched object."""
        new = self.new[self.new_of[old]]
        differing = new.wanted.differences(self.of_type(new.change.type).leaves(old))
        # What the code does not set is mostly a default, which the provider fills in again.
        names, configured = {path[0] for path in differing}, new.change.configured
        return sorted(names & configured if configured else names)

    def shared_name(self, address: str) -> list[str]:
        """The attributes that name a new object. A tag that siblings share is no name."""
        new = self.new[address]
        if not new.candidates.have_same_name:
            return []
        name = self.of_type(new.change.type).identity.name(new.wanted.leaves)
        if all(is_label(path) for path, _ in name) and self._holders(new, name) > 1:
            return []
        return _attributes(name)

    def particulars(self, address: str, holders: int = 1) -> list[str]:
        """The attributes with values of a new object that only so many old objects have."""
        new = self.new[address]
        own = {
            leaf
            for leaf in own_values(new.change, new.wanted.leaves, self._staying_ids)
            if not is_label(leaf[0]) or self._tells_siblings_apart(new, leaf)
        }
        # The other entries of a map, such as the project among the keepers, narrow it down.
        maps = {path[0] for path, _ in own if not is_label(path)}
        whole = own | {leaf for leaf in new.wanted.leaves if leaf[0][0] in maps}
        return _attributes(own) if own and self._holders(new, whole) == holders else []

    def _tells_siblings_apart(self, new: NewObject, label: Leaf) -> bool:
        groups = self.of_type(new.change.type), self._bystanders(new.change.type)
        values = [group.values_at(label[0]) for group in groups]
        varies = any(len(found) > 1 or found - {label[1]} for found in values)
        return varies and self._holders(new, [label]) == 1

    def _holders(self, new: NewObject, leaves: Iterable[Leaf]) -> int:
        if (key := (new.change.type, frozenset(leaves))) not in self._holder_counts:
            groups = self.of_type(key[0]), self._bystanders(key[0])
            self._holder_counts[key] = sum(group.count_having(key[1]) for group in groups)
        return self._holder_counts[key]

    @cached_property
    def _staying_ids(self) -> set[str]:
        staying = (c for c in self._changes if c.action in ("none", "update") and is_managed(c))
        values = (c.before.get(name) for c in staying for name in ("id", "arn", "self_link"))
        return {value for value in values if isinstance(value, str)}

    def serves_another(self, old: str, new: str) -> bool:
        """Whether the users of the two are different things, such as two people's logins."""
        has_conflict = False
        for address, reference in self.users.get(new, ()):
            user = self.new[address]
            olds = self.old_users(user.change.type, reference.attribute, reference.type).get(
                old, ()
            )
            if not user.candidates.addresses.isdisjoint(olds):
                return False
            if len(self._descriptions[block_of(new)]) > 1 and not user.candidates.have_same_name:
                # The object's own values tell it from its siblings, so its user was only edited.
                continue
            closed = filter(user.wanted.is_closed, user.wanted.leaves)
            texts = {leaf for leaf in closed if is_chosen_text(user.change, leaf)}
            for leaves in map(self.of_type(user.change.type).leaves, olds):
                has_conflict |= bool({p for p, _ in texts - leaves} & {p for p, _ in leaves})
        return has_conflict

    def loses_a_source(self, old: str, new: str, claimed: Container[str]) -> bool:
        """Whether a value that cannot be traced came from an object that is deleted for good."""
        wanted = self.new[new]
        return any(
            self.old[source].action == "delete"
            and not (source in claimed or source in self.new_of)
            and not self._able_to_change(frozenset({old}), wanted, attribute)
            for attribute in wanted.untraced
            for source in self.links.all_sources(old, attribute)
            if source in self.old
        )

    def _new_object(self, plan: Plan, change: Change) -> NewObject:
        wanted = describe(plan, change)
        references, untraced = self.links.pending(change)
        olds = self.of_type(change.type)
        # A value that comes from a shifted neighbour is that of the wrong object.
        for leaf, found in self.links.known(change, wanted.leaves).items():
            if movable := [reference for reference in found if reference.target in self.old]:
                wanted = wanted.without({leaf})
                references += movable
        return NewObject(change, wanted, olds.fitting(change, wanted), references, untraced)

    def _old_users(
        self, user_type: str, attribute: str, source_type: str
    ) -> Mapping[str, set[str]]:
        """The old users of each old object. Those that show no source are listed under ""."""
        found = defaultdict(set)
        for change in self._old_by_type[user_type]:
            for source in self.links.sources(change.address, attribute, source_type) or [""]:
                found[source].add(change.address)
        return dict(found)

    def _narrowed(self, new: NewObject) -> Options:
        found = new.candidates.addresses
        if (key := ("free", found)) not in self._shared:
            self._shared[key] = frozenset(a for a in found if a not in self.new_of)
        found, are_linked, is_waiting = self._shared[key], False, False
        for reference in new.references if found else ():
            is_settled = reference.target in self.old_of or reference.target not in self.new
            is_waiting |= not is_settled
            if is_settled:
                sources = frozenset({self.old_of.get(reference.target, reference.target)})
            else:
                sources = self.options(reference.target).addresses
            if users := self._using(found, new, reference, sources):
                is_own = is_settled and is_own_link(new.change, reference.attribute)
                found, are_linked = users, are_linked or is_own
                continue
            silent = self._using(found, new, reference, frozenset({""} if sources else ()))
            found = silent or self._able_to_change(found, new, reference.attribute)
        moving = self.users.get(new.change.address, ())
        staying = self._staying_users.get(new.change.address, ())
        for address, reference in (*moving, *staying):
            user = self.old_of.get(address) if address in self.new else address
            used = user and self.links.sources(user, reference.attribute, reference.type)
            # A user that keeps its keys and turns to another existing object was meant to.
            is_in_place = new.change.action != "create" and keys_of(user or "") == keys_of(address)
            if used and is_in_place and new.change.address not in used:
                continue
            if used and not found.isdisjoint(used):
                found, are_linked = found & used, True
            elif used and not new.candidates.have_same_name and user in self.old:
                found = frozenset()
        return Options(found, are_linked, is_waiting)

    def _using(
        self, among: frozenset[str], new: NewObject, reference: Reference, sources: frozenset[str]
    ) -> frozenset[str]:
        link = (new.change.type, reference.attribute, reference.type)
        if (link, sources) not in self._shared:
            users = self.old_users(*link)
            self._shared[link, sources] = frozenset(u for s in sources for u in users.get(s, ()))
        if (key := (link, sources, among)) not in self._shared:
            self._shared[key] = among & self._shared[link, sources]
        return self._shared[key]

    def _able_to_change(self, among: frozenset[str], new: NewObject, name: str) -> frozenset[str]:
        if not new.candidates.have_same_name:
            return frozenset()
        olds = self.of_type(new.change.type)
        return frozenset(a for a in among if olds.identity.may_change((name,), olds.leaves(a)))


def _attributes(leaves: Iterable[Leaf]) -> list[str]:
    """Without the keys of maps, which may have been made from a secret."""
    return sorted({path[0] for path, _ in leaves})
