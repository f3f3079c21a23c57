from lab.steps.base import ShellWords
from lab.steps.context import StepContext
from lab.steps.planning import PlanningStep
from lab.user_files.translations import Translations
from lab.workspace.log import Log
from lab.workspace.run_state import SavedPlan


class DestroyStep(PlanningStep):
    """Run `terraform plan -destroy`, check the plan, and apply it if the checks pass.

    You do not need this step for cleanup: a run removes what it created when it ends.
    """

    default_lesson = Translations(
        en="We ask Terraform to destroy everything that it created.",
        ja="Terraform に、作ったものをすべて削除するよう指示します。",
    )
    can_be_done_by_hand = True

    def make_plan(self, context: StepContext, log: Log) -> SavedPlan:
        return context.workspace.terraform.plan(log, destroy=True)

    def shell_commands(self, context: StepContext) -> list[ShellWords]:
        return [(context.workspace.tools.tool.pin.name, "destroy", *self.variable_options())]
