"""An inventory plugin that pauses Ansible until the lab writes the real inventory file."""

import gc
import os
import sys
import time
from pathlib import Path
from typing import Any

from ansible.plugins import loader as loaders
from ansible.plugins.inventory import BaseInventoryPlugin

_POLL_SECONDS = 0.01


class InventoryModule(BaseInventoryPlugin):
    NAME = "lab_wait"

    def verify_file(self, path: str) -> bool:
        return path.endswith("lab_wait.yml")

    def parse(self, inventory: Any, loader: Any, path: str, cache: bool = True) -> None:
        settings = loader.load_from_file(path)
        file, lab = Path(settings["file"]), settings["lab_pid"]
        _load_common_plugins()
        while not file.exists():
            # Stop waiting if the lab was killed, or if its run has been cleaned up.
            if os.getppid() != lab or not file.parent.exists():
                sys.exit()
            time.sleep(_POLL_SECONDS)


def _load_common_plugins() -> None:
    """Load common plugins now, so that workers do not load them again for every task and host."""
    for kind in (loaders.connection_loader, loaders.shell_loader, loaders.become_loader):
        list(kind.all(class_only=True))
    for name in ("command", "copy", "normal"):
        loaders.action_loader.get(f"ansible.builtin.{name}", class_only=True)
    loaders.filter_loader.get("ansible.builtin.default")
    # Freeze the loaded objects. Otherwise the garbage collector of each forked worker would write
    # to their memory pages, and the kernel would have to copy those pages.
    gc.freeze()
