"""The fate of every path, from a survey and a rehearsal. Pure."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, groupby

from lab.core.filesystem import Entry, Listing, is_within, resolved
from lab.forecast.judging import ALL_FATES, APPLY, Doubt, PathComparison, StageSnapshot
from lab.forecast.platforms.docker import effects
from lab.forecast.platforms.docker.disks import ContainerDisk, Creation, create, mounted
from lab.forecast.platforms.docker.doubts import Doubts, of_unlisted_mount
from lab.forecast.platforms.docker.effects import Writes
from lab.forecast.platforms.docker.generated_files import GENERATED
from lab.forecast.platforms.docker.new_containers import NewContainer
from lab.forecast.platforms.docker.old_containers import OldContainer
from lab.forecast.platforms.docker.storage import Contents, Mount
from lab.forecast.platforms.docker.survey import Survey
from lab.forecast.rehearsal import RehearsalResult
from lab.results.forecast import Fate, PathFate

_NO_OLD_IMAGE = "the old image is gone, and without it an edit that kept size and time is invisible"


@dataclass(frozen=True)
class Observation:
    """The stand-ins' files at one moment of a rehearsal."""

    # By the address of each new container.
    own: Mapping[str, Listing]
    contents: Contents


@dataclass(frozen=True)
class Evidence:
    survey: Survey
    rehearsed: RehearsalResult[Observation] = field(default_factory=RehearsalResult)
    general_doubt: str | None = None

    @cached_property
    def doubts(self) -> Doubts:
        return Doubts(self.survey, self.rehearsed, self.general_doubt)

    @cached_property
    def creations(self) -> Mapping[str, Creation]:
        """What creating each existing container did, by its id."""
        everyone = (*self.survey.ending, *self.survey.staying)
        return {old.container.id: create(old.layout, Contents()) for old in everyone}

    @cached_property
    def made(self) -> Mapping[str, Sequence[Entry | None]]:
        """Each state in which an image or Terraform has left a location."""
        writers: list[Writes] = [creation.writes for creation in self.creations.values()]
        writers += effects.as_made(self.survey.before, self.survey.local_files.made)
        mounts = (m for creation in self.creations.values() for m in creation.mounts)
        writers += [
            {m.storage.location: m.storage.root_in_memory}
            for m in mounts
            if m.storage and m.storage.root_in_memory
        ]
        found = defaultdict(list)
        for writes in writers:
            for location, entry in writes.items():
                found[location].append(entry)
        return dict(found)

    @cached_property
    def _external(self) -> set[str]:
        mounts = (mount for creation in self.creations.values() for mount in creation.mounts)
        return {
            m.storage.location
            for m in mounts
            if m.storage and m.storage.is_external and not m.storage.is_system
        }

    def is_as_made(self, location: str, now: Entry | None) -> bool:
        if now:
            # In external storage, nothing tells a folder that Docker made from one of the user's.
            is_ambiguous = now.kind == "directory" and any(
                is_within(location, root) for root in self._external
            )
            return now in self.made.get(location, ()) and not is_ambiguous
        was_looked_for = any(
            is_within(location, root) and listing.knows(location[len(root) :])
            for root, listing in self.survey.before.listings.items()
        )
        return location not in self.made or not was_looked_for

    def stages(self, disk: ContainerDisk, address: str | None = None) -> list[StageSnapshot]:
        """What a container sees after the apply, and after each part of the rehearsal."""
        found = [StageSnapshot(APPLY, disk.follow)]
        for name, seen in self.rehearsed.stages:
            own = seen.own[address].get if address and address in seen.own else disk.own
            found.append(StageSnapshot(name, replace(disk, own=own, contents=seen.contents).follow))
        return found


def restart_fates(old: OldContainer) -> list[PathFate]:
    why = "the apply starts the container again, and Docker then writes this file anew"
    return [PathFate.of(path, "differs", why, e) for path, e in old.own.items() if e != GENERATED]


