"""The base class of the steps that make a Terraform plan, check it, and then use it."""

import json
from typing import Any

from pydantic import Field

from lab.checks.plan import PlanExpectation
from lab.checks.values import failed
from lab.core.errors import InputError
from lab.core.plural import counted
from lab.results.records import ActionRecord, ChangeRecord, Check, StepOutcome
from lab.steps.base import Preflight
from lab.steps.cases import StepWithExpectation
from lab.steps.context import StepContext
from lab.workspace.log import Log
from lab.workspace.run_state import SavedPlan
from lab.workspace.settings import check_declared
from lab.workspace.tools.failure_analysis import TerraformFailed


class PlanningStep(StepWithExpectation[PlanExpectation]):
    vars: dict[str, Any] = Field(default_factory=dict)
    """Terraform variables. They stay set for all later steps."""

    def preflight(self, preflight: Preflight) -> None:
        check_declared(preflight.configuration, self.vars)
        preflight.variables |= self.vars.keys()
        preflight.settings.check_required(preflight.configuration, preflight.variables)

    def skip(self, context: StepContext) -> None:
        context.state.variables |= self.vars

    def variable_options(self) -> list[str]:
        texts = {k: v if isinstance(v, str) else json.dumps(v) for k, v in self.vars.items()}
        return [f"-var={name}={text}" for name, text in texts.items()]

    def make_plan(self, context: StepContext, log: Log) -> SavedPlan:
        raise NotImplementedError

    def use_plan(self, saved: SavedPlan, context: StepContext, log: Log) -> None:
        context.workspace.terraform.apply(saved, log)

    def run(self, context: StepContext, log: Log) -> StepOutcome:
        expected = self.expectation(context)
        expected_failure = expected.fails if expected else None
        context.state.variables |= self.vars
        saved, error = None, None
        checks: list[Check] = []
        try:
            saved = self.make_plan(context, log)
            checks += expected.judge(saved.plan) if expected else ()
            checks += expected.judge_text(saved.text) if expected else ()
            if not all(check.passed for check in checks):
                return _outcome(saved, checks)
            self.use_plan(saved, context, log)
        except TerraformFailed as raised:
            if not expected_failure:
                raise
            error = raised
        if expected_failure:
            checks.append(
                expected_failure.judge("terraform", error.output if error else None, str(error))
            )
        if not saved and expected and expected.needs_plan:
            checks.append(failed("the plan", "a plan to check", str(error)))
        return _outcome(
            saved, checks, expected_failure.matching if expected_failure and error else None
        )


def replace_options(addresses: list[str] | None) -> list[str]:
    return [f"-replace={address}" for address in addresses or ()]


def check_replaceable(addresses: list[str], context: StepContext) -> None:
    """Reject unknown addresses, because Terraform silently ignores a -replace that matches none."""
    known = [instance.address for instance in context.workspace.terraform.read_state().instances]
    for address in set(addresses) - set(known):
        raise InputError(
            f"there is no instance {address} to replace. "
            f"The instances in the state are: {', '.join(known) or 'none'}."
        )


def _outcome(
    saved: SavedPlan | None, checks: list[Check], expected_error: str | None = None
) -> StepOutcome:
    parts = [str(saved.plan.summary)] if saved else []
    actions = saved.plan.actions if saved else ()
    if actions:
        parts.append(f"{counted(len(actions), 'action')} to invoke")
    if expected_error and all(check.passed for check in checks):
        parts.append(f"failed as expected: {expected_error}")
    changes = [
        ChangeRecord.model_validate(change, from_attributes=True)
        for change in (saved.plan.changes if saved else ())
        if change.action != "none"
    ]
    return StepOutcome(
        summary="; ".join(parts),
        checks=tuple(checks),
        changes=tuple(changes),
        actions=tuple(ActionRecord.model_validate(one, from_attributes=True) for one in actions),
        effect="failed" if expected_error else None,
    )
