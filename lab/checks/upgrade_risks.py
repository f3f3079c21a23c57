"""Says what each finding of an upgrade does to data, and which finding it follows from. Pure."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Any

from lab.results.upgrade import Finding, worst_first
from lab.risk.assess import Assessor
from lab.risk.known_types import KnownTypes
from lab.risk.model import Risk, disk_rule
from lab.risk.wording import why_destroyed
from lab.terraform.address import path_step, without_keys
from lab.terraform.plan import Change, Plan, has_unknown
from lab.terraform.references import expressions_of, origins

_FILES = "docs/forecast.md"
_DISKS = "docs/machines.md"
_SAVE_FILES = (
    "After the upgrade and before the apply, lab forecast lists the files and can save them."
)


def with_risks(
    findings: Sequence[Finding],
    plans: Sequence[Plan],
    types: KnownTypes,
    hide: Callable[[str], str],
    pending: Plan | None = None,
) -> list[Finding]:
    """Fill in `type`, `risks` and `caused_by` from the first of `plans` that has each change.

    The risks that `pending`, the plan of the old versions, has too are left out.
    """
    assessed = [_PlanRisks(plan, types, hide) for plan in plans]
    before = _PlanRisks(pending or Plan(()), types, hide)
    replaced = {f.address for f in findings if f.action == "replace" and f.is_blocking}

    def filled_in(finding: Finding) -> Finding:
        for risks in assessed:
            if change := risks.change_of(finding):
                known = before.of_object(change) if finding.pending_action else {}
                own = (risk for key, risk in risks.of(change).items() if key not in known)
                causes = replaced_origins(risks.plan, change, finding.because)
                update = {
                    "type": change.type,
                    "forced_by": tuple(map(hide, _forcing_paths(change, finding))),
                    "risks": tuple(own) if finding.kind != "fixed" else (),
                    "caused_by": next((a for a in causes if a in replaced), None),
                }
                return finding.model_copy(update=update)
        return finding

    return worst_first(map(filled_in, findings))


def _forcing_paths(change: Change, finding: Finding) -> Iterator[str]:
    for name, *steps in change.replace_paths:
        # An element of a set is named by its whole value, so the path ends at the set.
        plain = takewhile(lambda step: isinstance(step, str | int), steps)
        if name in finding.because:
            yield name + "".join(map(path_step, plain))


def replaced_origins(plan: Plan, change: Change, because: Sequence[str]) -> list[str]:
    """The replaced resources that these attributes refer to. Empty if there is another cause."""
    if not because:
        return _replaced_dependencies(plan, change) if change.reason == "triggered" else []
    found = []
    for name in because:
        if not has_unknown(change.unknown.get(name)):
            return []
        expression = expressions_of(plan, change.address).get(name)
        references = {"references": list(_references(expression))} if expression else None
        traced = origins(plan, change, references)
        own = [c.address for c in traced.changes if c.action == "replace" and c is not change]
        # A value without an expression is the provider's own, unless it is in a dynamic block.
        if not (own or traced.is_complete) and (expression or change.unknown[name] is not True):
            own = _replaced_dependencies(plan, change)
        if not own:
            return []
        found += own
    return found


def _replaced_dependencies(plan: Plan, change: Change) -> list[str]:
    return [
        other.address
        for block in plan.dependencies.get(change.address, ())
        for other in plan.changes_by_pattern.get(block, ())
        if other.action == "replace" and without_keys(change.address) != block
    ]


def _references(expression: Any) -> Iterator[str]:
    if isinstance(expression, list):
        for block in expression:
            yield from _references(block)
    elif isinstance(expression, dict) and "constant_value" not in expression:
        yield from (name for name in expression.get("references", ()) if isinstance(name, str))
        yield from _references(list(expression.values()))


@dataclass(frozen=True)
class _PlanRisks:
    plan: Plan
    types: KnownTypes
    hide: Callable[[str], str]

    def change_of(self, finding: Finding) -> Change | None:
        # A finding can be an update that a pending replacement carries out.
        actions = (finding.action, finding.pending_action)
        changes = self._changes.get(finding.address, ())
        return next((c for action in actions for c in changes if c.action == action), None)

    def of(self, change: Change) -> dict[object, Risk]:
        """The risks, by a key that is the same for the same loss in another plan."""
        return self._risks.get(id(change), {})

    def of_object(self, other: Change) -> dict[object, Risk]:
        """The risks to the object that a change of another plan is about."""
        changes = self._changes_in_state.get(other.previous_address or other.address, ())
        same = (change for change in changes if change.is_deposed == other.is_deposed)
        return {key: risk for change in same for key, risk in self.of(change).items()}

    @cached_property
    def _changes(self) -> dict[str, list[Change]]:
        return self._indexed(lambda change: change.address)

    @cached_property
    def _changes_in_state(self) -> dict[str, list[Change]]:
        return self._indexed(lambda change: change.previous_address or change.address)

    def _indexed(self, key: Callable[[Change], str]) -> dict[str, list[Change]]:
        found = defaultdict(list)
        for change in self.plan.changes:
            found[key(change)].append(change)
        return found

    @cached_property
    def _risks(self) -> dict[int, dict[object, Risk]]:
        found: dict[int, dict[object, Risk]] = defaultdict(dict)
        for assessed in Assessor(self.plan, self.types, self.hide).assess():
            for risk in (*assessed.risks, *_of_docker(assessed.change)):
                found[id(assessed.change)][risk.outcome, risk.rule, risk.attribute, risk.new] = risk
        for change, disk, risk in self._of_disks():
            found[id(change)][risk.outcome, risk.rule, disk] = risk
        return found

    def _of_disks(self) -> Iterator[tuple[Change, str, Risk]]:
        # The lab's own types decide, because a project's types do not switch off the disk rules.
        known = map(KnownTypes().get, {change.type for change in self.plan.changes})
        if not any(k and k.category == "has_disks" and "docker_" not in k.name for k in known):
            return
        from lab.risk.disks.planned_disks import affected_resources

        for resource in affected_resources(self.plan, self.hide):
            for disk in resource.disks:
                if rule := disk_rule(disk.outcome.fate, disk.is_root):
                    reason = f"{disk.name}: {disk.outcome.reason}"
                    yield resource.change, disk.name, Risk(disk.outcome.fate, rule, reason, _DISKS)


def _of_docker(change: Change) -> Iterator[Risk]:
    """A forecast reads these files. An upgrade check has only the plan."""
    if change.type not in ("docker_container", "docker_volume"):
        return
    noun = change.type.removeprefix("docker_")
    if change.forgets:
        reason = f"Terraform forgets the old {noun}, and the new one does not get its files"
        yield Risk("left-behind", "store-forgotten", reason)
    elif change.destroys and noun == "volume":
        reason = f"{why_destroyed(change, noun)}, and its files go with it"
        yield Risk("erased", "files-erased", reason, _FILES, recovery=_SAVE_FILES)
    elif change.destroys:
        reason = "any files that the container has written outside its named volumes are lost"
        yield Risk("unknown", "files-unknown", reason, _FILES, recovery=_SAVE_FILES)
