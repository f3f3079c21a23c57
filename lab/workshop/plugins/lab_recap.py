"""An Ansible callback that notes the recap of each playbook that a learner runs in the shell."""

import json
import os
import time
from pathlib import Path
from typing import Any

from ansible import context
from ansible.plugins.callback import CallbackBase


class CallbackModule(CallbackBase):
    CALLBACK_VERSION = 2.0
    CALLBACK_TYPE = "aggregate"
    CALLBACK_NAME = "lab_recap"

    def v2_playbook_on_stats(self, stats: Any) -> None:
        note = {
            "command": "playbook",
            "files": [Path(name).name for name in context.CLIARGS["args"]],
            "check": context.CLIARGS["check"],
            "hosts": len(stats.processed),
            "unreachable": any(stats.dark.values()),
            "failed": any(stats.failures.values()),
            "changed": any(stats.changed.values()),
        }
        Path(os.environ["LAB_NOTES"], f"{time.time_ns()}.json").write_text(json.dumps(note))
