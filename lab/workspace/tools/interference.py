"""Detects failures caused from outside the run, so that they are not reported as findings."""

import shutil
from collections.abc import Iterable
from typing import TYPE_CHECKING

from lab.core.errors import ToolError
from lab.hosts.host import Host
from lab.workspace.folder import RunFolder

if TYPE_CHECKING:
    from lab.drivers.docker.engine import Engine

_MIN_FREE_BYTES = 16 << 20
# A container with this exit code was killed from outside, because no process inside a container
# can send SIGKILL to its PID 1.
_SIGKILL_EXIT_CODE = 128 + 9


def check_disk_and_docker(folder: RunFolder, engine: "Engine | None") -> None:
    """Raise ToolError if the disk is full or Docker has stopped answering."""
    for path in (folder.path, folder.scratch):
        if shutil.disk_usage(path).free < _MIN_FREE_BYTES:
            raise ToolError(
                f"the disk that contains {path} is full. Free some space and try again."
            )
    if engine and not engine.is_reachable():
        raise ToolError("Docker stopped answering. Start it again, then run: lab clean")


def rule_out_killed_hosts(hosts: Iterable[Host]) -> None:
    """Raise ToolError if a host was killed or removed. Pass only hosts that no step has stopped."""
    for host in hosts:
        state = host.details.get("State")
        if not state or (
            state["ExitCode"] == _SIGKILL_EXIT_CODE and not (state["Running"] or state["OOMKilled"])
        ):
            raise ToolError(f"{host.name} was killed from outside the run, so there is no verdict")
