import json
from collections import Counter
from collections.abc import Collection, Mapping
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

from pydantic import (
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)

from lab import bundled
from lab.checks.playbook import PlaybookExpectation, judge
from lab.checks.values import failed, quoting
from lab.core.errors import InputError, ToolError, display_path
from lab.core.plural import counted
from lab.core.secrets import MASK
from lab.drivers import ssh
from lab.drivers.ansible.playbook import PlaybookCommand, check_syntax
from lab.drivers.ansible.project import InventoryHost, inventory_syntax_error, read_inventory
from lab.drivers.ansible.secret_channel import SecretChannel
from lab.drivers.ansible.secret_values import PASSWORD_VARIABLES
from lab.drivers.ansible.settings import UTF8_LOCALE, ansible_environment
from lab.drivers.loopback import reserve_port
from lab.drivers.parallel import on_each
from lab.hosts import inventory
from lab.hosts.destinations import destinations
from lab.hosts.host import Host, select, with_groups
from lab.hosts.user_inventory import inventory_names, with_inventory_groups
from lab.isolation.permissions import refuse
from lab.isolation.playbook_policy import check_playbook, local_task_refusal
from lab.results.playbook import HostResult, PlaybookResult
from lab.results.records import Check, Effect, StepOutcome
from lab.steps.base import Preflight, ShellWords
from lab.steps.cases import StepWithExpectation
from lab.steps.context import StepContext
from lab.steps.handoff import Handoff
from lab.user_files.fields import Text, Texts, invalid
from lab.user_files.paths import File, FileOrFolder, Folder, PlaybookFile
from lab.user_files.translations import Translations
from lab.workspace.log import Log
from lab.workspace.tools.ansible_project import AnsibleProject

# How the summary of a step begins if no play had a host.
NO_HOSTS_MATCHED = "no hosts matched"


