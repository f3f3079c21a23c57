"""Tells a volume from an earlier or a later one of the same name."""

from datetime import datetime
from pathlib import Path
from typing import Any

from lab.drivers.docker.engine import Engine

# Before this release, a volume's CreatedAt moves with each change to the volume's root.
_STEADY_CREATION_TIME = 23


def creation_time(engine: Engine, volume: dict[str, Any]) -> float | None:
    """None if the engine shows nothing that stays the same for the volume's whole life."""
    if int(engine.identity.version.partition(".")[0]) >= _STEADY_CREATION_TIME:
        return datetime.fromisoformat(volume["CreatedAt"]).timestamp()
    try:
        return None if engine.may_be_remote else Path(volume["Mountpoint"]).parent.stat().st_mtime
    except OSError:
        return None


def lasting_name(engine: Engine, name: str) -> str | None:
    """A name that no other volume has had or will have, if the engine allows one."""
    volume = engine.inspect("volume", name)
    created = volume and creation_time(engine, volume)
    return f"{name} {created}" if created else None
