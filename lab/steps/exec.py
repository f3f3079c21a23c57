from lab.checks.host_contents import CommandResult
from lab.core.plural import counted
from lab.drivers.parallel import on_each
from lab.hosts.host import Host
from lab.results.records import Check, StepOutcome
from lab.steps.base import ShellWords, Step, ad_hoc_command
from lab.steps.context import StepContext
from lab.user_files.fields import Text, Texts
from lab.user_files.translations import Translations
from lab.workspace.log import Log


class ExecStep(Step):
    """Change hosts by hand, behind the backs of Terraform and Ansible."""

    default_lesson = Translations(
        en="Someone changes a host by hand. Neither tool is told.",
        ja="ホストを手作業で変更します。どちらのツールもこの変更を知りません。",
    )
    can_be_done_by_hand = True

    command: Text
    """For /bin/sh, as root. It must exit with 0."""
    hosts: Texts | None = None
    """Names, globs or groups. All hosts if left out."""

    def run(self, context: StepContext, log: Log) -> StepOutcome:
        def execute(host: Host) -> list[Check]:
            with context.connect(host) as inside:
                result = inside.run(self.command)
            return list(CommandResult().judge(f"{host.name}: {self.command.strip()}", result))

        hosts = context.hosts(self.hosts)
        checks = tuple(check for found in on_each(hosts, execute) for check in found)
        summary = f"on {counted(len(hosts), 'host')}: {self.command.strip()}"
        return StepOutcome(summary=summary, checks=checks)

    def shell_commands(self, context: StepContext) -> list[ShellWords]:
        return [ad_hoc_command(self.hosts, self.command.strip())]
