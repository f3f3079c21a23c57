"""Read-only access to the user's root module and its state."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lab.core.errors import InputError, Location, display_path
from lab.terraform import project

if TYPE_CHECKING:
    from lab.terraform.configuration import Configuration

ASK_FOR_A_PLAN = "Make the plan yourself (terraform plan -out=FILE), and pass it with --plan."


@dataclass(frozen=True)
class UserProject:
    root: Path
    # The current umask, which the last apply probably had too.
    umask: int = 0o022
    environment: Mapping[str, str] = field(default_factory=os.environ.copy, repr=False)

    @property
    def data_folder(self) -> Path:
        return project.data_folder(self.root, self.environment)

    @property
    def tool(self) -> str:
        """The name of the tool that initialised the root module: "terraform" or "tofu"."""
        return "tofu" if project.is_locked_by_opentofu(self.root) else "terraform"

    @property
    def has_code(self) -> bool:
        """False if a plan has been handed over without its root module."""
        return any({".tf", ".tofu"} & {*file.suffixes} for file in self.root.glob("*"))

    def configuration(self) -> "Configuration":
        from lab.terraform.configuration import Configuration

        return Configuration.load(self.root, self.data_folder)

    def require_initialised(self) -> None:
        if not self.data_folder.is_dir():
            raise InputError(
                f"the folder {self.root.name} is not initialised. Run `terraform init` there."
            )

    @property
    def backend(self) -> str:
        return str(self.stored_backend.get("type", "local"))

    @property
    def workspace(self) -> str:
        return project.selected_workspace(self.root, self.environment)

    def state_file(self) -> Path | None:
        """Where the selected workspace's state is, or None if it is not on this machine."""
        return self._state_file_of(self.workspace)

    def state(self) -> dict[str, Any] | None:
        return _read_json(file) if (file := self.state_file()) else None

    def local_workspaces(self) -> list[str]:
        """The workspaces that exist on this machine. The default one counts if it has a state."""
        folders = self._workspaces_folder(self.stored_backend.get("config") or {}).glob("*")
        default = self._state_file_of("default")
        return ["default"] * bool(default and default.exists()) + sorted(f.name for f in folders)

    def state_with_lineage(self, lineage: str) -> dict[str, Any] | None:
        """Search all workspaces for the state with this lineage (Terraform's id for a state)."""
        workspaces = self.local_workspaces()
        states = (_read_json(file) for name in workspaces if (file := self._state_file_of(name)))
        return next((s for s in states if s and s.get("lineage") == lineage), None)

    def lock_message(self, file: Path | None = None) -> str | None:
        file = file or self.state_file()
        if not file or not (lock := file.with_name(f".{file.name}.lock.info")).exists():
            return None
        return (
            "the state is locked, so a plan or an apply is running. Wait for it to finish. "
            f"If it has crashed, remove {display_path(lock)}."
        )

    @property
    def stored_backend(self) -> dict[str, Any]:
        return (_read_json(self.data_folder / "terraform.tfstate") or {}).get("backend") or {}

    def local_state_file(self, workspace: str, settings: Mapping[str, Any]) -> Path:
        """`settings` are those of the local backend."""
        if workspace != "default":
            return self._workspaces_folder(settings) / workspace / "terraform.tfstate"
        return self.root / str(settings.get("path") or "terraform.tfstate")

    def _workspaces_folder(self, settings: Mapping[str, Any]) -> Path:
        return self.root / str(settings.get("workspace_dir") or "terraform.tfstate.d")

    def _state_file_of(self, workspace: str) -> Path | None:
        if self.backend != "local":
            return None
        return self.local_state_file(workspace, self.stored_backend.get("config") or {})


def _read_json(file: Path) -> dict[str, Any] | None:
    if not file.exists() or not (data := file.read_bytes()):
        return None
    try:
        return dict(json.loads(data))
    except (ValueError, TypeError):
        raise InputError(
            "this file is damaged. Restore it from its backup.", Location(file)
        ) from None
