"""A script that runs ansible-playbook on a generated inventory, under connection_guard.py."""

import json
import os
import sys
from pathlib import Path
from typing import Any

from ansible import context
from ansible.cli.playbook import PlaybookCLI

from lab.drivers.ansible.confined_playbook import block_local_plugins
from lab.drivers.ansible.connection_guard import ConnectionGuard
from lab.drivers.ansible.destinations import GUARD_VARIABLE


class _GuardedPlaybookCLI(PlaybookCLI):
    def _play_prereqs(self) -> tuple[Any, Any, Any]:
        """PlaybookCLI.run calls this method to load the inventory, before it loads the playbook."""
        settings, guard = json.loads(os.environ[GUARD_VARIABLE]), ConnectionGuard()
        if not settings["allows_local"]:
            block_local_plugins()
        guard.watch_connections()
        loader, inventory, variables = super()._play_prereqs()
        # Include the group_vars and host_vars that are next to the playbook.
        loader.set_basedir(str(Path(context.CLIARGS["args"][0]).parent))
        destinations = guard.check_inventory(loader, inventory, variables)
        if settings["waits_for_sshd"] and destinations:
            inventory.subset(context.CLIARGS["subset"])
            for host in inventory.list_hosts():
                if host.name in destinations:
                    guard.wait_for_sshd(host.name, *destinations[host.name])
        return loader, inventory, variables


if __name__ == "__main__":
    sys.argv[0] = "ansible-playbook"
    _GuardedPlaybookCLI.cli_executor()
