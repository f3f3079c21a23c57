"""Removes what a run created.

Docker objects are found by the run's label, because the state may be stale or unreadable.
The Docker SDK is imported late, so that a run without Docker does not wait for it.
"""

import shutil
import tarfile
import time
from collections.abc import Sequence
from contextlib import closing, nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from lab.core.errors import ToolError
from lab.drivers import process, ssh, terraform
from lab.drivers.docker.objects import ObjectKind
from lab.terraform.state import State
from lab.workspace import paused_containers
from lab.workspace.folder import RunFolder
from lab.workspace.removal import remove_tree

if TYPE_CHECKING:
    from lab.drivers.docker.engine import Engine

# How long to keep looking for new Docker objects after an interrupted apply. Docker completes a
# request even if the Terraform process that sent it has died.
_LATE_OBJECT_SECONDS = 2.5
_RETRY_INTERVAL_SECONDS = 0.5
_RETRY_TIMEOUT_SECONDS = 15


def end_processes(folder: RunFolder) -> None:
    process.kill_run_processes(folder.id)
    ssh.close_shared_connections(folder.scratch / "ssh")


def tear_down(folder: RunFolder, engine: "Engine | None", *, mid_apply: bool) -> None:
    """Remove the run's processes, Docker objects and files, except its logs and its record."""
    process.kill_run_processes(folder.id)
    paths = (folder.copy, folder.private, folder.scratch)
    try:
        if engine:
            paused_containers.unpause_all(folder, engine)
            _remove_docker_objects(folder, engine, _LATE_OBJECT_SECONDS if mid_apply else 0)
    finally:
        # Close the SSH connections that did not end when their hosts were removed.
        ssh.close_shared_connections(folder.scratch / "ssh")
        # Delete as many of the files as possible even if Docker has failed: they can hold secrets.
        for path in paths:
            shutil.rmtree(path, ignore_errors=True)
    for path in paths:
        remove_tree(path, partial(_unlock_through_docker, folder))
    # On a full disk this write may fail. `lab clean` then just repeats the cleanup.
    with suppress(OSError):
        folder.write_marker(root=None, docker=folder.uses_docker and not engine)


def _remove_docker_objects(folder: RunFolder, engine: "Engine", watch_seconds: float) -> None:
    from lab.drivers.docker.images import Images

    started_at = time.monotonic()
    while True:
        elapsed = time.monotonic() - started_at
        try:
            _remove_applied_by_hand(folder, engine, "container")
            engine.remove_run(folder.id)
            _remove_applied_by_hand(folder, engine, "network")
            _remove_applied_by_hand(folder, engine, "volume")
            Images(engine).remove_built(folder.id, folder.started)
        except ToolError:
            # A network cannot be removed while one of its containers is still starting or stopping.
            if elapsed > _RETRY_TIMEOUT_SECONDS or not engine.is_reachable():
                raise
        else:
            if elapsed >= watch_seconds:
                return
        time.sleep(_RETRY_INTERVAL_SECONDS)


def _unlock_through_docker(run: RunFolder, top: Path, folders: Sequence[Path]) -> None:
    """Make folders that belong to another user writable, so that the lab can delete them.

    `top` is mounted in a container that never starts. Docker then unpacks a tar archive there,
    which contains the same folders with mode 777.
    """
    from lab.drivers.docker.engine import Engine
    from lab.drivers.docker.inspection import MountPoint
    from lab.drivers.docker.temporary_objects import TemporaryObjects, build_tar
    from lab.toolchain import node_image

    members = [tarfile.TarInfo(str(folder.relative_to(top))) for folder in folders]
    for member in members:
        # Mode 777 is safe here, because only this user can enter the run's folder.
        member.type, member.mode = tarfile.DIRTYPE, 0o777
    with closing(Engine()) as engine:
        try:
            objects = TemporaryObjects(engine, run.id, existing_images=[node_image.image_name()])
            mount = MountPoint("bind", str(top), "/files")
            container = objects.create_container(objects.helper_image, mounts=[mount])
            objects.unpack(container, "/files", build_tar((member, b"") for member in members))
        finally:
            _remove_docker_objects(run, engine, watch_seconds=0)


def _remove_applied_by_hand(folder: RunFolder, engine: "Engine", kind: ObjectKind) -> None:
    """Remove the Docker objects that a person created with `terraform apply` in the run's shell.

    These objects may lack the run's label, so they are found through the state. Objects that are
    older than the run belong to the user, and are kept.
    """
    if folder.root and folder.shell_settings.exists():
        state = State()
        with suppress(ToolError):
            state = terraform.read_state(folder.root)
        for instance in state.instances:
            if instance.type == f"docker_{kind}" and f"data.docker_{kind}." not in instance.address:
                engine.remove_if_newer(kind, instance.attributes["id"], folder.started)


def tear_down_abandoned(folder: RunFolder) -> None:
    """Tear down a run whose process has exited. The caller must hold the run's lock."""
    with closing(_engine_of(folder)) if folder.uses_docker else nullcontext() as engine:
        # A run without a record was killed, possibly during an apply.
        tear_down(folder, engine, mid_apply=not folder.record.exists())


def tear_down_killed_forecasts(home: Path) -> list[str]:
    """Returns a warning for each that cannot be torn down."""
    warnings = []
    for folder in RunFolder.all_in(home):
        is_forecast = folder.id.startswith("forecast-") and not folder.record.exists()
        if is_forecast and not folder.root and folder.uses_docker and folder.try_lock():
            try:
                tear_down_abandoned(folder)
                if not any(folder.path.glob("*.log")):
                    folder.remove()
            except ToolError as error:
                warnings.append(f"An earlier forecast was not cleaned up: {error}")
            finally:
                folder.release()
    return warnings


def _engine_of(folder: RunFolder) -> "Engine":
    from lab.drivers.docker.endpoint import selected_endpoint
    from lab.drivers.docker.engine import Engine

    if not folder.remote_engine.exists():
        return Engine()
    if (address := folder.remote_engine.read_text("utf-8")) != selected_endpoint().address:
        raise ToolError(
            f"{folder.id} may have left temporary containers on the engine at {address}. "
            "Select that engine with DOCKER_HOST or a Docker context, then run: lab clean"
        )
    return Engine(allow_remote=True)


def remove_run(folder: RunFolder) -> bool:
    """Remove a run that has ended, including its logs. Return False if it is still running."""
    if not folder.try_lock():
        return False
    try:
        tear_down_abandoned(folder)
        folder.remove()
    finally:
        folder.release()
    return True
