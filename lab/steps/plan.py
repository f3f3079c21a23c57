from lab.steps.base import ShellWords
from lab.steps.context import StepContext
from lab.steps.planning import PlanningStep, check_replaceable, replace_options
from lab.user_files.fields import Texts
from lab.user_files.translations import Translations
from lab.workspace.log import Log
from lab.workspace.run_state import SavedPlan


class PlanStep(PlanningStep):
    """Run `terraform plan` and check the plan, without applying it.

    If the step has an `id`, the plan is saved so that a later `apply` step can use it.
    """

    default_lesson = Translations(
        en="Terraform shows what it would do, without changing anything.",
        ja="Terraform が何をするつもりかを確認します。実物はまだ変更しません。",
    )

    replace: Texts | None = None
    """The addresses of resource instances to replace, as with -replace."""

    def make_plan(self, context: StepContext, log: Log) -> SavedPlan:
        check_replaceable(self.replace or [], context)
        return context.workspace.terraform.plan(log, self.replace or ())

    def use_plan(self, saved: SavedPlan, context: StepContext, log: Log) -> None:
        if self.id:
            context.state.saved_plans[self.id] = saved

    def shell_commands(self, context: StepContext) -> list[ShellWords]:
        options = [*replace_options(self.replace), *self.variable_options()]
        if self.id:
            options.append(f"-out={self.id}.tfplan")
        return [(context.workspace.tools.tool.pin.name, "plan", *options)]
