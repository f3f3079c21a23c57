"""What the caller asks of a forecast, apart from the plans."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lab.forecast.user_ansible.inventory import UserInventory
    from lab.forecast.user_ansible.playbook import UserPlaybook


@dataclass(frozen=True)
class RehearsalRequest:
    # The playbook to run on the temporary hosts. None to rehearse only their start-up.
    playbook: "UserPlaybook | None" = None
    with_network: bool = False
    min_startup_seconds: float = 0
    # True if the user asked for no rehearsal. It then decides only about mounts that survive.
    is_default: bool = False


@dataclass(frozen=True, kw_only=True)
class ForecastOptions:
    # The umask that the apply will run with.
    umask: int
    # The variables that Terraform runs with, such as TF_WORKSPACE and TF_DATA_DIR.
    environment: Mapping[str, str] = field(default_factory=os.environ.copy, repr=False)
    # The folder whose .lab gets the run folder, if the forecast needs one.
    home: Path = field(default_factory=Path.cwd)
    tool: str | None = None
    # The values of --var and --var-file, for a root module that the lab plans.
    variables: Sequence[str] = field(default=(), repr=False)
    variable_files: Sequence[str] = ()
    # The values of --state and --live.
    state_file: Path | None = None
    is_live: bool = False
    rehearsal: RehearsalRequest | None = None
    # The inventory through which real machines are read. Without it, no machine is contacted.
    connect_through: "UserInventory | None" = None
    save_to: Path | None = None
    # Whether a save may pause a container, if a database has no consistent copy otherwise.
    may_pause: bool = False
    # The command as it was typed, for a message. None if it may hold a secret.
    command_line: str | None = None
    with_diffs: bool = False
    # Whether to plan a private copy with the fixes, where the lab may.
    proves_fixes: bool = False
    offline: bool = False
    # The limit for each plan, in seconds.
    timeout: float | None = None

    @property
    def playbook(self) -> "UserPlaybook | None":
        return self.rehearsal.playbook if self.rehearsal else None
