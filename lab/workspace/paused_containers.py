"""Pauses a user's container, with a note in the run's folder from which a clean-up undoes that."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from lab.workspace.folder import RunFolder

if TYPE_CHECKING:
    from lab.drivers.docker.engine import Engine

# The note is an empty file, which even a full disk has room for. Its name ends in the id.
PREFIX = "paused-"


@contextmanager
def pausing(folder: RunFolder, engine: "Engine", container_id: str) -> Iterator[None]:
    """A container that is paused already is left so."""
    from lab.drivers.docker import programs

    if programs.is_paused(engine, container_id):
        yield
        return
    (note := folder.path / f"{PREFIX}{container_id}").touch()
    try:
        programs.pause(engine, container_id)
        yield
    finally:
        programs.unpause(engine, container_id)
        note.unlink()


def unpause_all(folder: RunFolder, engine: "Engine") -> None:
    from lab.drivers.docker import programs

    for note in folder.path.glob(f"{PREFIX}*"):
        programs.unpause(engine, note.name.removeprefix(PREFIX))
        note.unlink()
