"""What a save records about a machine, so that a restore can tell its successor from it."""

from collections.abc import Iterator, Mapping
from typing import Any

from lab.forecast.machines.observations import Description
from lab.results.records import Record


class Expected(Record):
    """The `facts` of a machine's successor."""

    is_replaced: bool = True
    # The old machine's id in the state.
    old_id: str | None = None
    # For each mount whose files the apply erases: what `storage_of` said about it before.
    storage: dict[str, list[str]] = {}  # noqa: RUF012
    # The old machine's numbers for users and groups, which its ACLs contain.
    owners: dict[str, dict[str, int]] = {}  # noqa: RUF012


def hardware_of(found: Description) -> dict[str, Any]:
    """What stays the same even if the machine is rebuilt from an image."""
    return {"hardware_ids": list(found.hardware_ids), "cloud_id": found.cloud_id}


def identity_of(found: Description) -> dict[str, Any]:
    """What stays the same over reboots, but not in a new or rebuilt machine."""
    marks = {"machine_id": found.machine_id_hash, "first_boot": found.first_boot_mark}
    return hardware_of(found) | marks


def storage_of(found: Description, path: str) -> list[str] | None:
    """What changes when the file system at this path is made anew. None if nothing is mounted."""
    if path == "/":
        return [str(value) for value in identity_of(found).values()]
    if not (mount := next((one for one in found.mounts if one.path == path), None)):
        return None
    labels = {label for name in mount.devices for label in _labels(found.devices, name)}
    # The names of devices can change at any boot.
    lasting = sorted(one for one in labels if "/by-uuid/" in one or not one.startswith("/dev/"))
    return lasting if any("/by-uuid/" in label for label in lasting) else [*lasting, found.boot_id]


def _labels(devices: Mapping[str, Any], name: str) -> Iterator[str]:
    if device := devices.get(name):
        yield from device.labels
        for part in device.made_of:
            yield from _labels(devices, part)
