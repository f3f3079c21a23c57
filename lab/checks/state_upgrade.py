"""Compares two plans of the real state, and finds what the upgrade adds. Pure."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from lab.checks.upgrade import plan_causes
from lab.results.upgrade import Finding, PendingChange, worst_first
from lab.terraform.plan import Change, Plan

_NO_CHANGE = ("none", "read")


def added_by_upgrade(old: Plan, new: Plan, for_display: Callable[[Any], Any]) -> list[Finding]:
    pending = {_identity(change): change for change in old.changes}
    return worst_first(
        finding
        for change in new.changes
        if change.action not in _NO_CHANGE
        for finding in _added(change, pending.get(_identity(change)), for_display)
    )


def pending_changes(old: Plan) -> tuple[PendingChange, ...]:
    return tuple(
        PendingChange(address=change.address, action=change.action, because=change.because)
        for change in old.changes
        if change.action not in _NO_CHANGE
    )


def _identity(change: Change) -> tuple[str, bool]:
    return change.previous_address or change.address, change.is_deposed


def _added(
    change: Change, pending: Change | None, for_display: Callable[[Any], Any]
) -> Iterator[Finding]:
    def is_pending(name: str | None) -> bool:
        if not pending or pending.action in _NO_CHANGE:
            return False
        if change.action == "update":
            return name is not None and _planned(pending, name) == _planned(change, name)
        return pending.action == change.action and (name is None or name in pending.because)

    causes: Mapping[Any, Any] = plan_causes([change], for_display)
    if added := {cause: v for cause, v in causes.items() if not is_pending(cause.attribute)}:
        yield Finding(
            address=change.address,
            type=change.type,
            action=change.action,
            because=tuple(cause.attribute for cause in added if cause.attribute),
            kind="on-upgrade",
            values=tuple(filter(None, added.values())),
        )


def _planned(change: Change, name: str) -> tuple[Any, Any, bool]:
    return change.before.get(name), change.after.get(name), change.unknown.get(name) is True
