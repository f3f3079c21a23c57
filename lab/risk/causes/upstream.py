"""Finds which of a value's sources account for its change."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from typing import Literal

from lab.risk.causes.differences import Difference, Path, differences, has_sensitive, marked, texts
from lab.risk.causes.sources import Resolver, Source, Sources
from lab.risk.fixes.model import Matches
from lab.terraform.address import segments
from lab.terraform.plan import Change, Plan
from lab.terraform.references import configuration_of, split_address

# More candidates than this are looked up by value or by key, and not compared one by one.
_MOST_TO_COMPARE = 64
# A shorter value turns up in another one by chance.
_TELLING_LENGTH = 4


@dataclass(frozen=True, eq=False)
class Lead:
    """Something earlier that a changed value can come from."""

    # The change itself, one of its arguments, a change outside Terraform, or a value as it is now.
    kind: Literal["change", "argument", "drift", "lookup", "variable"]
    address: str
    difference: Difference | None = None
    is_sensitive: bool = False

    @property
    def key(self) -> tuple[str, str, Path]:
        has_path = self.difference and self.kind != "change"
        return self.kind, self.address, self.difference.path if self.difference and has_path else ()


@dataclass(frozen=True)
class Leads:
    found: Sequence[Lead] = ()
    # False if only one of them need be the cause.
    are_certain: bool = True
    # True if the value refers to a secret, whether or not that changes.
    is_sensitive: bool = False


@dataclass
class _Candidates:
    """The changed values at one source, of which some are known after the apply and some now."""

    all: list[Lead] = field(default_factory=list)
    by_value: dict[str, list[Lead]] = field(default_factory=lambda: defaultdict(list))
    by_keys: dict[str, list[Lead]] = field(default_factory=lambda: defaultdict(list))

    def add(self, lead: Lead, values: Iterable[str]) -> None:
        self.all.append(lead)
        self.by_keys[_keys(lead.address)].append(lead)
        for value in set(values):
            self.by_value[value].append(lead)

    def near(self, address: str, values: Sequence[str]) -> list[Lead]:
        if len(self.all) <= _MOST_TO_COMPARE:
            return self.all
        groups = [self.by_keys.get(_keys(address), []), *(self.by_value.get(v, []) for v in values)]
        return [lead for group in groups for lead in group[:_MOST_TO_COMPARE]]


class Upstream:
    def __init__(self, plan: Plan, matches: Matches, resolver: Resolver) -> None:
        self._plan, self._resolver = plan, resolver
        self.changes = {c.address: c for c in plan.changes if not c.is_deposed}
        self.drift = {c.address: c for c in plan.drift if not c.is_deposed}
        self.renamed_from = {move.new: move.old for move in matches.moves}
        self._lookups = {lookup.address: lookup for lookup in plan.lookups}
        self._candidates: dict[tuple[str, Path, bool], _Candidates] = {}
        self._secret: dict[tuple[str, Path], bool] = {}

    def of_value(self, address: str, changed: Difference, sources: Sources) -> Leads:
        found = sources.found
        is_hidden = sources.hidden or (not sources.is_set and _is_block(changed))
        guessed = self._dependencies(address) if is_hidden else []
        is_sensitive = sources.is_sensitive or any(map(self._is_secret, found))
        shown = [lead for source in found for lead in self._matching(address, changed, source)]
        shown += [
            lead
            for source in guessed
            for lead in self._matching(address, changed, source)
            if self._is_telling(lead)
        ]
        if equal := [lead for lead in shown if _is_equal(lead, changed)]:
            own = [lead for lead in equal if _keys(lead.address) == _keys(address)]
            is_one_value = len(texts(changed.old)) <= 1
            return Leads(_distinct((is_one_value and own) or equal), not is_one_value, is_sensitive)
        certain: list[Lead] = []
        possible: list[Lead] = []
        for source in found:
            candidates = self._at(source, changed.is_unknown)
            own = candidates.by_keys.get(_keys(address), []) if sources.uses_key else []
            leads = (own or candidates.all)[:_MOST_TO_COMPARE]
            is_certain = source.is_exact and bool(own or not sources.uses_key or source.path)
            if changed.is_unknown:
                (certain if is_certain else possible).extend(leads)
            elif is_certain and source.path:
                certain += [lead for lead in leads if lead.kind not in ("lookup", "variable")]
        if shown or certain:
            return Leads(_distinct([*shown, *certain]), not guessed, is_sensitive)
        if possible and not sources.hidden and self._is_only_unknown(address, changed):
            return Leads(_distinct(possible), False, is_sensitive)
        return Leads((), not possible, is_sensitive)

    def of_trigger(self, change: Change) -> Leads:
        """Only an update or a replacement in the same module fires a trigger."""
        named = self._resolver.of_triggers(change.address)
        module, found = split_address(change.address)[0], []
        for source in named.found if named else self._dependencies(change.address):
            for is_unknown in (True, False):
                candidates = self._at(source, is_unknown)
                own = candidates.by_keys.get(_keys(change.address), [])
                is_keyed = named.uses_key if named else len(candidates.all) > _MOST_TO_COMPARE
                found += ((is_keyed and own) or candidates.all)[:_MOST_TO_COMPARE]
        fired = [
            Lead("change", lead.address)
            for lead in _distinct(found)
            if lead.kind in ("change", "argument")
            and self.changes[lead.address].action in ("update", "replace")
            and split_address(lead.address)[0] == module
        ]
        return Leads(_distinct(fired), named is not None)

    def of_late_read(self, address: str) -> Leads:
        found = [
            Lead("change", other)
            for name in self._resolver.waited_for(address)
            for other in self._changing.get(name, ())[:_MOST_TO_COMPARE]
            if other != address
        ]
        return Leads(_distinct(found))

    def _matching(self, address: str, changed: Difference, source: Source) -> Iterator[Lead]:
        """The leads whose own values are seen in the changed one."""
        old, new = texts(changed.old), texts(changed.new)
        for lead in self._at(source, changed.is_unknown).near(address, [*old, *new]):
            assert lead.difference
            was, now = texts(lead.difference.old), texts(lead.difference.new)
            if changed.is_unknown:
                is_seen = _occurs(was, old)
            elif lead.kind in ("lookup", "variable"):
                is_seen = _occurs(now, new) and not _occurs(now, old)
            else:
                is_seen = _occurs(now, new) and (_occurs(was, old) or not was)
            if is_seen:
                yield lead

    def _is_only_unknown(self, address: str, changed: Difference) -> bool:
        """If so, a reference in the attribute to anything unknown belongs to this value."""
        blocks = [i for i, step in enumerate(changed.path[:-1]) if isinstance(step, int)]
        attribute = changed.path[: blocks[-1] + 2 if blocks else 1]
        return sum(d.is_unknown for d in differences(self.changes[address], attribute)) <= 1

    def _is_telling(self, lead: Lead) -> bool:
        """Whether an equal value shows a reference. Two arguments may only share a variable."""
        assert lead.difference
        name, values = str(lead.difference.path[0]), (lead.difference.old, lead.difference.new)
        if (lead.address, name) in self._plan.relevant_attributes:
            return True
        is_argument = name in configuration_of(self._plan, lead.address).get("expressions", {})
        return not is_argument and any(len(text) >= _TELLING_LENGTH for text in texts([*values]))

    def _dependencies(self, address: str) -> list[Source]:
        return [Source(block, (), False) for block in self._plan.dependencies.get(address, ())]

    def _at(self, source: Source, is_unknown: bool) -> _Candidates:
        place = source.address, source.path
        if (*place, is_unknown) not in self._candidates:
            both = {True: _Candidates(), False: _Candidates()}
            for lead in self._leads_at(source):
                assert lead.difference
                values = texts([lead.difference.old, lead.difference.new])
                both[lead.difference.is_unknown].add(lead, values)
            self._candidates |= {(*place, state): found for state, found in both.items()}
        return self._candidates[*place, is_unknown]

    def _leads_at(self, source: Source) -> Iterator[Lead]:
        if source.address.startswith("var."):
            name = source.address.removeprefix("var.")
            now = Change(source.address, "", "none", after={name: self._plan.variables.get(name)})
            yield from _present_values("variable", now, (name, *source.path))
        for address in self._instances.get(source.address, ()):
            if lookup := self._lookups.get(address):
                yield from _present_values("lookup", lookup, source.path)
                continue
            change, planned = self.changes.get(address), set()
            if change and change.action not in ("none", "delete", "forget"):
                for found in differences(self._with_earlier_values(change), source.path):
                    planned.add(found.path)
                    if change.action == "create" and not found.is_unknown:
                        continue
                    is_argument = change.action in ("update", "replace") and (
                        self._resolver.of_value(address, found.path).is_set
                    )
                    kind: Literal["argument", "change"] = "argument" if is_argument else "change"
                    yield Lead(kind, address, found, found.is_sensitive)
            if (drift := self.drift.get(address)) and drift.action == "update":
                for found in differences(drift, source.path):
                    if found.path not in planned and not found.is_only_in_form:
                        yield Lead("drift", address, found, found.is_sensitive)

    def _with_earlier_values(self, change: Change) -> Change:
        """A resource that is created again had its values under its old address, or until now."""
        old = self.changes.get(self.renamed_from.get(change.address, ""))
        old = old or self.drift.get(change.address)
        if change.action != "create" or not old:
            return change
        return replace(change, before=old.before, before_marks=old.before_marks)

    def _is_secret(self, source: Source) -> bool:
        """Terraform does not always pass a provider's mark on to the values made from it."""
        place = source.address, source.path[:1]
        if place not in self._secret:
            known = (
                self.changes.get(a) or self._lookups.get(a)
                for a in self._instances.get(place[0], ())
            )
            self._secret[place] = any(
                has_sensitive(marked(values.get(name), marks.get(name)))
                for change in filter(None, known)
                for values, marks in (
                    (change.before, change.before_marks),
                    (change.after, change.after_marks),
                )
                if isinstance(marks, dict)
                for name in map(str, source.path[:1])
            )
        return self._secret[place]

    @cached_property
    def _instances(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for address in {**self.changes, **self._lookups}:
            for pattern in _patterns(address):
                found[pattern].append(address)
        return found

    @cached_property
    def _changing(self) -> dict[str, list[str]]:
        """The managed resources that change, by their address and by those of their modules."""
        found = defaultdict(list)
        for address, change in self.changes.items():
            if change.action not in ("none", "read"):
                parts, depth = segments(address), len(split_address(address)[0])
                for end in (*range(2, 2 * depth + 1, 2), len(parts)):
                    for pattern in _patterns(".".join(parts[:end])):
                        found[pattern].append(address)
        return found


def _present_values(kind: Literal["lookup", "variable"], now: Change, path: Path) -> Iterator[Lead]:
    for found in differences(now, path):
        for text in texts(found.new):
            one = replace(found, new=text)
            yield Lead(kind, now.address, one, has_sensitive(found.new))


def _is_equal(lead: Lead, changed: Difference) -> bool:
    assert lead.difference
    if changed.is_unknown:
        return texts(lead.difference.old) == texts(changed.old)
    return texts(lead.difference.new) == texts(changed.new)


def _occurs(parts: Sequence[str], wholes: Sequence[str]) -> bool:
    """Whether each part is in one of the wholes. A short part must be a word of its own."""

    def is_in(part: str, whole: str) -> bool:
        if len(part) >= _TELLING_LENGTH or part not in whole:
            return part in whole
        return bool(re.search(rf"(?<![^\W_]){re.escape(part)}(?![^\W_])", whole))

    equal = set(wholes)
    return bool(parts) and all(
        part in equal or any(is_in(part, whole) for whole in wholes[:_MOST_TO_COMPARE])
        for part in parts
    )


def _is_block(changed: Difference) -> bool:
    return isinstance(changed.old, list) and any(isinstance(item, dict) for item in changed.old)


def _distinct(leads: Iterable[Lead]) -> list[Lead]:
    found: dict[object, Lead] = {}
    for lead in leads:
        found.setdefault(lead.key, lead)
    return list(found.values())


def _keys(address: str) -> str:
    return "".join(part[part.index("[") :] for part in segments(address) if "[" in part)


def _patterns(address: str) -> Iterator[str]:
    forms = ({part, part.partition("[")[0]} for part in segments(address))
    return map(".".join, product(*forms))
