"""The user's own inventory, with the variables and Vault passwords that go with it."""

import os
import uuid
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path

from lab.core.errors import InputError, display_path
from lab.drivers.ansible import project as ansible_project
from lab.drivers.ansible.machine_sessions import MachineSessions, machine_sessions
from lab.drivers.ansible.secret_channel import SecretChannel
from lab.forecast.context import ForecastContext
from lab.workspace.tools.environment import real_machine_environment


@dataclass(frozen=True)
class UserInventory:
    sources: Sequence[Path]
    # The playbook's folder, or else the current one. Ansible reads group_vars and host_vars there.
    project_folder: Path
    extra_variables: Sequence[str] = field(default=(), repr=False)
    # The values for Ansible's --vault-id option, each in the form [LABEL@]FILE.
    vault_ids: Sequence[str] = ()
    # The passwords that the user has typed, by label.
    vault_passwords: Mapping[str, str] = field(default_factory=dict, repr=False)
    # The variables that have Ansible's settings for a rehearsal, such as ANSIBLE_CONFIG.
    environment: Mapping[str, str] = field(default_factory=os.environ.copy, repr=False)

    @property
    def variable_files(self) -> list[Path]:
        return [Path(text[1:]) for text in self.extra_variables if text.startswith("@")]

    @property
    def settings_file(self) -> Path | None:
        return _settings_file(self.project_folder, self.environment)

    def check(self) -> None:
        for option, path in (
            *(("--inventory", source) for source in self.sources),
            *(("--extra-vars", file) for file in self.variable_files),
            *(
                ("the Vault options", Path(source.partition("@")[2] or source))
                for source in self.vault_ids
            ),
        ):
            if not path.expanduser().exists():
                raise InputError(f"there is no {display_path(path)}. Check {option}.")

    def channel(self, context: ForecastContext) -> SecretChannel:
        return SecretChannel(context.secrets, self.vault_passwords)

    @property
    def variable_options(self) -> list[str]:
        # The channel answers Ansible's prompts with the passwords that the user has typed.
        sources = [*self.vault_ids, *(f"{label}@prompt" for label in self.vault_passwords)]
        return [
            *(f"--vault-id={source}" for source in sources),
            *(f"--extra-vars={text}" for text in self.extra_variables),
        ]

    def sessions(
        self, context: ForecastContext, host: str | None = None
    ) -> AbstractContextManager[MachineSessions]:
        """Offer a connection to each real host in the inventory, or only to `host`."""
        options = [
            *(f"--inventory={source.absolute()}" for source in self.sources),
            f"--playbook-dir={self.project_folder.absolute()}",
            *self.variable_options,
        ]
        if host:
            # Ansible splits the option at spaces, which the private folder's path may have.
            limit = context.folder.scratch / f"limit-{uuid.uuid4().hex}"
            limit.write_text(host, "utf-8")
            options.append(f"--limit=@{limit}")
        environment = real_machine_environment(context.folder, self.settings_file)
        return machine_sessions(
            options, environment, Path.cwd(), context.stop, self.channel(context)
        )


def configured_inventories(project_folder: Path) -> list[Path]:
    """The inventories that Ansible uses if none is given: ANSIBLE_INVENTORY, or ansible.cfg's."""
    if names := os.environ.get("ANSIBLE_INVENTORY"):
        return [Path(name.strip()).expanduser() for name in names.split(",") if name.strip()]
    return ansible_project.inventories(_settings_file(project_folder, os.environ))


def _settings_file(project_folder: Path, environment: Mapping[str, str]) -> Path | None:
    candidates = (environment.get("ANSIBLE_CONFIG"), "ansible.cfg", project_folder / "ansible.cfg")
    return next((Path(p).absolute() for p in candidates if p and Path(p).is_file()), None)