class ContainerVerdict:
    """One container that the apply replaces or deletes."""

    def __init__(self, evidence: Evidence, old: OldContainer) -> None:
        self.old = old
        self.new: NewContainer | None = evidence.survey.successor(old)
        self._evidence = evidence
        self._survey = survey = evidence.survey
        self._made = evidence.creations[old.container.id]
        self.now = mounted(old.own.get, old.layout.mounts, survey.before)
        # With no new container, what counts is whether the data is still in the mounts.
        self.after = (
            survey.applied.disk(self.new.address)
            if self.new
            else ContainerDisk(lambda path: None, self.now.mounts, survey.applied.contents)
        )
        self._doubts = evidence.doubts.of_container(self.new) if self.new else []
        self.stages = evidence.stages(self.after, self.new.address if self.new else None)
        self.comparison = PathComparison(
            self.now.get, self._is_as_made, self.stages, self._whereabouts, self._doubts_of
        )

    def fates(self) -> list[PathFate]:
        whole_mounts = {row.exact_path: row for row in self._rows_for_whole_mounts()}
        paths = (path for path, _ in groupby(sorted(self._paths())) if path not in whole_mounts)
        return [*self.comparison.fates(paths), *whole_mounts.values()]

    def is_probably_lost(self, path: str) -> bool:
        """Whether the file goes, and nothing that the lab knows of puts another at its path."""
        location = self.now.location_of(path)
        if location is not None and not self._survey.applied.contents.is_erased(location):
            # The mount may be there still, with newer data than the rescue's.
            return False
        return not (self.after.follow(path) or self._made.own(path))

    def listed_paths(self, location: str) -> Iterator[str]:
        """The paths under which this verdict answers for a location. A large mount has few."""
        for path in self.now.paths_of(location):
            mount = self.now.mount_of(path)
            listings = self._survey.before.listings
            if mount and mount.storage and (listing := listings.get(mount.storage.location)):
                relative = path[len(mount.path) :]
                if listing.knows(relative) or relative in listing.entries:
                    yield path

    def answers_for_all_of(self, root: str) -> bool:
        """Whether a storage is one of the container's mounts, or lies in one that was listed."""
        listings = self._survey.before.listings
        return any(
            mount
            and mount.storage
            and (
                mount.storage.location == root
                or (
                    mount.storage.location in listings and listings[mount.storage.location].is_whole
                )
            )
            for mount in map(self.now.mount_of, self.now.paths_of(root))
        )

    def _paths(self) -> Iterator[str]:
        own = chain(self.old.own, self._made.image, self._made.own_uploads)
        yield from (path for path in own if not self.now.mount_of(path))
        for mount in self.now.mounts:
            if mount.storage and (root := mount.storage.location) in self._survey.before.listings:
                made = (p[len(root) :] for p in self._evidence.made if is_within(p, root))
                listed = self._survey.before.listings[root].entries
                paths = (mount.path + relative for relative in chain(listed, made))
                yield from (path for path in paths if self.now.mount_of(path) is mount)

    def _is_as_made(self, path: str, now: Entry | None) -> bool:
        if (location := self.now.location_of(path)) is not None:
            return self._evidence.is_as_made(location, now)
        return now == self._made.own(path) and not self._is_unverified(path)

    def _is_unverified(self, path: str) -> bool:
        """Whether only `docker diff` vouches for a file that the new container will not share."""
        if not (self.old.is_image_inferred and self.new and self.new.image):
            return False
        now = self.now.get(path)
        is_inferred = path not in self._made.own_uploads and now == self._made.image.get(path)
        return is_inferred and not self.now.mount_of(path) and now != self.after.follow(path)

    def _doubts_of(self, path: str) -> Iterable[Doubt]:
        unverified = [Doubt(_NO_OLD_IMAGE, ALL_FATES)] if self._is_unverified(path) else []
        of_path = self._evidence.doubts.of_path(self.after, self.new, self.after.real_path(path))
        return chain(unverified, self._doubts, of_path)

    def _whereabouts(self, path: str) -> str:
        later = self.after.real_path(path)
        now, after = self.now.mount_of(path), self.after.mount_of(later)
        location, is_interactive = self.now.location_of(path), self.after.get(later) is not None
        erasures = self._survey.erasures
        erasure = next(
            (erasures[root] for root in erasures if is_within(location or "", root)), None
        )
        if not erasure and now and now.storage and location == self.after.location_of(later):
            if is_interactive:
                return f"it is in {now.storage.description}, which survives"
            return f"{self._survey.applied.writers.get(location or '', 'the apply')} deletes it"
        if is_interactive:
            if after and after.storage and after.storage.exists:
                return f"{after.storage.description} has the same"
            return "the new image or an upload has it"
        if erasure:
            return erasure.reason
        if not (now and now.storage):
            return "it is on the container's own disk"
        if after and after.path != now.path and is_within(after.path, now.path):
            still = f"the data is still in {now.storage.description}"
            return f"the new mount at {after.path} hides it: {still}"
        return f"not mounted any more: the data is still in {now.storage.description}"

    def _rows_for_whole_mounts(self) -> Iterator[PathFate]:
        if self.old.is_image_inferred and not (self.new and self.new.image):
            yield PathFate.of("/", "unknown", _NO_OLD_IMAGE)
        for mount in self.now.mounts:
            if self.now.mount_of(mount.path) is mount and (found := self._whole_mount(mount)):
                yield PathFate.of(mount.path, *found)
        for path, why in self.old.blind_spots.items():
            yield PathFate.of(path, "unknown", why)

    def _whole_mount(self, mount: Mount) -> tuple[Fate, str] | None:
        """The fate of a mount whose paths were not listed."""
        if not (storage := mount.storage):
            why = "a tmpfs cannot be read from outside, and goes with the container"
            return ("unknown", why) if self.old.container.is_running else None
        if storage.doubt:
            return "unknown", storage.doubt
        listing = self._survey.before.listings[storage.location]
        if listing.failure:
            return "unknown", f"it could not be read: {listing.failure}"
        if listing.is_whole:
            return None
        fate: Fate = "kept"
        reason = f"{storage.description} survives, and is too large to list"
        if self.after.location_of(resolved(self.after.get, mount.path)) != storage.location:
            fate, reason = (
                "lost",
                f"not mounted any more: the data is still in {storage.description}",
            )
        doubts = chain(self._doubts_of(mount.path), of_unlisted_mount(self.new))
        doubt = next((doubt for doubt in doubts if fate in doubt.overrides), None)
        return ("unknown", doubt.reason) if doubt else (fate, reason)
