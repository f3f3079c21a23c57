"""Finds the container or the volume that has taken a saved one's place, and confirms it."""

import json
from datetime import datetime
from typing import Any

from lab.core.errors import InputError, display_path
from lab.drivers.docker.endpoint import selected_endpoint
from lab.drivers.docker.engine import Engine
from lab.drivers.docker.inspection import Inspector
from lab.rescue.manifest import Archive
from lab.restore.context import RestoreContext
from lab.restore.docker.targets import ContainerTarget, VolumeTarget
from lab.restore.docker.volumes import creation_time
from lab.restore.journal import FOLDER
from lab.restore.target import NoSuccessor

_SELECT = "Select that engine with DOCKER_HOST or a Docker context"
_NOT_APPLIED = "so the apply has not replaced it. Run the apply first."


def find_container(context: RestoreContext, archive: Archive, into: str | None) -> ContainerTarget:
    engine, inspector = _engine(context, archive, into), Inspector(context.tools.engine)
    old, successor = archive.old, archive.successor
    is_same_object = bool(successor and successor.is_same_object)
    in_state = None if into or is_same_object else _in_state(context, archive, "docker_container")
    # A state that still has the old container may only be an old copy.
    if in_state and in_state["id"] == (old and old.id) and not inspector.container(in_state["id"]):
        in_state = None
    name = into or (in_state["id"] if in_state else _planned_name(archive))
    if not (found := inspector.container(name)):
        if in_state:
            raise NoSuccessor(
                f"the state has the new container {in_state.get('name')} with the id {name[:12]}, "
                f"and the engine at {engine.address} does not. Select the engine of the apply "
                f"with DOCKER_HOST or a Docker context, or {_choose(archive)}."
            )
        raise NoSuccessor(f"there is no container {name}. Run the apply, or {_choose(archive)}.")
    if not is_same_object:
        if old and found.id == old.id:
            raise NoSuccessor(f"{found.name} is still the container that was saved, {_NOT_APPLIED}")
        if not (into or in_state) and _is_before_save(found.created, archive, engine):
            raise NoSuccessor(
                f"the container {found.name} is older than the save, so it is not the successor. "
                f"Run the apply first, and check the engine, or {_choose(archive)}."
            )
    target = ContainerTarget(context, found)
    target.already_restored = _restored_by_script(context, archive, found.id, created=0)
    return target


def find_volume(context: RestoreContext, archive: Archive, into: str | None) -> VolumeTarget:
    engine, old = _engine(context, archive, into), archive.old
    in_state = None if into else _in_state(context, archive, "docker_volume")
    planned = archive.successor and archive.successor.name
    name = into or planned or (in_state["name"] if in_state else _planned_name(archive))
    if not (found := engine.inspect("volume", name)):
        raise NoSuccessor(f"there is no volume {name}. Run the apply, or {_choose(archive)}.")
    users = filter(None, map(Inspector(engine).container, Inspector(engine).containers_using(name)))
    created = datetime.fromisoformat(found["CreatedAt"]).timestamp()
    # Docker gives whole seconds. It removes no volume while a container has it mounted.
    is_old = (
        _is_before_save(created + 1, archive, engine)
        or any(_is_before_save(user.created, archive, engine) for user in users)
        or bool(old and (old.id, old.created) == (name, found["CreatedAt"]))
    )
    if is_old and name == archive.saved_from and not (into and not old):
        raise NoSuccessor(f"{name} is still the volume that was saved, {_NOT_APPLIED}")
    if is_old and not into and not (in_state and in_state["name"] == name):
        raise NoSuccessor(
            f"the volume {name} is older than the save, so it may not be the successor. "
            f"Run the apply first, and check the engine, or {_choose(archive)}."
        )
    target = VolumeTarget(context, name, found["Mountpoint"])
    since = creation_time(engine, found)
    target.already_restored = _restored_by_script(
        context, archive, name, since and since - engine.clock_lead
    )
    return target


def _engine(context: RestoreContext, archive: Archive, into: str | None) -> Engine:
    """Another engine may have containers of the same names."""
    saved_from, selected = context.rescue.manifest.engine, selected_endpoint()
    if not into and saved_from != (selected.address if selected.may_be_remote else None):
        origin = f"the engine at {saved_from}" if saved_from else "a local engine"
        raise NoSuccessor(
            f"it was saved from {origin}, and Docker is set to {selected.address}. "
            f"{_SELECT}, or {_choose(archive)}."
        )
    return context.tools.engine


def _in_state(context: RestoreContext, archive: Archive, type_: str) -> Any:
    """The attributes that the state has for the successor."""
    if not (archive.successor and (state := context.state_of(archive))):
        return None
    wanted = (archive.successor.address, type_)
    return next((i.attributes for i in state.instances if (i.address, i.type) == wanted), None)


def _planned_name(archive: Archive) -> str:
    if archive.target:
        return archive.target
    if archive.successor:
        raise NoSuccessor(
            "the plan did not have the successor's name, and no state that the lab can read has "
            f"it. Run the apply, and pass --live or --state FILE, or {_choose(archive)}."
        )
    raise NoSuccessor(
        f"the plan has no {archive.kind} that takes its place, so {_choose(archive)}."
    )


def _choose(archive: Archive) -> str:
    return f"name the new {archive.kind} with --into {archive.file}=NAME"


def _is_before_save(created: float, archive: Archive, engine: Engine) -> bool:
    return bool(archive.saved_at and created - engine.clock_lead < archive.saved_at.timestamp())


def _restored_by_script(
    context: RestoreContext, archive: Archive, target: str, created: float | None
) -> list[str]:
    """restore.py keeps a record of its own, which names a container's id or a volume's name."""
    file = context.rescue.folder / FOLDER / f"{archive.file}.progress.json"
    if created is None or not file.exists() or file.stat().st_mtime < created:
        return []
    try:
        record = json.loads(file.read_bytes())
        return [*{*record["finished"]} - {*record["begun"]}] if record["target"] == target else []
    except (ValueError, KeyError, TypeError):
        raise InputError(
            f"{display_path(file)} is damaged. Remove it to put back again what restore.py has "
            "restored, which also replaces what was written since."
        ) from None
