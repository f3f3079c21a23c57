"""The context that a running step receives: the workspace, the hosts and connections to them."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path
from typing import Any

from lab.drivers.ansible.pool import PlaybookPool
from lab.drivers.ansible.project import InventoryHost
from lab.hosts.connections import Connections
from lab.hosts.host import Host, select, with_groups
from lab.workspace.workspace import Workspace


class StepContext:
    def __init__(self, workspace: Workspace, groups: Mapping[str, Sequence[str]]) -> None:
        self.workspace = workspace
        self.state = workspace.state
        # The Ansible groups that the scenario file defines.
        self.groups = groups
        self.playbooks = PlaybookPool(workspace.stop, workspace.services.on_exit)
        # The user's own inventories that have been read so far, by their paths.
        self.user_inventories: dict[tuple[Path, ...], dict[str, InventoryHost]] = {}
        self.connections = Connections(workspace.stop, workspace.services.on_exit)
        # Set while a `lock` step holds Terraform's state lock. Closing it releases the lock.
        self.state_lock: ExitStack | None = None

    def hosts(self, patterns: Sequence[str] | None = None) -> list[Host]:
        """The hosts that match these names, globs or groups. Raises an error if none match."""
        self.workspace.services.docker()
        return select(with_groups(self.workspace.hosts(), self.groups), patterns)

    def connect(self, host: Host) -> AbstractContextManager[Any]:
        """A testinfra connection to the host, as root."""
        return self.connections.borrow(self.workspace.services.docker(), host)
