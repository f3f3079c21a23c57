"""Expectations about a Terraform plan, and how they are checked."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Self

from pydantic import Field, model_validator

from lab.checks.actions import ExpectedInvocations, judge_invocations
from lab.checks.values import TextRules, combine_rules, compare, failed, quoting
from lab.results.records import Check
from lab.terraform.address import address_hint, matches
from lab.terraform.plan import Action, Change, Order, Plan, Reason, describe
from lab.user_files.fields import Count, Fields, Text, invalid


class ExpectedFailure(Fields):
    matching: Text
    """Text that the error must contain. Line breaks and repeated spaces count as one space."""

    def __str__(self) -> str:
        return f'fails with "{self.matching}"'

    def judge(self, subject: str, error: str | None, brief: str | None = None) -> Check:
        expected = str(self)
        if error is None:
            return failed(subject, expected, "it succeeded")
        if " ".join(self.matching.split()) in " ".join(error.split()):
            return compare(subject, expected, expected)
        return failed(subject, expected, brief or error)


class ExpectedTotals(Fields):
    add: Count | None = None
    """The number of resources to add. A replacement counts here and under destroy."""
    change: Count | None = None
    """The number of resources to update in place."""
    destroy: Count | None = None
    """The number of resources to destroy."""

    @model_validator(mode="after")
    def _require_a_check(self) -> Self:
        self.require_any("add", "change", "destroy")
        return self


class ExpectedChange(Fields):
    action: Action
    """The action that Terraform must plan. `none` means no change."""
    because: list[Text] | None = None
    """All the top-level attributes that force the replacement, or that the update changes."""
    reason: Reason | None = None
    """The cause of a replacement: attributes, a taint, replace_triggered_by, or -replace."""
    order: Order | None = None
    """The order of a replacement. create_before_destroy makes it `create-first`."""

    @model_validator(mode="after")
    def _require_fields_to_fit_action(self) -> Self:
        allowed = {"replace": ("because", "reason", "order"), "update": ("because",)}
        for name in self.given("because", "reason", "order"):
            if name not in allowed.get(self.action, ()):
                raise invalid(f'"{name}" does not go with {self.action}. Leave it out.', name)
        return self

    def __str__(self) -> str:
        words = describe(self.action, tuple(self.because or ()), self.reason, self.order)
        return f"{words}, because of no attribute" if self.because == [] else words

    def judge(self, change: Change) -> Check:
        passed = (
            change.action == self.action
            and (self.because is None or set(self.because) == set(change.because))
            and self.reason in (None, change.reason)
            and self.order in (None, change.order)
        )
        order = change.order if self.order else None
        found = describe(change.action, change.because, change.reason, order)
        return Check(subject=change.address, expected=str(self), found=found, passed=passed)


class PlanExpectation(Fields):
    summary: ExpectedTotals | None = None
    """The totals in Terraform's "Plan:" line. Totals that you leave out are not checked."""
    resources: Annotated[dict[str, ExpectedChange], Field(min_length=1)] | None = None
    """The expected change for each address. An address without a key matches every instance."""
    text: TextRules | None = None
    """Checks on the plan as Terraform prints it."""
    actions: ExpectedInvocations | None = None
    """All the actions that the plan invokes, or [] for none. An entry may be just an address."""
    fails: ExpectedFailure | None = None
    """Terraform must fail with this error."""

    @model_validator(mode="after")
    def _require_a_check(self) -> Self:
        if self.text:
            self.text.require_any(*TextRules.model_fields)
        if self.actions is None:
            self.require_any("summary", "resources", "text", "actions", "fails")
        return self

    @property
    def needs_plan(self) -> bool:
        return bool(self.given("summary", "resources", "text")) or self.actions is not None

    def judge(self, plan: Plan) -> Iterator[Check]:
        for pattern, expected in (self.resources or {}).items():
            changes = [change for change in plan.changes if matches(pattern, change.address)]
            yield from map(expected.judge, changes)
            if not changes:
                hint = address_hint(pattern, [change.address for change in plan.changes])
                yield failed(pattern, str(expected), f"no such resource in the plan. {hint}")
        if self.actions is not None:
            yield from judge_invocations(self.actions, plan.actions)
        if self.summary:
            totals = replace(plan.summary, **self.summary.model_dump(exclude_none=True))
            yield compare("summary", totals, plan.summary)

    def judge_text(self, text: str) -> Iterator[Check]:
        if self.text:
            verdicts = list(self.text.verdicts(text))
            yield quoting(combine_rules("the plan", verdicts, "the opposite"), self.text.matches)
