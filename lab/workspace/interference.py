"""Telling a real finding from a failure that something outside the run has caused."""

import shutil
from collections.abc import Iterable

from lab.core.errors import ToolError
from lab.drivers.docker.engine import Engine
from lab.hosts.host import Host
from lab.workspace.folder import RunFolder

_LEAST_FREE_BYTES = 16 << 20
# Nothing inside a container can send its first process a SIGKILL.
_KILLED = 128 + 9


def rule_out(folder: RunFolder, engine: Engine | None) -> None:
    """Raises if Docker or the disk has given out."""
    for path in (folder.path, folder.scratch):
        if shutil.disk_usage(path).free < _LEAST_FREE_BYTES:
            raise ToolError(f"the disk that holds {path} is full. Make room, and try again.")
    if engine and not engine.answers():
        raise ToolError("Docker stopped answering. Start it again, then run: lab clean")


def rule_out_killing(hosts: Iterable[Host]) -> None:
    """Raises if one of these hosts, which no step has stopped, was killed or removed."""
    for host in hosts:
        state = host.details.get("State")
        if not state or (
            state["ExitCode"] == _KILLED and not (state["Running"] or state["OOMKilled"])
        ):
            raise ToolError(f"{host.name} was killed from outside the run, so there is no verdict")
