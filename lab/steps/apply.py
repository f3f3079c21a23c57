from typing import Self

from pydantic import model_validator

from lab.core.errors import InputError
from lab.steps.base import Preflight, ShellWords
from lab.steps.context import StepContext
from lab.steps.planning import PlanningStep, check_replaceable, replace_options
from lab.user_files.fields import Text, Texts, invalid
from lab.user_files.translations import Translations
from lab.workspace.log import Log
from lab.workspace.run_state import SavedPlan


class ApplyStep(PlanningStep):
    """Run `terraform plan`, check the plan, and apply that same plan if the checks pass."""

    default_lesson = Translations(
        en="Terraform compares the code with the real resources and applies the difference.",
        ja="Terraform がコードと実際のリソースを比べ、その差分を適用します。",
    )
    can_be_done_by_hand = True

    replace: Texts | None = None
    """The addresses of resource instances to replace, as with -replace."""
    plan: Text | None = None
    """The id of an earlier plan step. Apply that step's saved plan instead of making a new plan."""

    @model_validator(mode="after")
    def _saved_plan_takes_no_options(self) -> Self:
        for name in self.given("replace", "vars") if self.plan else ():
            raise invalid(
                f'"{name}" cannot be used when applying a saved plan. Move it to the plan step.',
                name,
            )
        return self

    def preflight(self, preflight: Preflight) -> None:
        super().preflight(preflight)
        preflight.require_earlier([self.plan] if self.plan else [], "plan")

    def make_plan(self, context: StepContext, log: Log) -> SavedPlan:
        if not self.plan:
            check_replaceable(self.replace or [], context)
            return context.workspace.terraform.plan(log, self.replace or ())
        if self.plan not in context.state.saved_plans:
            raise InputError(f'the step "{self.plan}" failed, so it saved no plan.')
        return context.state.saved_plans[self.plan]

    def shell_commands(self, context: StepContext) -> list[ShellWords]:
        tool = context.workspace.tools.tool.pin.name
        if self.plan:
            return [(tool, "apply", f"{self.plan}.tfplan")]
        return [(tool, "apply", *replace_options(self.replace), *self.variable_options())]
