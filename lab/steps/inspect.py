from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from lab.checks.values import ExpectedValue, judge_paths
from lab.core.errors import ToolError
from lab.core.plural import counted
from lab.hosts.host import Host
from lab.results.records import Check, StepOutcome
from lab.steps.base import Preflight, ShellWords, Step
from lab.steps.context import StepContext
from lab.user_files.fields import Texts
from lab.user_files.translations import Translations
from lab.workspace.log import Log


class InspectStep(Step):
    """Check fields in the output of `docker inspect` for the hosts' containers."""

    default_lesson = Translations(
        en="We ask Docker about the containers.",
        ja="コンテナの状態を Docker に問い合わせます。",
    )
    lists_checks = True

    fields: Annotated[dict[str, ExpectedValue], Field(min_length=1)]
    """The expected value of each field, by path, such as Id or HostConfig.RestartPolicy.Name."""
    hosts: Texts | None = None
    """Host names, glob patterns or group names. The default is all hosts."""

    def preflight(self, preflight: Preflight) -> None:
        preflight.require_earlier(
            step for rules in self.fields.values() for step in rules.earlier_step_ids
        )

    def run(self, context: StepContext, log: Log) -> StepOutcome:
        hosts = context.hosts(self.hosts)
        checks = tuple(check for host in hosts for check in self._checks(host, context))
        summary = f"{', '.join(self.fields)} of {counted(len(hosts), 'host')}"
        return StepOutcome(summary=summary, checks=checks)

    def shell_commands(self, context: StepContext) -> list[ShellWords]:
        template = " ".join(f"{{{{json .{field}}}}}" for field in self.fields)
        names = [host.container_name for host in context.hosts(self.hosts)]
        return [("docker", "inspect", "-f", template, *names)]

    def _checks(self, host: Host, context: StepContext) -> Iterator[Check]:
        if not host.details:
            raise ToolError(f"could not inspect {host.name}: its container is gone")
        yield from judge_paths(
            f"{host.name}:",
            self.fields,
            host.details,
            lambda step: context.state.checkpoints[step].hosts[host.name].details,
        )
