"""The fates of a volume's files, and of files that another resource overwrites. Pure."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import get_args

from lab.core.filesystem import PLAIN_FOLDER, Entry, is_within
from lab.forecast.judging import PathComparison
from lab.forecast.platforms.docker.disks import ContainerDisk
from lab.forecast.platforms.docker.new_containers import NewContainer
from lab.forecast.platforms.docker.storage import Mount, Storage, StorageListing
from lab.forecast.platforms.docker.verdicts import ContainerVerdict, Evidence
from lab.results.forecast import AT_RISK, Fate, PathFate

_FATES: Sequence[Fate] = get_args(Fate)


@dataclass(frozen=True)
class Viewer:
    """A container, and the mounts that it has or will have, with what they hold now."""

    name: str
    now: ContainerDisk


@dataclass(frozen=True)
class Overwriting:
    # The resource that writes.
    address: str
    viewer: Viewer
    fates: Sequence[PathFate]


@dataclass(frozen=True)
class SharedVerdicts:
    evidence: Evidence
    containers: Sequence[ContainerVerdict]

    def volume_disk(self, storage: Storage) -> ContainerDisk:
        """A volume by itself. Its paths start at its root."""
        return ContainerDisk(lambda path: None, [Mount("", storage)], self.evidence.survey.before)

    def of_volume(self, storage: Storage) -> list[PathFate]:
        """A volume that the apply replaces or deletes."""
        listing = self.evidence.survey.before.listings.get(storage.location)
        if not listing or listing.failure:
            why = storage.doubt or f"it could not be read: {listing and listing.failure}"
            return [PathFate.of("/", "unknown", why)]
        is_erased = storage.location in self.evidence.survey.erasures
        reason = "the apply destroys the volume"
        if not is_erased:
            reason = f"the volume only leads to {storage.description}, which stays"
        comparison = replace(self._comparison(self.volume_disk(storage), reason), has_noise=False)
        fates = [] if listing.is_whole else [PathFate.of("/", "kept", reason)]
        for path in sorted(filter(None, listing.entries)):
            seen = list(self._fates_in_containers(storage.location + path)) if is_erased else []
            worst = min(filter(None, seen), key=lambda f: _FATES.index(f.fate), default=None)
            # A replaced container's verdict knows what its image and its playbook bring back.
            if not seen or (worst and worst.fate in ("lost", "unknown")):
                fates += filter(None, [comparison.fate(path)])
            elif worst:
                fates.append(PathFate.of(path, worst.fate, worst.reason, listing.entries.get(path)))
        return fates

    def is_in_replaced_container(self, location: str) -> bool:
        return any(one.new and any(one.listed_paths(location)) for one in self.containers)

    def mounted_at(self, storage: Storage) -> str | None:
        viewers = [Viewer(one.old.container.name, one.now) for one in self.containers]
        for viewer in (*viewers, *self._staying()):
            for mount in viewer.now.mounts:
                if mount.storage and mount.storage.location == storage.location:
                    return f"{viewer.name}:{mount.path}"
        return None

    def overwritings(self) -> Iterator[Overwriting]:
        """What the apply does to files that no replaced or deleted container has."""
        survey, new = self.evidence.survey, self._new()
        # A monitoring agent sees the whole machine, under paths that nobody would recognise.
        viewers = sorted([*self._staying(), *new.values()], key=_mounts_system_folder)
        rows: dict[tuple[str, int], dict[str, PathFate]] = defaultdict(dict)
        for location, address in sorted(self._writers().items()):
            if survey.applied.contents.is_erased(location) or self._is_listed(location):
                continue
            own = [new[address]] if address in new else []
            for viewer in (*own, *viewers):
                if path := next(viewer.now.paths_of(location), None):
                    fate = self._overwritten(viewer, path, address)
                    if fate and fate.fate in AT_RISK:
                        rows[address, id(viewer)][path] = _with_storage(
                            fate, viewer.now.mount_of(path)
                        )
                    break
        for one in survey.new:
            for fate in self._blind_writes(one, viewer := new[one.address]):
                rows[one.address, id(viewer)][fate.exact_path] = fate
        by_id = {id(viewer): viewer for viewer in viewers}
        for (address, viewer_id), fates in rows.items():
            yield Overwriting(address, by_id[viewer_id], list(fates.values()))

    def _overwritten(self, viewer: Viewer, path: str, writer: str) -> PathFate | None:
        if why := self._why_unread(viewer.now.mount_of(path)):
            reason = f"{writer} writes here, and the lab cannot see what it replaces: {why}"
            return PathFate.of(path, "unknown", reason)
        return self._comparison(viewer.now, f"{writer} deletes it").fate(path)

    def _blind_writes(self, one: NewContainer, viewer: Viewer) -> Iterator[PathFate]:
        """Where a new container may write to data that is there now, unseen by the lab."""
        survey = self.evidence.survey
        for mount, why in self.evidence.doubts.of_unrehearsed_mounts(one):
            storage = mount.storage
            if not storage or not storage.exists or storage.is_system:
                continue
            if any(listed.answers_for_all_of(storage.location) for listed in self.containers):
                continue
            listing = survey.before.listings.get(storage.location)
            if not (listing and listing.is_whole):
                yield _with_storage(PathFate.of(mount.path, "unknown", why), mount)
                continue
            has_files = not survey.before.is_empty(storage.location) or not _is_folder(listing)
            paths = sorted(mount.path + path for path in listing.entries) if has_files else []
            for fate in self._comparison(viewer.now, why).fates(paths):
                if fate.fate in AT_RISK:
                    yield _with_storage(fate, mount)

    def _why_unread(self, mount: Mount | None) -> str | None:
        if not (mount and mount.storage and mount.storage.exists):
            return None
        listing = self.evidence.survey.before.listings.get(mount.storage.location)
        return listing.failure if listing else mount.storage.doubt

    def _writers(self) -> dict[str, str]:
        survey = self.evidence.survey
        writers = dict(survey.applied.writers)
        for _, seen in self.evidence.rehearsed.stages:
            for location in seen.contents.writes.keys() - writers.keys():
                for address, creation in survey.applied.creations.items():
                    if any(
                        not mount.read_only
                        and mount.storage
                        and is_within(location, mount.storage.location)
                        for mount in creation.mounts
                    ):
                        writers[location] = address
        return writers

    def _is_listed(self, location: str) -> bool:
        return any(any(one.listed_paths(location)) for one in self.containers)

    def _fates_in_containers(self, location: str) -> Iterator[PathFate | None]:
        for one in self.containers:
            yield from map(one.comparison.fate, one.listed_paths(location))

    def _staying(self) -> list[Viewer]:
        evidence = self.evidence
        return [
            self._viewer(old.container.name, evidence.creations[old.container.id].mounts)
            for old in evidence.survey.staying
        ]

    def _new(self) -> dict[str, Viewer]:
        creations = self.evidence.survey.applied.creations
        return {
            new.address: self._viewer(new.spec.name or new.address, creations[new.address].mounts)
            for new in self.evidence.survey.new
        }

    def _viewer(self, name: str, mounts: Sequence[Mount]) -> Viewer:
        return Viewer(name, ContainerDisk(lambda path: None, mounts, self.evidence.survey.before))

    def _comparison(self, now: ContainerDisk, reason: str) -> PathComparison:
        evidence = self.evidence

        def is_as_made(path: str, entry: Entry | None) -> bool:
            return evidence.is_as_made(now.location_of(path) or "", entry)

        return PathComparison(
            now.get,
            is_as_made,
            evidence.stages(replace(now, contents=evidence.survey.applied.contents)),
            lambda path: reason,
            lambda path: evidence.doubts.of_location(now.location_of(path)),
        )


def _with_storage(fate: PathFate, mount: Mount | None) -> PathFate:
    """The path alone may be one that a replaced container has too, in another mount."""
    where = f" (in {mount.storage.description})" if mount and mount.storage else ""
    return replace(fate, reason=fate.reason + where)


def _mounts_system_folder(viewer: Viewer) -> bool:
    return any(mount.storage and mount.storage.is_system for mount in viewer.now.mounts)


def _is_folder(listing: StorageListing) -> bool:
    return (listing.entries.get("") or PLAIN_FOLDER).kind == "directory"
