"""The storage behind each mount, now and after the apply, and which of it the apply erases."""

import os
import posixpath
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from lab.core.filesystem import Entry
from lab.drivers.docker.inspection import Container, Inspector, MountPoint, Volume
from lab.forecast.platforms.docker.attributes import not_understood
from lab.forecast.platforms.docker.specs import ContainerSpec, DeclaredMount
from lab.forecast.platforms.docker.storage import Mount, Storage
from lab.terraform.plan import Change, Plan

_GENERATED_NAME = re.compile(r"[0-9a-f]{64}")
_ROOT_FLAGS = ("mode", "uid", "gid")


@dataclass(frozen=True)
class Erasure:
    # Why a file there is lost.
    reason: str
    # False if it depends on the order of the apply.
    is_sure: bool = True


def folder_storage(path: str) -> Storage:
    # Unlike pathlib's, this does not raise on a folder that the user may not enter.
    kind = "file" if os.path.isfile(path) else "folder"  # noqa: PTH113
    description = f"the {kind} {posixpath.normpath(path)}"
    return Storage(os.path.realpath(path).rstrip("/"), description, is_external=True)


def volume_storage(volume: Volume) -> Storage:
    """A volume with no mountpoint is one that the apply has yet to create."""
    options, description = volume.options, f"the volume {volume.name}"
    flags = dict(flag.partition("=")[::2] for flag in options.get("o", "").split(","))
    location, exists = volume.mountpoint or f"new:{volume.name}", bool(volume.mountpoint)
    plain = Storage(location, description, volume.name, exists=exists)
    if volume.driver != "local":
        return replace(plain, doubt=f"the lab does not know the driver of {description}")
    if options.keys() <= {"size"}:
        return plain
    if options.keys() <= {"type", "device", "o"}:
        if flags.keys() & {"bind", "rbind"} and options.get("device", "").startswith("/"):
            return folder_storage(options["device"])
        if options.get("type") == "tmpfs" and all(flags.get(n, "0").isdigit() for n in _ROOT_FLAGS):
            mode, uid, gid = flags.get("mode", "1777"), flags.get("uid", 0), flags.get("gid", 0)
            return replace(
                plain, root_in_memory=Entry("directory", int(mode, 8), int(uid), int(gid))
            )
    # The options themselves may hold a password.
    return replace(plain, doubt=f"the lab does not know the driver options of {description}")


