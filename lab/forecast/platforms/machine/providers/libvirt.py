"""libvirt, through dmacvicar/terraform-provider-libvirt, whose schema changed in version 0.9."""

from collections.abc import Iterator, Mapping, Sequence
from string import ascii_lowercase
from typing import Any, NamedTuple

from lab.forecast.platforms.machine.rules import (
    UUID_PATTERN,
    DataStore,
    Disk,
    Machine,
    Outcome,
    Resources,
    Rules,
    blocks,
    detached,
    erased,
    updated,
)
from lab.terraform.plan import Change

_VOLUME = "libvirt_volume"


class _Drive(NamedTuple):
    # The key of the volume, or the path of the file or device. None if it is not known yet.
    id: str | None
    labels: Sequence[str]


# libvirt/resource_libvirt_domain.go, and internal/provider/domain_resource.go since 0.9: the
# provider only defines and undefines a domain, so no change to a domain deletes a volume.
def _domain(change: Change, resources: Resources) -> Machine:
    before = change.before
    planned = [drive.id for drive in _drives(change.after, resources)]
    disks = []
    for index, drive in enumerate(_drives(before, resources)):
        outcome = updated(change, harmless=change.because)
        if change.destroys:
            is_managed = bool(resources.where(_VOLUME, "id", drive.id))
            in_use = bool(drive.id) and (drive.id in planned if change.creates else is_managed)
            outcome = detached(change, "a volume outlives its domain", stays_in_use=in_use)
        elif change.action == "update" and index == 0 and drive.id not in planned:
            outcome = Outcome(
                "left-behind",
                "the update takes the root disk out of the domain, but its volume remains",
                "To keep the disk in the domain, undo the change to its source.",
            )
        name = (drive.id or f"disk {index}").rpartition("/")[2]
        disks.append(Disk(name, drive.id, outcome, index == 0, drive.labels))
    interfaces = blocks(before, "network_interface")
    return Machine(
        disks,
        addresses=[address for each in interfaces for address in each.get("addresses") or ()],
        names=[before.get("name"), *(each.get("hostname") for each in interfaces)],
        # libvirt gives the domain's UUID to the guest as its DMI product UUID.
        id=before.get("uuid") or before["id"],
        id_pattern=UUID_PATTERN,
        user_data=_user_data(change, resources),
    )


def _drives(values: Mapping[str, Any], resources: Resources) -> Iterator[_Drive]:
    # The guest names its virtio disks in order, whatever names the domain gives them.
    virtio_names = (f"/dev/vd{letter}" for letter in ascii_lowercase)
    for disk in blocks(values, "disk"):
        source = next(filter(None, map(disk.get, ("volume_id", "file", "block_device", "url"))), "")
        if not source.endswith(".iso"):
            label = (
                disk.get("wwn") and f"*{disk['wwn']}" if disk.get("scsi") else next(virtio_names)
            )
            yield _Drive(source or None, [label] if label else [])
    disks = [d for d in blocks(values.get("devices") or {}, "disks") if d.get("device") != "cdrom"]
    targets = sorted(_at(d, "target", "dev") or "" for d in disks if _is_virtio(d))
    names = dict(zip(targets, virtio_names, strict=False))
    for disk in disks:
        device = names.get(_at(disk, "target", "dev")) if _is_virtio(disk) else None
        labels = (disk.get("serial"), disk.get("wwn") and f"*{disk['wwn']}", device)
        yield _Drive(_source(disk, resources), [label for label in labels if label])


def _source(disk: Mapping[str, Any], resources: Resources) -> str | None:
    pool, name = (_at(disk, "source", "volume", key) for key in ("pool", "volume"))
    path = _at(disk, "source", "file", "file") or _at(disk, "source", "block", "dev")
    volumes = [v for v in resources.where(_VOLUME, "name", name) if v.before.get("pool") == pool]
    volumes += [v for v in resources.where(_VOLUME, "path", path) if v.before]
    if volumes:
        return str(volumes[0].before["id"])
    return path or (f"{pool}/{name}" if name else None)


def _is_virtio(disk: Mapping[str, Any]) -> bool:
    return str(_at(disk, "target", "dev")).startswith("vd")


def _at(value: Any, *keys: str) -> Any:
    for key in keys:
        value = (value or {}).get(key)
    return value


def _user_data(domain: Change, resources: Resources) -> str | None:
    disks = resources.where("libvirt_cloudinit_disk", "id", domain.before.get("cloudinit"))
    return disks[0].after.get("user_data") if disks else None


# libvirt/resource_libvirt_volume.go: every change replaces a volume, even a larger size.
def _volume(change: Change, resources: Resources) -> Disk:
    before = change.before
    outcome = erased(change, noun="volume") if change.destroys else updated(change, harmless=())
    pool = before.get("base_volume_pool") or before.get("pool")
    named = resources.where(_VOLUME, "name", before.get("base_volume_name"))
    bases = [
        *(base for base in named if base.before.get("pool") == pool),
        *resources.where(_VOLUME, "id", before.get("base_volume_id")),
        *resources.where(_VOLUME, "path", _at(before, "backing_store", "path")),
    ]
    # A volume that has a base holds only the blocks that differ from it.
    if outcome.fate == "kept" and (base := next((b for b in bases if b.destroys), None)):
        outcome = Outcome(
            "unknown",
            f"the apply destroys its base volume {base.address}, which can make it unreadable",
            "To keep the data, leave the base volume as it is and add a new one beside it.",
        )
    return Disk("volume", before["id"], outcome)


RULES = Rules(
    machines={"libvirt_domain": _domain},
    volumes={_VOLUME: _volume},
    data_stores={"libvirt_pool": DataStore("a storage pool")},
    without_data=(
        "libvirt_cloudinit_disk",
        "libvirt_combustion",
        "libvirt_ignition",
        "libvirt_network",
    ),
)
