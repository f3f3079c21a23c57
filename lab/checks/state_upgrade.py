"""Compares two plans of the real state, and finds what the upgrade adds. Pure.

A change that the old version plans too is not the upgrade's fault, but must not hide one that is.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from lab.checks.planned_edits import Edit, goes_beyond, is_only_in_unstored_fields
from lab.checks.upgrade import difference
from lab.checks.upgrade_risks import replaced_origins
from lab.core.secrets import marked_values
from lab.results.upgrade import Finding, PendingChange, worst_first
from lab.terraform.address import instance_address
from lab.terraform.plan import Action, Change, Plan, has_unknown

_NO_CHANGE = ("none", "read")


def added_by_upgrade(old: Plan, new: Plan, for_display: Callable[[Any], Any]) -> list[Finding]:
    return worst_first(
        Finding(
            address=change.address,
            type=change.type,
            action=action,
            because=tuple(sorted(names)),
            kind="on-upgrade",
            values=tuple(difference(change, name, for_display) for name in sorted(names)),
            pending_action=pending.action if pending else None,
        )
        for before, change in _pairs(old, new)
        if change and change.action not in _NO_CHANGE
        for pending in [before if before and before.action not in _NO_CHANGE else None]
        for action, names in _added(change, pending)
    )


def changed_outputs(old: Plan, new: Plan) -> tuple[str, ...]:
    """An output that is unknown until the apply follows a change, which is a finding itself."""
    both = sorted(old.outputs.keys() & new.outputs.keys())
    return tuple(name for name in both if old.outputs[name] != new.outputs[name])


def pending_changes(old: Plan, new: Plan) -> tuple[PendingChange, ...]:
    return tuple(
        PendingChange(
            address=(after or change).address,
            action=change.action,
            because=change.because,
            after_upgrade=after.action if after else "none",
        )
        for change, after in _pairs(old, new)
        if change and change.action not in _NO_CHANGE
    )


def with_evidence(
    findings: Sequence[Finding], plan: Plan, resources: Iterable[Mapping[str, Any]]
) -> tuple[list[Finding], dict[str, str]]:
    """For a plan without a refresh: the findings that hold, and why others cannot be judged.

    `resources` are those of the stored state. A refresh would fill in an attribute that they do not
    have at all, so a planned change to it is no evidence.
    """
    stored = {
        instance_address(resource, instance.get("index_key")): instance["attributes"]
        for resource in resources
        for instance in resource.get("instances", ())
        if "attributes" in instance and not instance.get("deposed")
    }
    changes = {change.address: change for change in plan.changes if not change.is_deposed}
    kept, reasons, doubted = [], {}, set()
    for finding in findings:
        change = changes.get(finding.address)
        attributes = stored.get(change.previous_address or change.address) if change else None
        names = [n for n in finding.because if change and _is_unstored(change, n, attributes)]
        if names:
            verb = "replaces" if finding.action == "replace" else "updates"
            reasons[finding.address] = (
                f"the plan {verb} it because of {', '.join(names)}, where the stored state lacks "
                "a value that a refresh would fill in. Pass --live"
            )
        if rest := [name for name in finding.because if name not in names]:
            kept.append(finding.only(rest))
        elif not names:
            kept.append(finding)
        elif finding.action == "replace":
            doubted.add(finding.address)
    while following := [f for f in kept if _only_follows(f, doubted, changes, plan)]:
        kept = [finding for finding in kept if finding not in following]
        for finding in following:
            reasons[finding.address] = "it refers to a resource that was not tested. Pass --live"
            doubted |= {finding.address} if finding.action == "replace" else set()
    return kept, reasons


def _only_follows(
    finding: Finding, doubted: set[str], changes: Mapping[str, Change], plan: Plan
) -> bool:
    change = changes.get(finding.address)
    found = replaced_origins(plan, change, finding.because) if change and doubted else ()
    return bool(found) and set(found) <= doubted


def _is_unstored(change: Change, name: str, attributes: Mapping[str, Any] | None) -> bool:
    if attributes is None:
        return False
    if name not in attributes:
        # The provider's own migration of the state may have filled it in.
        return not change.before.get(name)
    return is_only_in_unstored_fields(Edit.of(change, name), attributes[name])


def _pairs(old: Plan, new: Plan) -> Iterator[tuple[Change | None, Change | None]]:
    """What each plan does to each object."""
    olds, news = _by_object(old), _by_object(new)
    unpaired = [change for key, change in olds.items() if key not in news]
    for key, change in news.items():
        before = olds.get(key)
        # A `moved` block leaves no trace on a resource that does not exist yet.
        if not before and (before := next((c for c in unpaired if _is_twin(c, change)), None)):
            unpaired.remove(before)
        yield before, change
    yield from ((change, None) for change in unpaired)


def _by_object(plan: Plan) -> dict[object, Change]:
    seen: Counter[object] = Counter()
    found: dict[object, Change] = {}
    for change in plan.changes:
        # Deposed objects share an address, and so do a moved object and one created in its place.
        key = change.previous_address or change.address, change.is_deposed, bool(change.before)
        seen[key] += 1
        found[key, seen[key]] = change
    return found


def _is_twin(old: Change, new: Change) -> bool:
    is_alike = old.action == new.action == "create" and old.type == new.type
    return is_alike and not any(
        goes_beyond(Edit.of(new, name), Edit.of(old, name)) for name in old.after
    )


def _added(change: Change, pending: Change | None) -> Iterator[tuple[Action, Sequence[str]]]:
    """The actions that the upgrade adds, each with the attributes that cause it."""
    if pending and change.action == "update" and pending.action in ("update", "replace"):
        names = _added_to_update(change, pending)
        if names or _newly_sensitive(change) - _newly_sensitive(pending):
            yield "update", names
    elif not pending or (pending.action, pending.forgets) != (change.action, change.forgets):
        yield change.action, change.because
    elif change.action == "replace":
        causes = [
            n for n in change.because if n not in pending.because or _adds(change, pending, n)
        ]
        if causes or (not change.because and change.reason != pending.reason):
            yield "replace", causes
        # The replacement would otherwise hide what the upgrade changes without forcing one.
        others = (n for n, value in change.after.items() if value and n not in change.because)
        if names := [n for n in others if _adds_to_new_object(change, pending, n)]:
            yield "update", names


def _added_to_update(change: Change, pending: Change) -> list[str]:
    def is_added(name: str) -> bool:
        edit, old = Edit.of(change, name), Edit.of(pending, name)
        if edit.is_empty:
            return bool(old.before == old.after)
        # A result of the pending change, such as a new version number, does not cover an edit.
        if old.is_unknown and name not in (*pending.because, *pending.configured):
            return True
        return goes_beyond(edit, old)

    # `because` leaves out a new default of false or 0 as soon as anything else changes.
    new_defaults = (
        name
        for name, value in change.after.items()
        if value in (False, 0) and change.before.get(name) is None
        if pending.after.get(name) is None and not pending.unknown.get(name)
    )
    return sorted({*filter(is_added, change.because), *new_defaults})


def _adds(change: Change, pending: Change, name: str) -> bool:
    return goes_beyond(Edit.of(change, name), Edit.of(pending, name))


def _adds_to_new_object(change: Change, pending: Change, name: str) -> bool:
    # The new object is planned from nothing, so what one version leaves open says nothing.
    is_known = not has_unknown([change.unknown.get(name), pending.unknown.get(name)])
    return (
        is_known and change.after[name] != pending.after.get(name) and _adds(change, pending, name)
    )


def _newly_sensitive(change: Change) -> set[str]:
    """The attributes that keep their values, and change only in being sensitive."""

    def marked(name: str, marks: Any) -> list[Any]:
        return marked_values(
            change.before[name], marks.get(name) if isinstance(marks, dict) else marks
        )

    return {
        name
        for name, value in change.before.items()
        if value and value == change.after.get(name)
        if marked(name, change.before_marks) != marked(name, change.after_marks)
    }
