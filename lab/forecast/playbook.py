"""The user's own playbook, with the options that they would give ansible-playbook."""

import os
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lab.core.errors import InputError, display_path
from lab.drivers.ansible import project as ansible_project
from lab.drivers.ansible.playbook import PlaybookCommand, PlaybookProcess
from lab.forecast.context import ForecastContext
from lab.isolation.playbook_policy import check_playbook
from lab.results.playbook import PlaybookResult
from lab.workspace.environment import playbook_environment, tool_environment

_STAND_IN_CONNECTION = "lab_docker"
# With --allow-unconfined, tasks for localhost run on this machine. The exception is a container
# that the inventory calls "localhost": its tasks run on its stand-in (a temporary copy).
_STAND_IN_OR_LOCAL_CONNECTION = (
    "{{ 'local' if inventory_hostname in ['localhost', '127.0.0.1'] and lab_container is undefined"
    " else 'lab_docker' }}"
)


@dataclass(frozen=True)
class UserPlaybook:
    file: Path
    inventory: Path
    tags: Sequence[str] = ()
    skipped_tags: Sequence[str] = ()
    extra_variables: Sequence[str] = field(default=(), repr=False)
    # The values for Ansible's --vault-id option, each in the form [LABEL@]FILE.
    vault_ids: Sequence[str] = ()
    # The passwords that the user has typed, by label.
    vault_passwords: Mapping[str, str] = field(default_factory=dict, repr=False)
    allow_unconfined: bool = False

    def check(self) -> None:
        variable_files = [Path(text[1:]) for text in self.extra_variables if text.startswith("@")]
        for option, path in (
            ("--playbook", self.file),
            ("--inventory", self.inventory),
            *(("--extra-vars", file) for file in variable_files),
            *(
                ("the Vault options", Path(source.partition("@")[2] or source))
                for source in self.vault_ids
            ),
        ):
            if not path.expanduser().exists():
                raise InputError(f"there is no {display_path(path)}. Check {option}.")
        if not self.allow_unconfined:
            inventory_folder = self.inventory if self.inventory.is_dir() else self.inventory.parent
            variables = [
                self.inventory,
                inventory_folder / "group_vars",
                inventory_folder / "host_vars",
                *variable_files,
            ]
            roles = ansible_project.role_folders(self._ansible_cfg)
            check_playbook(self.file, roles, variables, for_rehearsal=True)

    def inventory_hosts(self, context: ForecastContext) -> dict[str, Any]:
        options = [
            *self._variable_options(context),
            f"--playbook-dir={self.file.absolute().parent}",
        ]
        strict = self._environment(context) | {"ANSIBLE_INVENTORY_ANY_UNPARSED_IS_FAILED": "true"}
        hosts = ansible_project.read_inventory(
            [self.inventory.absolute()], options, strict, Path.cwd(), context.stop
        )
        return {name: host.variables for name, host in hosts.items()}

    def play(
        self, context: ForecastContext, hosts: Mapping[str, Mapping[str, str]]
    ) -> PlaybookResult:
        """Run the playbook on the stand-ins, which are temporary copies of the new hosts.

        `hosts` maps each inventory hostname to the variables that connect to its stand-in.
        """
        # Pass the connection as an extra variable. Extra variables have the highest precedence, so
        # no task can connect to a real host.
        connection = (
            _STAND_IN_OR_LOCAL_CONNECTION if self.allow_unconfined else _STAND_IN_CONNECTION
        )
        skipped = [f"--skip-tags={tags}" for tags in self.skipped_tags]
        command = PlaybookCommand(
            file=self.file.absolute(),
            environment=self._environment(context),
            variables={"ansible_connection": connection},
            inventories=[self.inventory.absolute()],
            tags=self.tags,
            options=[*skipped, *self._variable_options(context)],
            folder=Path.cwd(),
            confined=not self.allow_unconfined,
        )
        limit = [*hosts, *(["localhost"] if self.allow_unconfined else [])]
        with closing(PlaybookProcess(command, context.stop)) as process:
            return process.run({"all": {"hosts": hosts}}, limit)

    def _variable_options(self, context: ForecastContext) -> list[str]:
        sources = list(self.vault_ids)
        for number, (label, password) in enumerate(self.vault_passwords.items()):
            (file := context.folder.private / f"vault-{number}").write_text(password, "utf-8")
            sources.append(f"{label}@{file}")
        return [
            *(f"--vault-id={source}" for source in sources),
            *(f"--extra-vars={text}" for text in self.extra_variables),
        ]

    @property
    def _ansible_cfg(self) -> Path | None:
        candidates = (
            os.environ.get("ANSIBLE_CONFIG"),
            "ansible.cfg",
            self.file.parent / "ansible.cfg",
        )
        return next((Path(p).absolute() for p in candidates if p and Path(p).is_file()), None)

    def _environment(self, context: ForecastContext) -> dict[str, str]:
        # Pass the user's environment, because Vault password scripts and the env lookup read it.
        environment = tool_environment(
            context.folder, pass_tf_vars=False, pass_user_environment=True
        )
        home = Path(environment["ANSIBLE_HOME"])
        return (
            environment | context.engine.environment | playbook_environment(self._ansible_cfg, home)
        )
