"""Follows each loss in a plan back to its origin."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from lab.risk.causes import addresses
from lab.risk.causes.differences import Difference, differences, texts
from lab.risk.causes.model import Cause, CauseKind, ChangedBy, Detail
from lab.risk.causes.sources import Resolver, Sources
from lab.risk.causes.trails import Step, Trail, cause_from
from lab.risk.causes.upstream import Lead, Leads, Upstream
from lab.risk.fixes.model import Matches
from lab.terraform.plan import Change, Plan

if TYPE_CHECKING:
    from lab.terraform.configuration import Configuration

_MOST_TRAILS = 8
_EVENTS = {
    "replace": "is replaced",
    "delete": "is deleted",
    "update": "is updated in place",
    "create": "is created",
    "read": "is read only during the apply",
}
_KINDS: dict[str | None, CauseKind] = {
    "tainted": "tainted",
    "requested": "requested",
    "triggered": "trigger",
}


def causes_of(
    plan: Plan,
    matches: Matches,
    hide: Callable[[str], str],
    configuration: "Configuration | None" = None,
) -> dict[str, Cause]:
    """The cause for each replaced or deleted resource and each shifted survivor, by address.

    A deposed object has an entry only if the current object at its address has none.
    """
    tracer, causes = _Tracer(plan, matches, hide, configuration), {}
    for change in sorted(plan.changes, key=lambda change: change.is_deposed):
        is_shifted = change.action == "update" and change.address in tracer.shifted
        if (change.action in ("replace", "delete") or is_shifted) and change.address not in causes:
            causes[change.address] = tracer.cause(change)
    return causes


@dataclass(frozen=True)
class _Branch:
    """One reason for a change: the trail if it ends here, and where it may go on."""

    end: Trail
    leads: Leads = field(default_factory=Leads)


class _Tracer:
    def __init__(
        self,
        plan: Plan,
        matches: Matches,
        hide: Callable[[str], str],
        configuration: "Configuration | None",
    ) -> None:
        self._plan, self._matches, self._hide = plan, matches, hide
        self._resolver = Resolver(plan, configuration)
        self._upstream = Upstream(plan, matches, self._resolver)
        self._renamed_to = {move.old: move.new for move in matches.moves}
        self.shifted = {
            address: (shift.block, reason)
            for shift in matches.shifts
            for address, reason in addresses.why_shifted(shift)
        }
        self._swapped = {
            address: (cycle[0].old, reason)
            for cycle in matches.swaps
            for address, reason in addresses.why_swapped(cycle)
        }
        self._trails: dict[object, list[Trail]] = {}

    def cause(self, change: Change) -> Cause:
        if found := self._of_address(change):
            return cause_from(found[0], found[1], [found[2]], self._hide)
        trails = self._traced(Lead("change", change.address))
        return cause_from(_KINDS.get(change.reason, "attribute"), None, trails, self._hide)

    def _of_address(self, change: Change) -> tuple[CauseKind, Detail | None, Trail] | None:
        address = origin = change.address
        kind: CauseKind = "renamed"
        detail: Detail | None = None
        if change.is_deposed:
            kind, (detail, reason) = "removed", addresses.why_removed(self._plan, change)
        elif address in self.shifted:
            kind, (origin, reason) = "index-shift", self.shifted[address]
        elif address in self._renamed_to and change.destroys:
            detail, reason = addresses.why_renamed(address, self._renamed_to[address])
            if edits := self._matches.edits.get(address):
                reason += f", with a change to {addresses.some_of(edits)}"
        elif address in self._swapped:
            detail, (origin, reason) = "swap", self._swapped[address]
        elif change.action != "delete":
            return None
        elif candidates := self._matches.ambiguous.get(address):
            detail, reason = "ambiguous", addresses.why_ambiguous(candidates)
        else:
            kind, (detail, reason) = "removed", addresses.why_removed(self._plan, change)
        if not change.is_deposed and (candidate := self._matches.uncertain.get(address)):
            reason += f"; {addresses.why_uncertain(candidate)}"
        elif kind == "removed" and detail and addresses.is_only_in_state(change):
            reason += "; it exists only in the state, so only its code can keep it"
        is_in_code = kind != "removed" or detail not in (None, "deposed")
        step = Step(address, _EVENTS[change.action], reason)
        return kind, detail, Trail((step,), origin, "code" if is_in_code else None)

    def _traced(self, start: Lead) -> list[Trail]:
        """A search with its own stack, because a chain can be as long as the plan."""
        stack = [start]
        opened: dict[object, list[_Branch]] = {}
        while stack:
            lead = stack[-1]
            if lead.key in self._trails:
                stack.pop()
            elif lead.key not in opened:
                opened[lead.key] = branches = self._branches(lead)
                stack += [n for b in branches for n in b.leads.found if n.key not in opened]
            else:
                trails = [t for branch in opened[lead.key] for t in self._continued(branch)]
                self._trails[lead.key] = _varied(trails)
        return self._trails[start.key]

    def _continued(self, branch: _Branch) -> list[Trail]:
        step = branch.end.steps[0]
        # A lead without trails is still open, so it closes a cycle.
        leads = [lead for lead in branch.leads.found if lead.key in self._trails]
        if not leads:
            return [branch.end]
        origins = [{trail.origin for trail in self._trails[lead.key]} for lead in leads]
        if not branch.leads.are_certain:
            if not (shared := set.intersection(*origins)):
                names = addresses.some_of([*dict.fromkeys(lead.address for lead in leads)])
                remark = f" (the plan does not show which of {names} leads to that)"
                steps = (replace(step, remark=remark),)
                return [replace(branch.end, steps=steps, changed_by=None, needs_code=True)]
            # Whichever it is, the origin is the same. The shortest way to it claims the least.
            ways = (t for lead in leads for t in self._trails[lead.key] if t.origin in shared)
            trails = sorted(ways, key=lambda trail: len(trail.steps))
        else:
            trails = [trail for lead in leads for trail in self._trails[lead.key]]
        firsts = {trail.origin: trail for trail in reversed(trails)}
        step = replace(step, remark="")
        return [trail.after(step) for trail in trails if firsts[trail.origin] is trail]

    def _branches(self, lead: Lead) -> list[_Branch]:
        address, found = lead.address, lead.difference
        if found and lead.kind == "lookup":
            step = Step(address, f"now returns another {self._hide(found.name)}")
            return [_end(replace(step, is_sensitive=lead.is_sensitive), "data-source")]
        if found and lead.kind == "drift":
            remark = " (a change made outside Terraform)"
            return [_end(Step(address, "", found, remark, lead.is_sensitive), "outside")]
        change = self._upstream.changes[address]
        if own := self._of_address(change):
            return [_Branch(own[2])]
        if found and lead.kind == "argument":
            # An argument that is set to null is the provider's to fill in.
            branch, counts = self._of_value(change, "", found)
            if counts or not found.is_unknown:
                return [branch]
        return list(self._of_change(change))

    def _of_change(self, change: Change) -> Iterator[_Branch]:
        address, event = change.address, _EVENTS[change.action]
        if change.action == "create":
            yield self._of_creation(address)
        elif change.action == "read":
            yield from self._of_late_read(change)
        elif change.reason == "triggered":
            leads = self._upstream.of_trigger(change)
            remark = " (the plan does not show what it names)"
            step = Step(address, event, "its replace_triggered_by fires", remark)
            yield _Branch(Trail((step,), address, needs_code=True), leads)
        elif change.reason in ("tainted", "requested"):
            reason = "it is tainted" if change.reason == "tainted" else "-replace names it"
            yield _end(Step(address, event, reason))
            yield from self._of_values(change, change.replace_paths)
        else:
            is_update = change.action == "update"
            paths = [(name,) for name in change.because]
            branches = self._of_values(
                change, paths if is_update else change.replace_paths or paths
            )
            names = addresses.some_of(change.because or ["no attribute"])
            reason = f"its provider asks for that, and names {names}"
            yield from branches or [_end(Step(address, event, reason))]

    def _of_creation(self, address: str) -> _Branch:
        if old := self._upstream.renamed_from.get(address):
            step = Step(old, "is deleted and created again", addresses.why_renamed(old, address)[1])
            return _end(step, "code")
        if (drift := self._upstream.drift.get(address)) and drift.action == "delete":
            step = Step(address, "is created again", "it was deleted outside Terraform")
            return _end(step, "outside")
        return _end(Step(address, "is new"), "code")

    def _of_late_read(self, change: Change) -> list[_Branch]:
        step = Step(change.address, _EVENTS["read"])
        unknown = [d for name in sorted(change.configured) for d in differences(change, (name,))]
        branches = [
            self._of_value(change, step.event, found)[0] for found in unknown if found.is_unknown
        ]
        if followed := [branch.leads for branch in branches if branch.leads.found]:
            return [_Branch(Trail((step,), change.address), leads) for leads in followed]
        end = Trail((step,), change.address, needs_code=any(b.end.needs_code for b in branches))
        is_waiting = change.action_reason != "read_because_config_unknown"
        return [
            _Branch(end, self._upstream.of_late_read(change.address) if is_waiting else Leads())
        ]

    def _of_values(self, change: Change, paths: Sequence[Sequence[object]]) -> list[_Branch]:
        found = {d.name: d for path in paths for d in differences(change, path)}
        judged = [self._of_value(change, _EVENTS[change.action], d) for d in found.values()]
        return [branch for branch, counts in judged if counts] or [branch for branch, _ in judged]

    def _of_value(self, change: Change, event: str, changed: Difference) -> tuple[_Branch, bool]:
        """The branch, and False if the difference may be no more than a result of the change."""
        address = change.address
        sources = self._resolver.of_value(address, changed.path)
        leads = self._upstream.of_value(address, changed, sources)
        is_sensitive = changed.is_sensitive or leads.is_sensitive
        is_sensitive = is_sensitive or any(lead.is_sensitive for lead in leads.found)
        is_sensitive = is_sensitive or any(self._hide(t) != t for t in texts(changed.old))
        step = Step(address, event, changed, is_sensitive=is_sensitive)
        if self._undoes_drift(address, changed):
            remark = ", which undoes a change made outside Terraform"
            return _end(replace(step, remark=remark), "outside"), not changed.is_only_in_form
        further = [lead for lead in leads.found if lead.kind != "variable"]
        variables = [lead.address for lead in leads.found if lead.kind == "variable"]
        if variables and not further:
            step = replace(step, remark=f", which comes from {variables[0]}")
            return _Branch(Trail((step,), address, "code", variables[0])), True
        remark, changed_by = _where_it_stops(changed, sources, leads)
        end = Trail((replace(step, remark=remark),), address, changed_by)
        end = replace(end, needs_code=bool(sources.hidden) or not leads.are_certain)
        is_from_code = sources.is_only_functions or (sources.is_set and end.needs_code)
        is_result = changed.is_only_in_form or (changed.is_unknown and not is_from_code)
        counts = bool(further) or changed.path in change.replace_paths or not is_result
        return _Branch(end, replace(leads, found=further)), counts

    def _undoes_drift(self, address: str, changed: Difference) -> bool:
        drift = self._upstream.drift.get(address)
        if not drift or drift.action != "update" or changed.is_unknown:
            return False
        # The positions in a set differ between the two comparisons.
        names = [step for step in changed.path if isinstance(step, str)]
        return any(
            [step for step in outside.path if isinstance(step, str)] == names
            and (texts(outside.old), texts(outside.new)) == (texts(changed.new), texts(changed.old))
            for outside in differences(drift, changed.path[:1])
        )


def _where_it_stops(
    changed: Difference, sources: Sources, leads: Leads
) -> tuple[str, ChangedBy | None]:
    if sources.hidden:
        return f" (the plan does not show what is behind {sources.hidden[0]})", None
    if not leads.are_certain:
        return " (the plan does not show which reference leads to that)", None
    if changed.is_unknown and sources.is_only_functions:
        return " (its code gives a new value at every apply, as timestamp() does)", "code"
    inputs = [s.address for s in sources.found if "data." in s.address or s.address[:4] == "var."]
    if inputs and not changed.is_unknown:
        only_variables = all(name.startswith("var.") for name in inputs)
        names = addresses.some_of([*dict.fromkeys(inputs)])
        return f" (its code refers to {names})", "code" if only_variables else None
    is_in_code = not changed.is_unknown and (sources.is_set or changed.new is None)
    return "", "code" if is_in_code else None


def _end(step: Step, changed_by: ChangedBy | None = None) -> _Branch:
    return _Branch(Trail((step,), step.address, changed_by))


def _varied(trails: list[Trail]) -> list[Trail]:
    """A limited number of the trails, with one for each origin before any second one."""
    firsts = {trail.origin: trail for trail in reversed(trails)}
    return sorted(trails, key=lambda trail: firsts[trail.origin] is not trail)[:_MOST_TRAILS]