class Volumes:
    def __init__(
        self, inspector: Inspector, plan: Plan, ending: Sequence[tuple[Change, Container]]
    ) -> None:
        self._inspector = inspector
        self._inspect = cache(inspector.volume)
        self._plan = plan
        self._ending = {container.id: change for change, container in ending}
        self._changes = [c for c in (*plan.changes, *plan.left_out) if c.type == "docker_volume"]
        self._destroyed = {str(c.before.get("name")) for c in self._changes if c.destroys}
        # By location.
        self.erasures: Mapping[str, Erasure] = self._find_erasures(ending)

    def named(self, name: str) -> Storage | None:
        volume = self._inspect(name)
        return volume_storage(volume) if volume else None

    def mount_now(self, point: MountPoint) -> Mount:
        storage = None
        if point.type == "bind":
            storage = folder_storage(point.source)
        elif point.type == "volume":
            missing = _unknown(point.source, f"the volume {point.source} is not on the engine")
            storage = _below(self.named(point.source) or missing, point.subpath)
            if not (self._is_managed(point.source) or _GENERATED_NAME.fullmatch(point.source)):
                storage = replace(storage, is_external=True)
        elif point.type != "tmpfs":
            storage = _unknown(point.source, f"the lab does not know mounts of type {point.type}")
        return Mount(point.target, storage, point.read_only, point.copies_image)

    def mount_after(self, declared: DeclaredMount, address: str) -> Mount:
        storage, source, own_name = None, declared.source, f"{address}:{declared.target}"
        if source is None:
            why = (
                f"what the new container mounts at {declared.target} is not known before the apply"
            )
            storage = _unknown(own_name, why)
        elif isinstance(source, Change):
            storage = self._planned(source)
        elif declared.type == "bind":
            storage = folder_storage(source)
        elif declared.type == "volume":
            storage = self._volume_after(source, declared) if source else anonymous(own_name)
        elif declared.type != "tmpfs":
            storage = _unknown(own_name, f"the lab does not know mounts of type {declared.type}")
        storage = storage and _below(storage, declared.subpath)
        return Mount(declared.target, storage, declared.read_only, declared.copies_image)

    def _is_managed(self, name: str) -> bool:
        return any(change.before.get("name") == name for change in self._changes)

    def _volume_after(self, name: str, declared: DeclaredMount) -> Storage:
        # Creating a volume that exists already changes nothing about it.
        if name not in self._destroyed and (existing := self.named(name)):
            return replace(existing, exists=existing.location not in self.erasures)
        for change in self._changes:
            if change.creates and change.after.get("name") == name:
                return self._planned(change)
        return self._created(Volume(name, declared.driver or "local", declared.driver_options))

    def _planned(self, change: Change) -> Storage:
        values, name = change.after, change.after.get("name") or change.address
        if name not in self._destroyed and (
            existing := self.named(name) if "name" in values else None
        ):
            return existing
        pending = [name for name in ("driver", "driver_opts") if change.is_pending(name)]
        if unclear := [*not_understood(change), *pending]:
            return _unknown(name, f"the lab cannot follow {', '.join(unclear)} of {change.address}")
        options = values.get("driver_opts") or {}
        return self._created(Volume(name, values.get("driver") or "local", options))

    def _created(self, volume: Volume) -> Storage:
        storage = volume_storage(volume)
        old = self.named(volume.name) if volume.name in self._destroyed else None
        # A volume of the same name gets the same folder, which a bind mount may lead to.
        is_in_same_place = old and old.location in self.erasures and not storage.exists
        return replace(storage, location=old.location) if old and is_in_same_place else storage

    def _find_erasures(self, ending: Sequence[tuple[Change, Container]]) -> dict[str, Erasure]:
        found = {}
        for change, container in ending:
            for point in container.mounts:
                storage = self.named(point.source) if point.type == "volume" else None
                if storage and (erasure := self._erasure(storage, point, change, container)):
                    found[storage.location] = erasure
        for name in self._destroyed:
            if (storage := self.named(name)) and storage.volume:
                reason = f"it is in {storage.description}, which the apply destroys"
                found[storage.location] = Erasure(reason)
        return found

    def _erasure(
        self, storage: Storage, point: MountPoint, change: Change, container: Container
    ) -> Erasure | None:
        is_anonymous = (
            not point.is_declared
            and _GENERATED_NAME.fullmatch(point.source)
            and not self._is_managed(point.source)
        )
        if not (is_anonymous or storage.root_in_memory):
            return None
        users = self._inspector.users_of(point.source)
        staying = [is_running for user, is_running in users.items() if user not in self._ending]
        if storage.root_in_memory and not any(staying):
            reason = (
                f"it is in {storage.description}, a tmpfs that empties when its container stops"
            )
            return Erasure(reason, is_sure=not self._may_be_held(point.source, users))
        if is_anonymous and not staying:
            deletes = change.before.get("remove_volumes") or container.removes_itself
            ending = "deletes" if deletes else "orphans"
            return Erasure(f"it is in an anonymous volume, which the apply {ending}")
        return None

    def _may_be_held(self, name: str, users: Mapping[str, bool]) -> bool:
        """Whether a new container may start on a volume before the last old one has stopped."""
        old = [self._ending[user] for user, is_running in users.items() if is_running]
        new = [
            change
            for change in self._plan.changes
            if change.type == "docker_container"
            and change.creates
            and any(mount.source == name for mount in ContainerSpec(self._plan, change).mounts)
        ]
        return any(a is not b or a.order == "create-first" for a in old for b in new)


def anonymous(name: str) -> Storage:
    return Storage(f"new:{name}", "a new anonymous volume", exists=False)


def _unknown(name: str, why: str) -> Storage:
    return Storage(f"unknown:{name}", "a mount that the lab cannot read", exists=False, doubt=why)


def _below(storage: Storage, subpath: str) -> Storage:
    if not (inner := posixpath.normpath(f"/{subpath.strip('/')}").rstrip("/")):
        return storage
    description = f"{inner[1:]} in {storage.description}"
    return replace(
        storage, location=storage.location + inner, subpath=inner, description=description
    )
