"""Why the future of a path cannot be known, although the lab has read its present. Pure."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from lab.core.filesystem import is_within
from lab.forecast.judging import ALL_FATES, SAFE_FATES, Doubt
from lab.forecast.platforms.docker import startup
from lab.forecast.platforms.docker.disks import ContainerDisk
from lab.forecast.platforms.docker.new_containers import NewContainer
from lab.forecast.platforms.docker.storage import Mount
from lab.forecast.platforms.docker.survey import Survey
from lab.forecast.rehearsal import RehearsalResult

_NO_IMAGE = "the new image is not here yet"


@dataclass(frozen=True)
class Doubts:
    survey: Survey
    rehearsed: RehearsalResult[object]
    # What the rest of the plan casts on everything that survives.
    general: str | None = None

    def of_container(self, new: NewContainer) -> list[Doubt]:
        """Those that hold for all its paths."""
        found = list(new.doubts)
        if failure := self.rehearsed.failures.get(new.address):
            found.append(Doubt(failure, ALL_FATES))
        elif why := self.rehearsed.incomplete.get(new.address):
            found.append(Doubt(why))
        if names := new.spec.unknown_settings:
            why = f"the rehearsal had to guess {', '.join(names)}, which only the apply knows"
            found.append(Doubt(why, frozenset({"restored"})))
        return found

    def of_path(self, disk: ContainerDisk, new: NewContainer | None, path: str) -> Iterator[Doubt]:
        """`disk` is what the container sees after the apply."""
        mount = disk.mount_of(path)
        if mount and mount.storage and mount.storage.doubt:
            yield Doubt(mount.storage.doubt, ALL_FATES)
        if new and not new.image:
            yield from self._without_image(disk, mount, path)
        yield from self.of_location(disk.location_of(path))

    def of_location(self, location: str | None) -> Iterator[Doubt]:
        for root, doubt in self._by_location:
            if location is not None and is_within(location, root):
                yield doubt
        if self.general:
            yield Doubt(self.general)

    def of_unrehearsed_mounts(self, new: NewContainer) -> Iterator[tuple[Mount, str]]:
        """The mounts that a new container may write to in ways that the lab has not seen."""
        name, rehearsed = new.spec.name or new.address, self.rehearsed
        trouble = rehearsed.failures.get(new.address) or rehearsed.incomplete.get(new.address)
        if {"command", "entrypoint"} & {*new.spec.unknown_settings}:
            trouble = trouble or "its command is not known before the apply"
        # Without its peers, a stand-in may wait for them and never get as far as writing.
        is_rehearsed = new.address in rehearsed.addresses and (
            rehearsed.had_network or not new.spec.has_peers
        )
        old = new.predecessor.program if new.predecessor else None
        for mount in self.survey.applied.creations[new.address].mounts:
            if not mount.storage or mount.read_only or not new.spec.starts:
                continue
            if trouble:
                yield mount, f"{name} can write here, and {trouble}"
            elif not is_rehearsed and (
                new.is_job or startup.may_write_to(new.program, new.layout.uploads, old, mount.path)
            ):
                options = "--rehearse --network" if new.spec.has_peers else "--rehearse"
                yield mount, f"the command of {name} may write here; {options} shows what it does"

    def _without_image(
        self, disk: ContainerDisk, mount: Mount | None, path: str
    ) -> Iterator[Doubt]:
        if not mount or (mount.copies_image and self._starts_empty(mount)):
            yield Doubt(f"it is lost unless the new image has it, and {_NO_IMAGE}", ALL_FATES)
            return
        # A VOLUME can cover a folder in a mount, but not a file at the mount's top.
        entry, relative = disk.get(path), path[len(mount.path) :]
        if relative.count("/") > 1 or (relative and entry and entry.kind == "directory"):
            yield Doubt(f"a VOLUME of the new image could hide it, and {_NO_IMAGE}")

    def _starts_empty(self, mount: Mount) -> bool:
        storage, before = mount.storage, self.survey.before
        return bool(storage and (not storage.exists or before.is_empty(storage.location)))

    @cached_property
    def _by_location(self) -> Sequence[tuple[str, Doubt]]:
        erasures: Mapping[str, Doubt] = {
            root: Doubt(f"{erasure.reason}, unless another starts first", ALL_FATES)
            for root, erasure in self.survey.erasures.items()
            if not erasure.is_sure
        }
        writers = [
            (mount.storage.location, Doubt(why, SAFE_FATES))
            for new in self.survey.new
            for mount, why in self.of_unrehearsed_mounts(new)
            if mount.storage
        ]
        return [*erasures.items(), *writers]


def of_unlisted_mount(new: NewContainer | None) -> list[Doubt]:
    if new and not new.image:
        return [Doubt(f"a VOLUME of the new image could hide a part of it, and {_NO_IMAGE}")]
    return []