class PlaybookStep(Handoff, StepWithExpectation[PlaybookExpectation]):
    """Run an Ansible playbook on the run's hosts.

    Ansible's recap decides what changed, failed or was unreachable. Logs and reports mask what
    Ansible decrypts with Vault, and its Vault, connection and become passwords.
    """

    default_lesson = Translations(
        en="Ansible runs a playbook on the hosts.",
        ja="ホストに対して Playbook を実行します。",
    )
    can_be_done_by_hand = True
    logged_tool = "Ansible"

    file: PlaybookFile
    """The path of the playbook, or lab:NAME for a bundled playbook."""
    hosts: Texts | None = None
    """Run on these hosts only, as with --limit: host names, glob patterns or group names."""
    vars: dict[str, Any] = Field(default_factory=dict)
    """Extra variables, as with --extra-vars."""
    var_files: list[File] = Field(default_factory=list)
    """Files of extra variables, as with --extra-vars @FILE."""
    roles_path: list[Folder] = Field(default_factory=list)
    """Folders to search for roles, in addition to those that Ansible searches."""
    inventory: FileOrFolder | None = None
    """Your inventory, for its groups and variables. By default, the one that ansible.cfg names."""
    tags: Texts | None = None
    """Run only the tasks with these tags, as with --tags."""
    check: bool = False
    """Run in check mode, which changes nothing, as with --check --diff."""
    diff: bool = False
    """Show how each task changes a file, as with --diff."""
    inventory_from: Text | None = None
    """The id of an earlier step. The playbook uses the inventory as it was after that step."""

    @field_validator("inventory", mode="wrap")
    @classmethod
    def _suggest_generated_inventory(
        cls, given: Any, validate: ValidatorFunctionWrapHandler
    ) -> Any:
        try:
            return validate(given)
        except ValidationError as error:
            problem = error.errors()[0]["msg"]
            raise invalid(f"{problem} If Terraform writes it, use generated_inventory.") from None

    @model_validator(mode="after")
    def _require_one_inventory(self) -> Self:
        for name in self.given("inventory", "inventory_from") if self.generated_inventory else ():
            raise invalid(f"give generated_inventory or {name}, not both.", name)
        return self

    @property
    def saved_inventory(self) -> str:
        """The name of the file that holds the `inventory_from` inventory, for use in a shell."""
        return f"inventory-{(self.inventory_from or '').replace('/', '-')}.ini"

    def preflight(self, preflight: Preflight) -> None:
        preflight.require_earlier([self.inventory_from] if self.inventory_from else [])
        if not (self.check or self.diff) and any(expected.diff for expected in self.expectations):
            raise InputError("Ansible shows no diff in this step. Add check: true or diff: true.")
        self.check_outputs_are_declared(preflight)
        if not (project := self._project):
            return
        is_local_allowed = preflight.settings.permissions.allows("local-tasks")
        if not is_local_allowed:
            check_playbook(self.file, project.role_folders, self.var_files)
        # A playbook may need Terraform's variables even to load, for example in its `hosts`.
        if preflight.stop and not self.has_generated_variables:
            with TemporaryDirectory() as name:
                scratch = Path(name)
                base = {"LANG": UTF8_LOCALE, **ansible_environment(scratch / "home", scratch)}
                command = self._command(base, scratch, is_local_allowed)
                check_syntax(command, scratch, preflight.stop)

    def run(self, context: StepContext, log: Log) -> StepOutcome:
        expected, hosts = self.expectation(context), list[Host]()
        with ExitStack() as reserved_ports:
            if self.generated_inventory:
                inventory_file = self.generated_inventory.provide(context, log)
                result = self._run_on_generated(inventory_file, context, reserved_ports, log)
            else:
                may_be_down = bool(expected and expected.unreachable)
                hosts = self._hosts(context, reserved_ports, may_be_down)
                result = self._run_playbook(hosts, context, log)
        refuse(local_task_refusal(*blocked) for blocked in result.blocked)
        checks = [] if expected and expected.no_hosts_matched else self._unmatched(result, hosts)
        if not (result.hosts or result.skipped_plays):
            tags = f" with the tags {', '.join(self.tags)}" if self.tags else ""
            raise InputError(f"{display_path(self.file)} has no task{tags} to run.")
        # If the lab has made the connection, an unreachable host says nothing about the scenario.
        is_finding = self.generated_inventory or not self.wait_for_ssh
        for name, host in result.hosts.items():
            if host.unreachable and not (is_finding or (expected and expected.unreachable)):
                raise ToolError(f"Ansible could not reach {name}: {host.unreachable}")
        return StepOutcome(
            summary=self._summary(result),
            checks=(*checks, *judge(expected, result)),
            diff=next((host.diff for host in result.hosts.values() if host.diff), ""),
            effect=_effect(result.hosts.values()),
        )

    def _unmatched(self, result: PlaybookResult, hosts: list[Host]) -> list[Check]:
        """Every play must match a host, unless the step has `hosts` and another play ran."""
        if not result.skipped_plays or (self.hosts and result.hosts):
            return []
        pattern = result.skipped_plays[0]
        if self.hosts and not result.unmatched:
            raise InputError(
                f'"hosts" leaves out every host that {display_path(self.file)} has a play for, '
                f'such as "{pattern}". Add one of those hosts, or remove "hosts".'
            )
        if self.generated_inventory:
            error = inventory_syntax_error(result.output, self.generated_inventory.path)
            found = f"Ansible cannot parse the inventory: {error}" if error else NO_HOSTS_MATCHED
            subject = f'the play for "{pattern}"'
            return [quoting(failed(subject, "a host in the generated inventory", found), error)]
        groups = ", ".join(sorted({group for host in hosts for group in host.groups}))
        raise InputError(
            f'{display_path(self.file)} matched no host for "{pattern}". '
            f"The groups are: all, {groups}. "
            'Define the group in the scenario\'s "groups", or limit this step with "hosts". '
            "The lab leaves out an inventory's hosts that match none of the run's containers."
        )

    def skip(self, context: StepContext) -> None:
        # A learner may have run the playbook by hand, so later steps may find its secrets on the
        # hosts. Loading the project makes Ansible decrypt them.
        if self._project:
            with suppress(InputError):
                folder, stop = context.workspace.folder, context.workspace.stop
                self._inventory(context)
                check_syntax(self._command_in(context), folder.scratch, stop)

    def ansible_command(self, context: StepContext) -> PlaybookCommand:
        command = self._command_in(context)
        # With local tasks allowed, a task may choose its connection. But a connection in the
        # user's inventory leads to their real hosts, so the lab overrides that in any case.
        forces_connection = not context.workspace.settings.allowed.allows("local-tasks") or any(
            "ansible_connection" in host.variables for host in self._inventory(context).values()
        )
        forced = inventory.forced_variables(forces_connection)
        command = self._with_generated_variables(command, context)
        return replace(command, variables={**command.variables, **forced})

    def shell_commands(self, context: StepContext) -> list[ShellWords]:
        tool = context.workspace.tools.tool.pin.name
        words = [
            "ansible-playbook",
            self.file.name if bundled.contains(self.file) else str(self.file),
        ]
        if self.inventory_from:
            words += ["-i", self.saved_inventory]
        if self.generated_inventory:
            words += ["-i", self.generated_inventory.path]
        for option, values in {"--limit": self.hosts, "--tags": self.tags}.items():
            words += [option, ",".join(values)] if values else []
        for file in self.var_files:
            words += ["-e", f"@{file}"]
        words += self.variable_options(tool)
        shown = {k: MASK if k in PASSWORD_VARIABLES else v for k, v in self.vars.items()}
        words += ["-e", json.dumps(shown)] if shown else []
        words += ["--check", "--diff"] if self.check else ["--diff"] if self.diff else []
        return [*self.commands_before_playbook(tool), words]

    @property
    def _project(self) -> AnsibleProject | None:
        if bundled.contains(self.file):
            return None
        project = AnsibleProject.of(self.file, self.roles_path, self.inventory)
        return replace(project, inventories=()) if self.generated_inventory else project

    def _command_in(self, context: StepContext) -> PlaybookCommand:
        workspace = context.workspace
        is_local_allowed = workspace.settings.permissions.allows("local-tasks")
        command = self._command(
            workspace.services.environment, workspace.folder.private, is_local_allowed
        )
        return replace(command, channel=SecretChannel(context.state.secrets))

    def _command(
        self, environment: dict[str, str], scratch: Path, is_local_allowed: bool
    ) -> PlaybookCommand:
        command = PlaybookCommand(
            file=self.file,
            environment=environment,
            variables=self.vars,
            variable_files=self.var_files,
            tags=self.tags or (),
            check_mode=self.check,
            shows_diff=self.diff,
        )
        if not (project := self._project):
            return command
        return replace(
            command,
            environment=project.environment(environment),
            inventories=project.inventory_sources(scratch),
            only_lab_hosts=True,
            folder=project.folder if project.settings_file else None,
            confined=not is_local_allowed,
        )

    def _with_generated_variables(
        self, command: PlaybookCommand, context: StepContext
    ) -> PlaybookCommand:
        if not self.hands_off:
            return command
        return replace(
            command,
            variables=self.variables_from_outputs(context) | self.vars,
            variable_files=[*self.var_files, *self.variable_files(context)],
            # What Terraform generates may hold templates, so a bundled playbook is confined too.
            confined=not context.workspace.settings.permissions.allows("local-tasks"),
        )

    def _inventory(self, context: StepContext) -> dict[str, InventoryHost]:
        """The hosts in the user's own inventory."""
        command = self._command_in(context)
        if (sources := tuple(command.inventories)) and sources not in context.user_inventories:
            folder, stop = command.folder or self.file.parent, context.workspace.stop
            hosts = read_inventory(
                sources,
                (),
                command.environment,
                folder,
                stop,
                command.channel,
                confined=command.confined,
            )
            context.user_inventories[sources] = hosts
        return context.user_inventories.get(sources, {})

    def _names_in_inventory(self, hosts: list[Host], context: StepContext) -> dict[str, str]:
        return inventory_names(hosts, self._inventory(context), context.state.moved_ports)

    def _with_inventory_groups(self, hosts: list[Host], context: StepContext) -> list[Host]:
        names = self._names_in_inventory(hosts, context)
        return with_inventory_groups(hosts, self._inventory(context), names)

    def _hosts(
        self, context: StepContext, reserved_ports: ExitStack, may_be_down: bool
    ) -> list[Host]:
        current = self._with_inventory_groups(context.hosts(), context)

        def wait_for_host(host: Host) -> None:
            if host.ssh and self.wait_for_ssh:
                ssh.wait_for_sshd(host.name, host.ssh.port, context.workspace.stop)
            elif not (host.ssh or may_be_down or self.inventory_from):
                host.require_running()

        on_each(current if self.inventory_from else select(current, self.hosts), wait_for_host)
        if not self.inventory_from:
            return current
        earlier = with_groups(
            context.state.checkpoints[self.inventory_from].hosts.values(), context.groups
        )
        # Reserve the ports that the hosts no longer use, so that Ansible cannot reach another
        # program that listens on one of them.
        for port in _ports(earlier) - _ports(current):
            reserved_ports.enter_context(reserve_port(port))
        return self._with_inventory_groups(earlier, context)

    def _run_playbook(self, hosts: list[Host], context: StepContext, log: Log) -> PlaybookResult:
        command = self.ansible_command(context)
        names = self._names_in_inventory(hosts, context)
        limit = [names[host.name] for host in select(hosts, self.hosts)] if self.hosts else []
        host_inventory = inventory.inventory(
            [replace(host, name=names[host.name]) for host in hosts],
            command.environment["ANSIBLE_SSH_ARGS"],
            allow_local=context.workspace.settings.allowed.allows("local-tasks"),
        )
        result = self._execute(command, host_inventory, limit, context, log)
        own_names = {in_inventory: name for name, in_inventory in names.items()}
        return replace(result, hosts={own_names.get(n, n): r for n, r in result.hosts.items()})

    def _run_on_generated(
        self, file: Path, context: StepContext, reserved_ports: ExitStack, log: Log
    ) -> PlaybookResult:
        ssh.require_client()
        workspace, checkpoints = context.workspace, context.state.checkpoints.values()
        states = [workspace.terraform.read_state(), *(earlier.state for earlier in checkpoints)]
        command = self._with_generated_variables(self._command_in(context), context)
        command = replace(
            command,
            environment={**command.environment, "ANSIBLE_INVENTORY_ENABLED": "yaml,ini,toml"},
            inventories=[file],
            only_lab_hosts=False,
            # A relative path in the inventory means what it would after `terraform apply`.
            folder=context.state.copy.root,
            destinations=destinations(workspace.hosts(), states, reserved_ports),
            waits_for_sshd=self.wait_for_ssh,
        )
        return self._execute(command, {}, self.hosts or [], context, log)

    def _execute(
        self,
        command: PlaybookCommand,
        lab_inventory: Mapping[str, Any],
        limit: list[str],
        context: StepContext,
        log: Log,
    ) -> PlaybookResult:
        process = context.playbooks.process_for(command)
        try:
            result = process.run(lab_inventory, limit)
            if result.skipped_plays or any(e.exit_code is not None for e in self.expectations):
                return replace(result, exit_code=process.exit_code())
            return result
        finally:
            log.write(f"ansible-playbook {display_path(self.file)}", process.output)

    def _summary(self, playbook: PlaybookResult) -> str:
        if not (results := playbook.hosts):
            return f"{NO_HOSTS_MATCHED}; Ansible exited with {playbook.exit_code}"
        tasks = Counter(task for result in results.values() for task in set(result.changed))
        verb = "would change" if self.check else "changed"
        words = [f'"{task}" {verb} {counted(hosts, "host")}' for task, hosts in tasks.items()]
        if unreachable := sum(bool(result.unreachable) for result in results.values()):
            words.append(f"{counted(unreachable, 'host')} unreachable")
        failures = Counter(result.failed_task for result in results.values() if result.failure)
        for task, hosts in failures.items():
            name = f'"{task}"' if task else "a task"
            words.append(f"{name} failed on {counted(hosts, 'host')}")
        words = words or [f"nothing {verb} on {counted(len(results), 'host')}"]
        words += (f'the play for "{one}" had no host' for one in dict.fromkeys(playbook.unmatched))
        return "; ".join(words)


def _effect(results: Collection[HostResult]) -> Effect:
    if any(result.unreachable for result in results):
        return "unreachable"
    if any(result.failure for result in results):
        return "failed"
    return "changed" if any(result.changed for result in results) else "unchanged"


def _ports(hosts: list[Host]) -> set[int]:
    return {host.ssh.port for host in hosts if host.ssh}
