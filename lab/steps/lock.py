import subprocess
from contextlib import ExitStack, suppress
from typing import Literal

from lab.core.errors import InputError
from lab.drivers import process
from lab.results.records import StepOutcome
from lab.steps.base import ShellWords, Step
from lab.steps.context import StepContext
from lab.user_files.translations import Translations
from lab.workspace.log import Log

_EXIT_TIMEOUT_SECONDS = 10


class LockStep(Step):
    """Hold or release Terraform's state lock.

    This simulates a colleague whose `terraform apply` is waiting at its confirmation prompt.
    """

    default_lesson = Translations(
        en="A colleague's apply acquires or releases the state lock.",
        ja="同僚の apply が state のロックを取得、または解放します。",
    )

    action: Literal["hold", "release"]
    """hold starts the apply, and release answers "no" at its prompt. The plan must have changes."""

    def run(self, context: StepContext, log: Log) -> StepOutcome:
        if (self.action == "hold") == (context.state_lock is not None):
            raise InputError('lock steps must alternate: first "hold", then "release".')
        if context.state_lock:
            context.state_lock.close()
            context.state_lock = None
            return StepOutcome(summary='answered "no" to the waiting apply')
        waiting = context.workspace.terraform.start_waiting_apply(log)
        context.state_lock = context.workspace.services.on_exit.enter_context(ExitStack())
        context.state_lock.callback(_answer_no, waiting)
        return StepOutcome(summary="another apply waits at its prompt")

    def shell_commands(self, context: StepContext) -> list[ShellWords]:
        return [(context.workspace.tools.tool.pin.name, "apply")] if self.action == "hold" else []


def _answer_no(waiting: subprocess.Popen[bytes]) -> None:
    with suppress(subprocess.TimeoutExpired):
        waiting.communicate(b"no\n", timeout=_EXIT_TIMEOUT_SECONDS)
    process.kill(waiting)
