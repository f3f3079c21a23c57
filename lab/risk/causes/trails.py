"""The way from a change back to its origin, and the sentence that tells it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from lab.risk.causes.differences import Difference
from lab.risk.causes.model import Cause, CauseKind, ChangedBy, Detail, Link

# A longer chain loses steps from its middle.
_MOST_STEPS = 8
_MOST_IN_SENTENCE = 3


@dataclass(frozen=True)
class Step:
    address: str
    # What happens to the resource, such as "is replaced". Empty if only the value matters.
    event: str = ""
    reason: Difference | str = ""
    # What follows the reason, with its punctuation.
    remark: str = ""
    is_sensitive: bool = False
    follows_gap: bool = False


@dataclass(frozen=True)
class Trail:
    steps: tuple[Step, ...]
    origin: str
    changed_by: ChangedBy | None = None
    variable: str | None = None
    needs_code: bool = False

    def after(self, step: Step) -> "Trail":
        """This trail, as the reason for one more step. What comes from a secret is a secret."""
        is_sensitive = step.is_sensitive or self.steps[0].is_sensitive
        steps = (replace(step, is_sensitive=is_sensitive), *self.steps)
        if len(steps) > _MOST_STEPS:
            half = _MOST_STEPS // 2
            steps = (*steps[:half], replace(steps[-half], follows_gap=True), *steps[1 - half :])
        return replace(self, steps=steps)


def cause_from(
    kind: CauseKind, detail: Detail | None, trails: Sequence[Trail], hide: Callable[[str], str]
) -> Cause:
    first = trails[0].steps[0]
    opening = f"{first.address} {first.event} because "
    causes, reasons, told = [], [], set()
    for trail in trails:
        chain = tuple(_link(step, hide) for step in trail.steps)
        clauses = [_reason(trail.steps[0], chain[0])]
        clauses += map(_clause, trail.steps[1:], chain[1:])
        sentence = f"{opening}{', because '.join(clauses)}."
        facts = trail.changed_by, detail, trail.variable
        causes.append(Cause(kind, trail.origin, sentence, chain, *facts, (), trail.needs_code))
        if (rest := tuple(clauses[1:])) in told and rest:
            clauses[1:] = [f"of {trail.steps[1].address} too"]
        told.add(rest)
        reasons.append(", because ".join(clauses))
    if len(reasons) > _MOST_IN_SENTENCE:
        reasons[_MOST_IN_SENTENCE:] = ["of further changes"]
    return replace(
        causes[0],
        explanation=f"{opening}{'; and because '.join(reasons)}.",
        others=tuple(causes[1:]),
        needs_code=any(trail.needs_code for trail in trails),
    )


def _link(step: Step, hide: Callable[[str], str]) -> Link:
    if not isinstance(step.reason, Difference):
        return Link(step.address)
    old, new = step.reason.shown(hide, masked=step.is_sensitive)
    # The first part is the provider's word. The others may be keys that were made from a secret.
    name = str(step.reason.path[0])
    name += hide(step.reason.name.removeprefix(name))
    path = step.reason.path if name == step.reason.name else step.reason.path[:1]
    return Link(step.address, name, old, new, path)


def _clause(step: Step, link: Link) -> str:
    gap = "of further steps that start where " if step.follows_gap else ""
    if not step.event:
        return f"{gap}{step.address}.{_reason(step, link)}"
    if not step.reason:
        return f"{gap}{step.address} {step.event}{step.remark}"
    return f"{gap}{step.address} {step.event}, because {_reason(step, link)}"


def _reason(step: Step, link: Link) -> str:
    if not isinstance(step.reason, Difference):
        return step.reason + step.remark
    if step.reason.is_only_in_form and link.old == link.new:
        return f"{link.attribute} changes from one empty value to another{step.remark}"
    if step.reason.is_content:
        return f"{link.attribute} changes{step.remark}"
    if not step.reason.is_partial:
        return f"{link.attribute} changes from {link.old} to {link.new}{step.remark}"
    sides = (("loses", step.reason.old, link.old), ("gains", step.reason.new, link.new))
    parts = [f"{verb} {shown}" for verb, elements, shown in sides if elements]
    return f"{link.attribute} {' and '.join(parts)}{step.remark}"
