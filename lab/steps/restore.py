from lab.checks.restore import judge_restore
from lab.core.errors import InputError, ToolError, display_path
from lab.core.plural import counted
from lab.report import restore as report
from lab.results.records import StepOutcome
from lab.steps.base import Preflight, ShellWords, Step
from lab.steps.context import StepContext
from lab.steps.forecast import RESCUE, rescue_folder
from lab.user_files.translations import Translations
from lab.workspace.log import Log

# The heading above the restore's output in the step's log.
LOG_HEADING = "lab restore"


class RestoreStep(Step):
    """Run `lab restore` on what the last `forecast` step with `save` has saved.

    The step fails unless every saved path is back or was left out on purpose. It runs no playbook,
    so put a `playbook` step before it.
    """

    default_lesson = Translations(
        en="The lab puts the saved files back on the new hosts, and verifies each of them.",
        ja="退避しておいたファイルを新しいホストに戻し、元どおりになったかを 1 つずつ確かめます。",
    )
    logged_tool = "The restore"

    def preflight(self, preflight: Preflight) -> None:
        if not preflight.has_saved:
            raise InputError(
                'there is nothing to restore. Add "save: true" to an earlier forecast.'
            )

    def run(self, context: StepContext, log: Log) -> StepOutcome:
        # Every run loads this module, and few of them restore anything.
        from lab.restore import restoring
        from lab.restore.context import RestoreOptions

        workspace, folder = context.workspace, rescue_folder(context)
        options = RestoreOptions(runs_playbook=False, home=workspace.folder.path.parents[2])
        try:
            document = restoring.restore(folder, options, workspace.stop, lambda event: None)
        except (InputError, ToolError) as error:
            raise type(error)(f"lab restore: {error}") from error
        workspace.stop.check()
        text = "\n".join(line.plain for line in report.result(document, everything=False))
        log.write(LOG_HEADING, text.replace(display_path(folder), RESCUE))
        back = sum(host.counts.get("back", 0) for host in document.hosts)
        return StepOutcome(
            summary=f"{counted(back, 'path')} back", checks=(judge_restore(document),)
        )

    def shell_commands(self, context: StepContext) -> list[ShellWords]:
        return [("lab", "restore", RESCUE, "--no-playbook")]
