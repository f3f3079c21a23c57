"""What all parts of one restore share."""

import json
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path

from lab.core.errors import LabError
from lab.forecast.context import ForecastContext
from lab.forecast.user_ansible.inventory import UserInventory
from lab.rescue.folder import Rescue
from lab.rescue.manifest import Archive
from lab.terraform.state import State, parse_state

DEFAULT_WAIT_SECONDS = 300


@dataclass(frozen=True, kw_only=True)
class RestoreOptions:
    # The values of --only, --into, --path and --exclude.
    only: Sequence[str] = ()
    into: Sequence[str] = ()
    paths: Sequence[str] = ()
    excluded: Sequence[str] = ()
    is_dry_run: bool = False
    # Whether the saved version also replaces one that was meant to change, or is newer.
    overwrites: bool = False
    runs_playbook: bool = True
    restarts: bool = True
    with_diffs: bool = False
    # The values of --state and --live.
    state_file: Path | None = None
    is_live: bool = False
    # These replace the recorded playbook and inventories.
    playbook: Path | None = None
    inventories: Sequence[Path] = ()
    # These are added to the recorded options. See `UserInventory`.
    extra_variables: Sequence[str] = field(default=(), repr=False)
    vault_ids: Sequence[str] = ()
    vault_passwords: Mapping[str, str] = field(default_factory=dict, repr=False)
    # The folder whose .lab gets the run folder. By default, the rescue folder.
    home: Path | None = None
    # How long to wait for each host.
    wait_seconds: float = DEFAULT_WAIT_SECONDS


@dataclass
class RestoreContext:
    rescue: Rescue
    options: RestoreOptions
    # It has the stop, the secrets, the run's folder, the Docker engine and the progress bars.
    tools: ForecastContext
    # The recorded inventory, or the one on the command line.
    inventory: UserInventory | None = None
    on_exit: ExitStack = field(default_factory=ExitStack)
    has_run_playbook: bool = False
    _states: dict[tuple[str, str | None], State | None] = field(default_factory=dict)

    def state_of(self, archive: Archive) -> State | None:
        """The present state of the archive's root module, or None if the lab cannot read it."""
        if not archive.root:
            return None
        if (key := (archive.root, archive.workspace)) not in self._states:
            self._states[key] = self._read_state(Path(archive.root), archive.workspace)
        return self._states[key]

    def _read_state(self, root: Path, workspace: str | None) -> State | None:
        from lab.planner.real_state import StateChoice, read_state
        from lab.terraform.configuration import Configuration
        from lab.workspace.settings import Settings

        tools, choice = self.tools, StateChoice(self.options.state_file, self.options.is_live)
        selected = {"TF_WORKSPACE": workspace} if workspace else {}
        project = replace(
            tools.project, root=root, environment={**tools.project.environment, **selected}
        )
        try:
            state = read_state(
                choice, project, Configuration(root, {}), Settings(), tools.folder, tools.toolchain
            )
        except (LabError, OSError):
            tools.stop.check()
            if choice.is_explicit:
                raise
            return None
        tools.secrets.add_transient(state.secrets)
        return parse_state(json.dumps(state.document))
