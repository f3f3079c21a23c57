"""Runs one harmless task on this machine, to prove that Ansible works with this Python."""

import json
import os
import platform
import sys
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from lab.core.errors import InputError, ToolError
from lab.core.stop import Stop
from lab.drivers.ansible.playbook import PlaybookCommand, PlaybookProcess
from lab.drivers.ansible.settings import UTF8_LOCALE, ansible_environment

_PLAYBOOK = [{"hosts": "all", "gather_facts": False, "tasks": [{"ping": {"data": "{{ 1 + 1 }}"}}]}]


def check_ansible(stop: Stop) -> str:
    """Run a ping task, and return the versions in use. Raise ToolError if the task fails."""
    versions = f"ansible-core {version('ansible-core')} on Python {platform.python_version()}"
    with TemporaryDirectory() as folder:
        try:
            failure = _run_task(Path(folder), stop)
        except (InputError, ToolError) as error:
            failure = str(error)
    if failure:
        raise ToolError(
            f"{versions} cannot run a task. Install the lab again, with `make setup` or "
            f"`uv tool install --reinstall`. The failure was: {' '.join(failure.split())}"
        )
    return versions


def _run_task(folder: Path, stop: Stop) -> str | None:
    (playbook := folder / "ping.yml").write_text(json.dumps(_PLAYBOOK))
    environment = ansible_environment(folder / "ansible", folder / "ssh") | {
        "PATH": os.environ.get("PATH", os.defpath),
        "LANG": UTF8_LOCALE,
        "HOME": str(folder),
        "TMPDIR": str(folder),
    }
    host = {
        "ansible_connection": "local",
        "ansible_python_interpreter": sys.executable,
        "ansible_remote_tmp": str(folder),
    }
    with closing(PlaybookProcess(PlaybookCommand(playbook, environment), stop)) as process:
        result = process.run({"all": {"hosts": {"self-test": host}}}, limit=())
    if outcome := result.hosts.get("self-test"):
        return outcome.failure or outcome.unreachable
    return "Ansible did not run the task."
