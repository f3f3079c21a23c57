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
    """Run a shell command on hosts, to simulate a manual change outside Terraform and Ansible."""

    default_lesson = Translations(
        en="Someone changes a host by hand. Neither Terraform nor Ansible knows about it.",
        ja="ホストを手作業で変更します。Terraform も Ansible もこの変更を知りません。",
    )
    can_be_done_by_hand = True

    command: Text
    """The command, which /bin/sh runs as root. The step fails unless it exits with 0."""
    hosts: Texts | None = None
    """Host names, glob patterns or group names. The default is all hosts."""

    def run(self, context: StepContext, log: Log) -> StepOutcome:
        def execute(host: Host) -> list[Check]:
            with context.connect(host) as connection:
                result = connection.run(self.command)
            return list(CommandResult().judge(f"{host.name}: {self.command.strip()}", result))

        hosts = context.hosts(self.hosts)
        checks = tuple(check for found in on_each(hosts, execute) for check in found)
        summary = f"on {counted(len(hosts), 'host')}: {self.command.strip()}"
        return StepOutcome(summary=summary, checks=checks)

    def shell_commands(self, context: StepContext) -> list[ShellWords]:
        return [ad_hoc_command(self.hosts, self.command.strip())]
