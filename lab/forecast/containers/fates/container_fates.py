"""Decides the fate of each path in a replaced, deleted or restarted container. Pure."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, groupby

from lab.core.filesystem import Entry, Listing, is_within, resolved
from lab.forecast.containers.fates.unknown_causes import UnknownCauses, doubts_for_unlisted_mount
from lab.forecast.containers.reading.affected_resources import AffectedResources
from lab.forecast.containers.reading.new_containers import NewContainer
from lab.forecast.containers.reading.old_containers import OldContainer
from lab.forecast.containers.simulation.apply_simulation import (
    WritesByHostPath,
    last_applied_writes,
)
from lab.forecast.containers.simulation.container_filesystem import (
    ContainerFilesystem,
    SimulatedCreation,
    simulate_creation,
    with_mounts,
)
from lab.forecast.containers.simulation.generated_etc_files import UNEDITED_ETC_FILE
from lab.forecast.containers.simulation.storage import Mount, StorageContents
from lab.forecast.files.judging import (
    ALL_FATES,
    APPLY,
    PID_FILE,
    Doubt,
    PathComparison,
    StageSnapshot,
    Verdict,
    noise_reason,
)
from lab.forecast.files.rehearsal import RehearsalResult
from lab.results.forecast import Fate, PathFate

_CHANGED_SOURCE = (
    "the source of this upload has changed, so the lab cannot tell whether the file was edited; "
    "set source_hash"
)
_NO_OLD_IMAGE = (
    "the old image is gone, so the lab cannot detect an edit that kept a file's size and mtime"
)


@dataclass(frozen=True)
class StandInSnapshot:
    """The files of the stand-ins (a rehearsal's temporary containers) at one moment."""

    # Each stand-in's files outside its mounts, by the resource address of the new container.
    own_disk: Mapping[str, Listing]
    contents: StorageContents
    # The changes that lose no data, by host path or by ADDRESS:PATH. The fields above omit them.
    harmless_changes: Mapping[str, Verdict] = field(default_factory=dict)

    def as_stage(
        self, name: str, filesystem: ContainerFilesystem, address: str | None
    ) -> StageSnapshot:
        listing = self.own_disk.get(address or "")
        own_disk = filesystem.own_disk if listing is None else listing.get
        seen = replace(filesystem, own_disk=own_disk, contents=self.contents)

        def harmless_change(path: str) -> Verdict | None:
            host_path = seen.host_path_of(seen.real_path(path))
            return self.harmless_changes.get(
                f"{address}:{path}" if host_path is None else host_path
            )

        return StageSnapshot(name, seen.follow, harmless_change)


@dataclass(frozen=True)
class ForecastEvidence:
    affected: AffectedResources
    rehearsed: RehearsalResult[StandInSnapshot] = field(default_factory=RehearsalResult)
    plan_wide_doubt: str | None = None
    # Masks the sensitive values in a name or a path that enters a reason.
    hide: Callable[[str], str] = str

    @cached_property
    def unknown_causes(self) -> UnknownCauses:
        return UnknownCauses(self.affected, self.rehearsed, self.plan_wide_doubt, self.hide)

    @cached_property
    def creations(self) -> Mapping[str, SimulatedCreation]:
        """What Docker wrote when it created each existing container, by container id."""
        existing = (*self.affected.destroyed, *self.affected.surviving)
        return {
            old.container.id: simulate_creation(old.layout, StorageContents()) for old in existing
        }

    @cached_property
    def original_entries(self) -> Mapping[str, Sequence[Entry | None]]:
        """For each host path, every entry that an image or Terraform originally put there."""
        writers: list[WritesByHostPath] = [creation.writes for creation in self.creations.values()]
        writers += (copy for one in self.creations.values() for _, copy in one.other_copies)
        writers += last_applied_writes(self.affected.before, self.affected.local_files.last_applied)
        mounts = (m for creation in self.creations.values() for m in creation.mounts)
        writers += [
            {m.storage.host_path: m.storage.tmpfs_root}
            for m in mounts
            if m.storage and m.storage.tmpfs_root
        ]
        found = defaultdict(list)
        for writes in writers:
            for host_path, entry in writes.items():
                found[host_path].append(entry)
        return dict(found)

    @cached_property
    def _external_storages(self) -> set[str]:
        mounts = (mount for creation in self.creations.values() for mount in creation.mounts)
        return {
            m.storage.host_path
            for m in mounts
            if m.storage and m.storage.is_external and not m.storage.is_system
        }

    def is_unmodified(self, host_path: str, now: Entry | None) -> bool:
        if now:
            # Count every folder in a host folder or an unmanaged volume as modified. There, the
            # lab cannot tell a folder that Docker created from one that the user created.
            is_ambiguous = now.kind == "directory" and any(
                is_within(host_path, root) for root in self._external_storages
            )
            return now in self.original_entries.get(host_path, ()) and not is_ambiguous
        was_looked_for = any(
            is_within(host_path, root) and listing.knows(host_path[len(root) :])
            for root, listing in self.affected.before.listings.items()
        )
        return host_path not in self.original_entries or not was_looked_for

    def stages(
        self, filesystem: ContainerFilesystem, address: str | None = None
    ) -> list[StageSnapshot]:
        """What a container sees after the apply, and after each part of the rehearsal."""
        return [
            StageSnapshot(APPLY, filesystem.follow),
            *(seen.as_stage(name, filesystem, address) for name, seen in self.rehearsed.stages),
        ]


def restart_fates(old: OldContainer) -> list[PathFate]:
    why = "the apply starts the stopped container, and Docker then rewrites this file"
    return [
        PathFate.of(path, "differs", why, e)
        for path, e in old.own_disk.items()
        if e != UNEDITED_ETC_FILE
    ]


class ContainerFates:
    """The fates of the paths in one container that the apply replaces or deletes."""

    def __init__(self, evidence: ForecastEvidence, old: OldContainer) -> None:
        self.old = old
        self.new: NewContainer | None = evidence.affected.successor(old)
        self._evidence = evidence
        self._affected = affected = evidence.affected
        self._creation = evidence.creations[old.container.id]
        self.now = with_mounts(old.own_disk.get, old.layout.mounts, affected.before)
        # If no container replaces this one, a file is kept as long as its storage still holds it.
        self.after = (
            affected.simulation.filesystem(self.new.address)
            if self.new
            else ContainerFilesystem(
                lambda path: None, self.now.mounts, affected.simulation.contents
            )
        )
        self._unverified_uploads = {*map(self.now.real_path, old.unverified_uploads)}
        self._doubts = evidence.unknown_causes.for_container(self.new) if self.new else []
        self.stages = evidence.stages(self.after, self.new.address if self.new else None)
        self.comparison = PathComparison(
            self.now.get,
            self._is_unmodified,
            self.stages,
            self._kept_or_lost_reason,
            self._doubts_of,
            self._may_be_noise,
        )

    def fates(self) -> list[PathFate]:
        unlisted_mounts = {row.exact_path: row for row in self._unlisted_mount_rows()}
        paths = (path for path, _ in groupby(sorted(self._paths())) if path not in unlisted_mounts)
        return [*self.comparison.fates(paths), *unlisted_mounts.values()]

    def is_probably_lost(self, path: str) -> bool:
        """Whether the apply erases the file, and is not known to write another at its path."""
        host_path = self.now.host_path_of(path)
        if host_path is not None and not self._affected.simulation.contents.is_erased(host_path):
            # The file's volume or host folder survives, and may hold newer data than the archive.
            return False
        return not (self.after.follow(path) or self._creation.own_disk(path))

    def survives(self, path: str) -> bool:
        """Whether the path is in a volume or a host folder that the new container has there too."""
        host_path = self.now.host_path_of(path)
        return (
            host_path is not None
            and not self._affected.simulation.contents.is_erased(host_path)
            and host_path == self.after.host_path_of(self.after.real_path(path))
        )

    def original(self, path: str) -> Entry | None:
        """What the image or an upload put at the path when the old container was created."""
        host_path = self.now.host_path_of(path)
        return self._creation.own_disk(path) if host_path is None else self._writes.get(host_path)

    @cached_property
    def _writes(self) -> Mapping[str, Entry]:
        return self._creation.writes

    def listed_paths(self, host_path: str) -> Iterator[str]:
        """The paths at which this container sees `host_path`, if the forecast examined the file.

        In a mount that is too large to list, the forecast examines only the paths that it looked up
        individually.
        """
        for path in self.now.container_paths_of(host_path):
            mount = self.now.mount_of(path)
            listings = self._affected.before.listings
            if mount and mount.storage and (listing := listings.get(mount.storage.host_path)):
                relative = path[len(mount.path) :]
                if listing.knows(relative) or relative in listing.entries:
                    yield path

    def covers_whole_storage(self, root: str) -> bool:
        """Whether this container's forecast already covers the volume or host folder at `root`.

        True if the container mounts `root` itself, or if `root` is inside a fully listed mount.
        """
        listings = self._affected.before.listings
        return any(
            mount
            and mount.storage
            and (
                mount.storage.host_path == root
                or (
                    mount.storage.host_path in listings
                    and listings[mount.storage.host_path].is_complete
                )
            )
            for mount in map(self.now.mount_of, self.now.container_paths_of(root))
        )

    def _paths(self) -> Iterator[str]:
        own_paths = chain(self.old.own_disk, self._creation.image, self._creation.own_disk_uploads)
        yield from (path for path in own_paths if not self.now.mount_of(path))
        for mount in self.now.mounts:
            if (
                mount.storage
                and (root := mount.storage.host_path) in self._affected.before.listings
            ):
                original = (
                    p[len(root) :] for p in self._evidence.original_entries if is_within(p, root)
                )
                listed = self._affected.before.listings[root].entries
                paths = (mount.path + relative for relative in chain(listed, original))
                yield from (path for path in paths if self.now.mount_of(path) is mount)

    def _may_be_noise(self, path: str) -> bool:
        """Someone who keeps login records or apt's files in a mount wants to keep them."""
        return not self.now.mount_of(path) or noise_reason(path) == PID_FILE

    def _is_unmodified(self, path: str, now: Entry | None) -> bool:
        if (host_path := self.now.host_path_of(path)) is not None:
            return self._evidence.is_unmodified(host_path, now)
        return now == self._creation.own_disk(path) and not self._is_unverified(path)

    def _is_unverified(self, path: str) -> bool:
        """Whether the apply changes a file that may have been edited without the lab noticing.

        This happens when the old image is gone. The lab then relies on `docker diff`, which misses
        some edits.
        """
        if not (self.old.is_image_inferred and self.new and self.new.image):
            return False
        now = self.now.get(path)
        is_inferred = (
            path not in self._creation.own_disk_uploads and now == self._creation.image.get(path)
        )
        return is_inferred and not self.now.mount_of(path) and now != self.after.follow(path)

    def _doubts_of(self, path: str) -> Iterable[Doubt]:
        unverified = [Doubt(_NO_OLD_IMAGE, ALL_FATES)] if self._is_unverified(path) else []
        if path in self._unverified_uploads:
            unverified.append(Doubt(_CHANGED_SOURCE, frozenset({"lost", "differs"})))
        path_doubts = self._evidence.unknown_causes.for_path(
            self.after, self.new, self.after.real_path(path)
        )
        return chain(unverified, self._doubts, path_doubts)

    def _kept_or_lost_reason(self, path: str) -> str:
        path_after = self.after.real_path(path)
        now, after = self.now.mount_of(path), self.after.mount_of(path_after)
        host_path = self.now.host_path_of(path)
        exists_after = self.after.get(path_after) is not None
        erasures = self._affected.erasures
        erasure = next(
            (erasures[root] for root in erasures if is_within(host_path or "", root)), None
        )
        if not erasure and now and now.storage and host_path == self.after.host_path_of(path_after):
            if exists_after:
                return f"it is in {now.storage.description}, which survives"
            return (
                f"{self._affected.simulation.writers.get(host_path or '', 'the apply')} deletes it"
            )
        if exists_after:
            if after and after.storage and after.storage.exists:
                return f"{after.storage.description} has an identical copy"
            if self.new and self.new.is_restart:
                return "the apply only starts the container again"
            return "the new image or an upload has it"
        if erasure:
            return erasure.reason
        if not (now and now.storage):
            return "it is on the container's own disk"
        if after and after.path != now.path and is_within(after.path, now.path):
            data_remains = f"the data is still in {now.storage.description}"
            return f"the new mount at {self._evidence.hide(after.path)} hides it: {data_remains}"
        return f"not mounted any more: the data is still in {now.storage.description}"

    def _unlisted_mount_rows(self) -> Iterator[PathFate]:
        if self.old.is_image_inferred and not (self.new and self.new.image):
            yield PathFate.of("/", "unknown", _NO_OLD_IMAGE)
        for mount in self.now.mounts:
            if self.now.mount_of(mount.path) is mount and (
                found := self._unlisted_mount_fate(mount)
            ):
                yield PathFate.of(mount.path, *found)
        for path, why in self.old.unreadable_paths.items():
            yield PathFate.of(path, "unknown", why)

    def _unlisted_mount_fate(self, mount: Mount) -> tuple[Fate, str] | None:
        """One fate and reason for a whole mount, if the lab could not list the files in it."""
        if not (storage := mount.storage):
            why = "a tmpfs cannot be read from outside, and is erased with the container"
            return ("unknown", why) if self.old.container.is_running else None
        if storage.unknown_reason:
            return "unknown", storage.unknown_reason
        listing = self._affected.before.listings[storage.host_path]
        if listing.failure:
            return "unknown", f"it could not be read: {listing.failure}"
        if listing.is_complete:
            return None
        fate: Fate = "kept"
        reason = f"{storage.description} survives, and is too large to list"
        if self.after.host_path_of(resolved(self.after.get, mount.path)) != storage.host_path:
            fate = "lost"
            reason = f"not mounted any more: the data is still in {storage.description}"
        doubts = chain(self._doubts_of(mount.path), doubts_for_unlisted_mount(self.new))
        doubt = next((doubt for doubt in doubts if fate in doubt.overrides), None)
        return ("unknown", doubt.reason) if doubt else (fate, reason)
