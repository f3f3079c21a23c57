"""An Ansible connection that fails every task. Hosts that are not part of the run get it."""

from typing import Any, NoReturn

from ansible.errors import AnsibleError
from ansible.plugins.connection import ConnectionBase

DOCUMENTATION = """
name: lab_refused
short_description: Refuse to run tasks
description: Stops a task that would run outside the hosts of a lifecycle-lab run.
"""


class Connection(ConnectionBase):
    transport = "lab_refused"

    def _connect(self) -> "Connection":
        return self

    def exec_command(self, *arguments: Any, **options: Any) -> NoReturn:
        raise AnsibleError("this task acts outside the lab's hosts.")

    put_file = fetch_file = exec_command

    def close(self) -> None:
        pass
