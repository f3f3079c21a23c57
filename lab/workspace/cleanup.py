"""Removing what a run made, by its label, since its state may be stale or unreadable."""

import shutil
import time
from contextlib import closing, nullcontext, suppress

from lab.core.errors import ToolError
from lab.drivers import process, ssh, terraform
from lab.drivers.docker.engine import Engine, ObjectKind
from lab.drivers.docker.images import Images
from lab.terraform.state import State
from lab.workspace.folder import RunFolder

# Docker finishes a request even when the Terraform that sent it is dead.
_LATE_ARRIVAL_SECONDS = 2.5
_SWEEP_INTERVAL_SECONDS = 0.5
_PATIENCE_SECONDS = 15


def end_processes(folder: RunFolder) -> None:
    process.kill_marked(folder.id)
    ssh.close_shared_connections(folder.scratch / "ssh")


def tear_down(folder: RunFolder, engine: Engine | None, *, mid_apply: bool) -> None:
    """Leave nothing but the logs and the record."""
    process.kill_marked(folder.id)
    try:
        if engine:
            _sweep(folder, engine, _LATE_ARRIVAL_SECONDS if mid_apply else 0)
    finally:
        # Most have ended with their hosts by now.
        ssh.close_shared_connections(folder.scratch / "ssh")
        for secrets in (folder.copy, folder.private, folder.scratch):
            shutil.rmtree(secrets, ignore_errors=True)
    # On a full disk even this may fail, which only means that `lab clean` looks again.
    with suppress(OSError):
        folder.mark(root=None, docker=folder.uses_docker and not engine)


def _sweep(folder: RunFolder, engine: Engine, watch_seconds: float) -> None:
    began = time.monotonic()
    while True:
        elapsed = time.monotonic() - began
        try:
            _remove_hand_made(folder, engine, "container")
            engine.remove_run(folder.id)
            _remove_hand_made(folder, engine, "network")
            _remove_hand_made(folder, engine, "volume")
            Images(engine).remove_built(folder.id, folder.started)
        except ToolError:
            # A container that is still being started or removed holds on to its network.
            if elapsed > _PATIENCE_SECONDS or not engine.answers():
                raise
        else:
            if elapsed >= watch_seconds:
                return
        time.sleep(_SWEEP_INTERVAL_SECONDS)


def _remove_hand_made(folder: RunFolder, engine: Engine, kind: ObjectKind) -> None:
    """What a person applied in the workspace has no label. What is older than the run is theirs."""
    if folder.root and folder.shell_settings.exists():
        state = State()
        with suppress(ToolError):
            state = terraform.read_state(folder.root)
        for instance in state.instances:
            if instance.type == f"docker_{kind}" and f"data.docker_{kind}." not in instance.address:
                engine.remove_if_newer(kind, instance.attributes["id"], folder.started)


def abandon(folder: RunFolder) -> None:
    """Tear down a run whose own process is gone, and whose lock the caller holds."""
    with closing(Engine()) if folder.uses_docker else nullcontext() as engine:
        # A run that ended in order has written its record.
        tear_down(folder, engine, mid_apply=not folder.record.exists())


def remove_run(folder: RunFolder) -> bool:
    """Remove a run that has ended, logs and all. Returns False for one that is alive."""
    if not folder.claim():
        return False
    try:
        abandon(folder)
        folder.remove()
    finally:
        folder.release()
    return True
