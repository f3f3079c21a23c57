"""One container that an apply replaces or deletes: its disk as it was made, is, and will be."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lab.drivers.docker.images import Images
from lab.forecast import snapshots
from lab.forecast.blueprint import Blueprint, Mount, mounts_of, new_image
from lab.forecast.site import Site
from lab.forecast.snapshots import Snapshot
from lab.model.disk import Disk, is_within, remove_tree
from lab.model.fates import Disks, PathFate, judge
from lab.model.plan import Change, Plan


@dataclass
class Doomed:
    change: Change
    details: Mapping[str, Any]
    now: Snapshot
    made: Disk
    applied: Disk
    # None if the container is deleted.
    successor: Blueprint | None
    # The new image's id. None if it is not on this engine, or is not known yet.
    image: str | None
    # The mounts whose content is still there afterwards, at the same path.
    surviving: list[Mount]
    lost_volumes: set[str]
    played: Snapshot | None = None
    rehearsal_failure: str | None = None

    @property
    def name(self) -> str:
        return str(self.details["Name"]).lstrip("/")

    def fates(self) -> list[PathFate]:
        played = self.played.disk if self.played else None
        disks = Disks(self.made, self.now.disk, self.applied, played)
        found = list(judge(disks, self._whereabouts, self._doubt))
        for mount in self.now.mounts:
            if why := self.now.unread.get(mount.path):
                found.append(PathFate.of(mount.path, "unknown", why))
            elif mount.path not in self.now.disk:
                found.append(
                    PathFate.of(mount.path, "kept", f"{_named(mount)} is read-only, and survives")
                )
        return found

    def _doubt(self, path: str) -> str | None:
        if self.rehearsal_failure:
            return self.rehearsal_failure
        if self.successor and self.successor.has_gaps:
            return "an upload or a mount goes to a path that is not known yet"
        if self.successor and not self.image and self.now.mount_of(path) not in self.surviving:
            return "it is lost unless the new image has it, and that image is not here yet"
        return None

    def _whereabouts(self, path: str) -> str:
        mount = self.now.mount_of(path)
        if mount in self.surviving and mount:
            return f"it is in {_named(mount)}, which survives"
        if path in self.applied:
            return "the new image or an upload has it"
        if not mount:
            return "it is on the container's own disk"
        if mount.source in self.lost_volumes:
            return f"it is in {_named(mount)}, which the apply destroys"
        if _is_anonymous(mount, self.change):
            ending = "deletes" if self.change.before.get("remove_volumes") else "orphans"
            return f"it is in an anonymous volume, which the apply {ending}"
        return f"it stays in {_named(mount)}, but the new container does not have that here"


def examine(
    site: Site, change: Change, details: Mapping[str, Any], plan: Plan, root: Path
) -> Doomed:
    lost_volumes = {
        str(c.before["name"])
        for c in plan.changes
        if c.type == "docker_volume" and c.action in ("replace", "delete")
    }
    successor = (
        Blueprint.of(change.after, change.unknown, root) if change.action == "replace" else None
    )

    def survives(mount: Mount) -> bool:
        if mount.kind == "tmpfs" or mount.source in lost_volumes or _is_anonymous(mount, change):
            return False
        return not successor or any(map(mount.is_same_as, successor.mounts))

    mounts = mounts_of(details)
    untouchable = [
        m
        for m in mounts
        if survives(m) and m.read_only and (not successor or m in successor.mounts)
    ]
    now = snapshots.of_container(site, details, mounts, skipped=untouchable)
    surviving = [
        real for real, written in zip(now.mounts, mounts, strict=True) if survives(written)
    ]

    made = snapshots.of_image(site, details["Image"])
    name = new_image(change, plan) if successor else None
    image = Images(site.engine).identify(name) if name else None
    applied = (
        dict(made)
        if image == details["Image"]
        else snapshots.of_image(site, image)
        if image
        else {}
    )
    predecessor = Blueprint.of(change.before, {}, root)
    predecessor.prepare(made, now.mounts)
    # Only a volume is filled from the image.
    for mount in now.mounts:
        if mount.kind != "volume" or mount.path not in now.disk:
            remove_tree(made, mount.path)
    predecessor.upload_into(made)
    if successor:
        successor.prepare(applied, successor.mounts)
        for mount in successor.mounts:
            # What an existing volume or folder holds is unknown, so count on none of it.
            if mount.kind != "volume" or (
                mount.source
                and mount.source not in lost_volumes
                and site.engine.inspect("volume", mount.source)
            ):
                remove_tree(applied, mount.path)
    _carry_over(now, surviving, applied, made if image == details["Image"] else {})
    if successor:
        successor.upload_into(applied)
    return Doomed(change, details, now, made, applied, successor, image, surviving, lost_volumes)


def _carry_over(now: Snapshot, surviving: list[Mount], applied: Disk, image: Disk) -> None:
    for mount in surviving:
        remove_tree(applied, mount.path)
        held = {
            p: e
            for p, e in now.disk.items()
            if is_within(p, mount.path) and now.mount_of(p) == mount
        }
        # Docker fills a volume that is empty from the image again.
        if mount.kind == "volume" and len(held) == 1:
            held = {p: e for p, e in image.items() if is_within(p, mount.path)} or held
        applied.update(held)


def _is_anonymous(mount: Mount, change: Change) -> bool:
    """Named by nobody: neither by this resource nor, through from_container, by another."""
    declared = [*(change.before.get("volumes") or []), *(change.before.get("mounts") or [])]
    names = {entry.get("volume_name") or entry.get("source") for entry in declared}
    return mount.kind == "volume" and mount.source not in names and len(mount.source or "") == 64


def _named(mount: Mount) -> str:
    return f"the volume {mount.source}" if mount.kind == "volume" else f"the folder {mount.source}"
