"""Finds the risks of a plan's changes, in one pass."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from lab.core.plural import first_few
from lab.risk import type_rules, unknown_types
from lab.risk.known_types import DESCRIBED, KnownType, KnownTypes
from lab.risk.model import UNEXPECTED_SHAPE, AssessedChange, Risk, Store
from lab.risk.values import PENDING, ChangeValues
from lab.risk.wording import how_to_keep, why_destroyed
from lab.terraform.address import without_keys
from lab.terraform.plan import Change, Plan
from lab.terraform.references import expressions_of, origins

_MOST_NAMED = 5


@dataclass(frozen=True)
class Assessor:
    plan: Plan
    types: KnownTypes
    # Masks what is sensitive in a value from the plan.
    hide: Callable[[str], str] = str

    def assess(self) -> Iterator[AssessedChange]:
        """Each change that destroys a resource or has a risk. `disks/` judges the disks."""
        for change in self.plan.changes:
            if change.action in ("create", "update", "replace", "delete"):
                try:
                    found = self._assess(change)
                except UNEXPECTED_SHAPE:
                    reason = "the lab does not understand this resource's attributes"
                    found = AssessedChange(
                        change, (Risk("unknown", "attribute-not-known", reason),)
                    )
                if found.risks or change.destroys or change.forgets:
                    yield found

    def unexamined_updates(self) -> list[Change]:
        """The updates of unknown types, to which only the general rules apply."""
        return [c for c in self.plan.changes if c.action == "update" and not self.types.get(c.type)]

    def may_hold_data(self, change: Change) -> bool:
        known = self.types.get(change.type)
        return not known or known.category in ("holds_data", "has_disks")

    def _assess(self, change: Change) -> AssessedChange:
        known = self.types.get(change.type)
        values = ChangeValues(
            change,
            self.plan,
            self.hide,
            change.before,
            needs_attributes=bool(known and known.is_own),
        )
        if not known:
            return AssessedChange(change, tuple(self._of_unknown_type(values)))
        if known.category == "disposable" and change.destroys:
            reason = known.file.disposable[change.type] + self._users_of(change)
            source = known.documentation
            return AssessedChange(change, (Risk("kept", "disposable-destroyed", reason, source),))
        if change.destroys and known.runs_commands_on_destroy:
            reason = "destroying it runs your own commands, which may delete what it created"
            return AssessedChange(change, (Risk("unknown", "commands-on-destroy", reason),))
        if known.category not in DESCRIBED:
            return AssessedChange(change)
        current = replace(values, is_destroyed=bool(change.before))
        risks = list(self._of_destruction(known, current))
        advice = how_to_keep(change, known.details.kind) if risks else None
        if change.action != "delete" and not self._governs_new_store(known, values):
            if self._governs_another_store(known, values):
                # The data at risk is in the store that the policy moves to.
                current = values = replace(values, before={})
            risks += type_rules.risks_of_applying(known, values)
        return AssessedChange(
            change, tuple(risks), _store(known, current, risks) if risks else None, advice
        )

    def _of_unknown_type(self, values: ChangeValues) -> Iterator[Risk]:
        change = values.change
        if change.forgets:
            yield _forgotten(change, "resource")
        elif change.destroys:
            reason = f"the lab does not know whether {change.type} holds data"
            yield Risk("unknown", "type-not-known", reason)
        elif change.action == "update":
            yield from unknown_types.risks_of_update(values)
        elif self._creations[change.type.partition("_")[0]] == {change.type}:
            yield from unknown_types.risks_of_creation(change)

    @cached_property
    def _creations(self) -> dict[str, set[str]]:
        """The types that the plan creates, by their provider's prefix."""
        found = defaultdict(set)
        for change in self.plan.changes:
            if change.creates:
                found[change.type.partition("_")[0]].add(change.type)
        return found

    def _of_destruction(self, known: KnownType, current: ChangeValues) -> Iterator[Risk]:
        change, kind = current.change, known.details.kind
        if not (change.destroys or change.forgets):
            return
        risk = type_rules.risk_of_destruction(known, current)
        if not risk and known.category == "holds_data":
            reason = f"{why_destroyed(change, kind)}, and its data goes with it"
            source = known.documentation
            risk = Risk(
                "erased", "store-destroyed", reason, source, recovery=type_rules.NO_RECOVERY
            )
        if change.forgets:
            if known.category == "holds_data":
                yield _forgotten(change, kind)
        elif risk and risk.outcome == "blocked":
            yield replace(risk, reason=risk.reason + self._destroyed_before(change))
        elif risk:
            yield risk

    def _governs_new_store(self, known: KnownType, values: ChangeValues) -> bool:
        """Whether the policy's store is created by this plan, and so is empty."""
        for attribute, types in known.details.governs.items():
            created = [self._created[kind] for kind in types if kind in self._created]
            for name in values.at(attribute) if created else ():
                if name is PENDING:
                    expression = expressions_of(self.plan, values.change.address).get(attribute)
                    found = origins(self.plan, values.change, expression)
                    is_traced = any(c.creates and c.type in types for c in found.changes)
                    if is_traced or not (
                        found.is_complete or any(c.action == "read" for c in found.changes)
                    ):
                        return True
                elif any(str(name) in names for names in created):
                    return True
        return False

    def _governs_another_store(self, known: KnownType, values: ChangeValues) -> bool:
        return any(values.at(name) != values.at(f"before.{name}") for name in known.details.governs)

    @cached_property
    def _created(self) -> dict[str, set[str]]:
        """The names of the stores that the plan creates, by their type."""
        created: dict[str, set[str]] = defaultdict(set)
        for change in self.plan.changes:
            if change.creates and (known := self.types.get(change.type)):
                values = ChangeValues(change, self.plan, str, {})
                last_part = known.details.name.rpartition("}.")[2]
                names = [last_part, known.details.name, "{name}", "{id}", "{arn}"]
                created[change.type].update(
                    values.filled_in(n) for n in names if values.can_fill_in(n)
                )
        return created

    def _destroyed_before(self, change: Change) -> str:
        dependents = self._dependents.get((without_keys(change.address), True), ())
        named = first_few(dependents, _MOST_NAMED)
        return f"; by then it has destroyed what depends on this: {named}" if named else ""

    def _users_of(self, change: Change) -> str:
        dependents = self._dependents.get((without_keys(change.address), False), ())
        named = first_few(dependents, _MOST_NAMED)
        return f"; these depend on it: {named}" if named else ""

    @cached_property
    def _dependents(self) -> dict[tuple[str, bool], list[str]]:
        """What depends on each resource: with True only what is destroyed, and with False all."""
        found = defaultdict(list)
        for change in self.plan.changes:
            for dependency in self.plan.dependencies.get(change.address, ()):
                found[dependency, False].append(change.address)
                if change.destroys and change.order != "create-first":
                    found[dependency, True].append(change.address)
        return found


def _store(known: KnownType, current: ChangeValues, risks: Sequence[Risk]) -> Store:
    details = known.details
    name = current.filled_in(details.name) if current.can_fill_in(details.name) else None
    rules = (known.rules.get(risk.rule) for risk in risks if risk.stops_apply)
    command = next((r.backup for r in rules if r and r.backup is not None), details.backup)
    backup = current.filled_in(command, for_shell=True) if command else None
    return Store(details.kind, name, details.holds, backup)


def _forgotten(change: Change, kind: str) -> Risk:
    reason = f"Terraform forgets the old {kind}, and the new one does not get its data"
    return Risk("left-behind", "store-forgotten", reason)
