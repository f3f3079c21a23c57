"""An inventory plugin that adds no hosts, and waits until the next inventory file exists."""

import os
import sys
import time
from pathlib import Path
from typing import Any

from ansible.plugins.inventory import BaseInventoryPlugin

_POLL_SECONDS = 0.01


class InventoryModule(BaseInventoryPlugin):
    NAME = "lab_wait"

    def parse(self, inventory: Any, loader: Any, path: str, cache: bool = True) -> None:
        settings = loader.load_from_file(path)
        file, lab = Path(settings["file"]), settings["lab_pid"]
        while not file.exists():
            # The lab was killed, or its run has been cleaned up.
            if os.getppid() != lab or not file.parent.exists():
                sys.exit()
            time.sleep(_POLL_SECONDS)
