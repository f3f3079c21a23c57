from lab.checks.actions import ActionAddress
from lab.core.errors import InputError, suggestion
from lab.steps.base import Preflight, ShellWords
from lab.steps.context import StepContext
from lab.steps.planning import PlanningStep
from lab.terraform.address import without_keys
from lab.user_files.translations import Translations
from lab.workspace.log import Log
from lab.workspace.run_state import SavedPlan
from lab.workspace.tools.failure_analysis import TerraformFailed


class InvokeStep(PlanningStep):
    """Invoke one of Terraform's actions, as `terraform apply -invoke=ADDRESS` does.

    No resource is changed, even if the code has changes that are not applied yet. Actions need
    Terraform 1.14 or later.
    """

    default_lesson = Translations(
        en="Terraform runs one action, and changes no resource.",
        ja="Terraform でアクションだけを実行します。リソースは変更しません。",
    )
    can_be_done_by_hand = True

    action: ActionAddress
    """The action's address. If it has count or for_each, leave out the key to invoke them all."""

    def preflight(self, preflight: Preflight) -> None:
        super().preflight(preflight)
        code = preflight.configuration
        known = [address for block in code.blocks("action") for address in code.addresses_of(block)]
        if (address := without_keys(self.action)) not in known:
            hint = suggestion(address, known) if known else "Add an action block before this step."
            raise InputError(f"the configuration has no {address}. {hint}")

    def make_plan(self, context: StepContext, log: Log) -> SavedPlan:
        saved = None
        try:
            saved = context.workspace.terraform.plan(log, invoke=self.action)
        except TerraformFailed as error:
            if "Targeted action does not exist" not in error.output:
                raise
        # For some addresses that match nothing, Terraform reports "No changes" and succeeds.
        if not (saved and saved.plan.actions):
            raise InputError(
                f"{self.action} matches no instance of the action, so nothing would be invoked. "
                "Check its count or for_each, and give the key of each module that has one."
            )
        return saved

    def shell_commands(self, context: StepContext) -> list[ShellWords]:
        tool = context.workspace.tools.tool.pin.name
        return [(tool, "apply", f"-invoke={self.action}", *self.variable_options())]
