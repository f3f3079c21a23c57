from lab.checks.state import STATE_FIELDS, StateExpectation
from lab.core.plural import counted
from lab.results.records import StepOutcome
from lab.steps.base import Preflight, ShellWords
from lab.steps.cases import StepWithExpectation
from lab.steps.context import StepContext
from lab.user_files.fields import invalid
from lab.user_files.translations import Translations
from lab.workspace.log import Log


class StateStep(StateExpectation, StepWithExpectation[StateExpectation]):
    """Check Terraform's state as the last apply left it, without a refresh.

    You can write `resources`, `outputs` and `text` directly in the step, or under `expect`.
    """

    default_lesson = Translations(
        en="We read Terraform's state.",
        ja="Terraform の state を確認します。",
    )
    lists_checks = True

    def require_checks(self) -> None:
        if not self.expectations:
            super().require_checks()
        elif misplaced := self.given(*STATE_FIELDS):
            raise invalid(f'move "{misplaced[0]}" under expect.', misplaced[0])

    def preflight(self, preflight: Preflight) -> None:
        preflight.require_earlier(
            step for part in (self, *self.expectations) for step in part.earlier_step_ids
        )

    def run(self, context: StepContext, log: Log) -> StepOutcome:
        expected, checkpoints = self.expectation(context) or self, context.state.checkpoints
        state = context.workspace.terraform.read_state()
        checks = tuple(expected.checks(state, lambda step: checkpoints[step].state))
        passed = sum(check.passed for check in checks)
        return StepOutcome(summary=f"{passed} of {counted(len(checks), 'check')}", checks=checks)

    def shell_commands(self, context: StepContext) -> list[ShellWords]:
        return [(context.workspace.tools.tool.pin.name, "show")]
