from typing import Literal, Self

from pydantic import model_validator

from lab.core.errors import InputError
from lab.core.plural import counted
from lab.drivers.parallel import on_each
from lab.hosts.host import Host
from lab.results.records import StepOutcome
from lab.steps.base import ShellWords, Step
from lab.steps.context import StepContext
from lab.user_files.fields import Texts, invalid
from lab.user_files.translations import Translations
from lab.workspace.log import Log


class DockerStep(Step):
    """Restart, stop or otherwise change the hosts' containers with Docker, outside Terraform."""

    default_lesson = Translations(
        en="Someone changes a container directly with Docker. Terraform does not know about it.",
        ja="Docker で直接コンテナを操作します。Terraform はこの操作を知りません。",
    )
    can_be_done_by_hand = True

    action: Literal["restart", "stop", "start", "kill", "remove", "update"]
    """The Docker command to run on each container. remove is `docker rm -f`."""
    restart: Literal["no", "always", "on-failure", "unless-stopped"] | None = None
    """The new restart policy. Required with action: update, and not allowed otherwise."""
    hosts: Texts | None = None
    """Host names, glob patterns or group names. The default is all hosts."""

    @model_validator(mode="after")
    def _update_needs_restart_policy(self) -> Self:
        if (self.action == "update") != (self.restart is not None):
            raise invalid('"action: update" and "restart:" go together. Give both or neither.')
        return self

    def run(self, context: StepContext, log: Log) -> StepOutcome:
        engine = context.workspace.services.docker()

        def act(host: Host) -> None:
            if not host.details:
                raise InputError(
                    f"{host.name} has no container any more. Put an apply before this step."
                )
            if self.action == "update":
                engine.update(host.container, self.restart or "no")
            else:
                engine.container_action(self.action, host.container)

        hosts = context.hosts(self.hosts)
        context.state.acted_on |= {host.container for host in hosts}
        on_each(hosts, act)
        return StepOutcome(summary=f"docker {self.action} on {counted(len(hosts), 'host')}")

    def skip(self, context: StepContext) -> None:
        context.state.acted_on |= {host.container for host in context.hosts(self.hosts)}

    def shell_commands(self, context: StepContext) -> list[ShellWords]:
        subcommands = {"remove": ["rm", "-f"], "update": ["update", f"--restart={self.restart}"]}
        names = [host.container_name for host in context.hosts(self.hosts)]
        return [("docker", *subcommands.get(self.action, [self.action]), *names)]
