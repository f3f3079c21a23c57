"""Reading as much of each volume and folder as the apply makes necessary, and no more."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from lab.core.filesystem import is_within
from lab.drivers.parallel import on_each
from lab.forecast.platform import ForecastRequest
from lab.forecast.platforms.docker import effects
from lab.forecast.platforms.docker.disks import create
from lab.forecast.platforms.docker.effects import Applied
from lab.forecast.platforms.docker.local_files import LocalFiles
from lab.forecast.platforms.docker.new_containers import NewContainer
from lab.forecast.platforms.docker.old_containers import OldContainer
from lab.forecast.platforms.docker.reader import CAN_BE_COPIED, NO_LIMIT, SMALL, Limit, Reader
from lab.forecast.platforms.docker.storage import Contents, Mount, Storage, StorageListing


@dataclass(frozen=True)
class StorageReader:
    reader: Reader
    request: ForecastRequest
    erased: Collection[str]
    ending: Sequence[OldContainer]
    new: Sequence[NewContainer]

    def read(
        self, storages: Iterable[Storage], local_files: LocalFiles
    ) -> tuple[Contents, Applied]:
        """What they hold now, and what the apply makes of that."""
        readable = {s.location: s for s in storages if s.exists and not s.doubt}
        listed = on_each(readable.values(), lambda s: self.reader.storage(s, self._limit(s)))
        listings = dict(zip(readable, listed, strict=True))
        layouts = {one.address: one.layout for one in self.new}
        # Where a write lands depends on the links on its way, which a large mount reveals late.
        while True:
            before = Contents(listings)
            applied = effects.apply(before, self.erased, local_files, layouts)
            if not (more := self._looked_up(readable, before, applied)):
                return before, applied
            listings = listings | more

    def _limit(self, storage: Storage) -> Limit:
        if any(is_within(storage.location, root) for root in self.erased):
            return NO_LIMIT
        is_dropped = any(
            _writable_at(old.layout.mounts, storage) - _writable_at(new.layout.mounts, storage)
            for old, new in self._replacements()
        )
        if self.request.will_save and is_dropped:
            return NO_LIMIT
        is_written = any(_writable_at(one.layout.mounts, storage) for one in self.new)
        return CAN_BE_COPIED if self.request.rehearsal and is_written else SMALL

    def _looked_up(
        self, storages: Mapping[str, Storage], before: Contents, applied: Applied
    ) -> dict[str, StorageListing]:
        """The listings of large storages, with what the apply writes or hides there added."""
        large = {root: one for root, one in before.listings.items() if one.looked_up is not None}
        newly_hidden = {
            location
            for old, new in (self._replacements() if large else ())
            for location in {*applied.creations[new.address].hidden}
            - {*create(old.layout, Contents()).hidden}
        }
        found = {}
        for root, listing in large.items():
            paths = _not_yet_known(applied.contents.writes, root, listing)
            trees = _not_yet_known(newly_hidden, root, listing)
            if paths or trees:
                found[root] = self.reader.look_up(storages[root], listing, paths, trees)
        return found

    def _replacements(self) -> list[tuple[OldContainer, NewContainer]]:
        return [(o, n) for o in self.ending for n in self.new if n.predecessor is o.container]


def _not_yet_known(locations: Iterable[str], root: str, listing: StorageListing) -> list[str]:
    inside = (location[len(root) :] for location in locations if is_within(location, root))
    return [path for path in inside if not listing.knows(path)]


def _writable_at(mounts: Iterable[Mount], storage: Storage) -> set[str]:
    return {
        mount.path
        for mount in mounts
        if mount.storage and mount.storage.location == storage.location and not mount.read_only
    }
