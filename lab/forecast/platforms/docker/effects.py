"""What a whole apply does to volumes and folders, before any container's command runs. Pure."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from lab.core.filesystem import UNKNOWABLE_FILE, Entry, ancestors, is_within
from lab.forecast.platforms.docker.disks import ContainerDisk, Creation, Layout, create
from lab.forecast.platforms.docker.local_files import LocalFile, LocalFiles
from lab.forecast.platforms.docker.storage import Contents

Writes = Mapping[str, Entry | None]


@dataclass(frozen=True)
class Applied:
    contents: Contents
    # By the address of each new container.
    creations: Mapping[str, Creation]
    # The address of the resource that writes or deletes each location.
    writers: Mapping[str, str]

    def disk(self, address: str) -> ContainerDisk:
        creation = self.creations[address]
        return ContainerDisk(creation.own, creation.mounts, self.contents)


def apply(
    before: Contents, erased: Iterable[str], local: LocalFiles, layouts: Mapping[str, Layout]
) -> Applied:
    """Terraform's order is not in the plan, so what depends on the order is unknowable."""
    emptied = replace(before, erased=tuple(erased))
    by_local_files = _local_writes(emptied, local)
    local_writes = _agreed(by_local_files.values())
    folders = _missing_folders(emptied, local.written)
    prepared = replace(emptied, writes={**folders, **local_writes})
    creations = {address: create(layout, prepared) for address, layout in layouts.items()}

    made = list(creations.values())
    writes = {
        **folders,
        **_agreed(creation.scaffolding for creation in made),
        **_agreed(_sure_copies(creation, made) for creation in made),
        **_agreed([local_writes, *(creation.uploads for creation in made)]),
    }
    # A volume in memory is unmounted between a container's creation and its start.
    for storage in (mount.storage for layout in layouts.values() for mount in layout.mounts):
        if storage and storage.root_in_memory and not storage.exists:
            writes = {p: e for p, e in writes.items() if not is_within(p, storage.location)}
            writes[storage.location] = storage.root_in_memory
    writers = {
        location: address
        for address, written in (
            *((a, copy) for a, creation in creations.items() for copy in creation.copies.values()),
            *by_local_files.items(),
            *((a, creation.uploads) for a, creation in creations.items()),
        )
        for location in written
    }
    return Applied(replace(emptied, writes=writes), creations, writers)


def as_made(before: Contents, files: Sequence[LocalFile]) -> list[Writes]:
    """What each local_file wrote when it was last applied."""
    return [{file.location: file.entry(before.find(file.location))} for file in files]


def _local_writes(contents: Contents, local: LocalFiles) -> dict[str, Writes]:
    writes: dict[str, dict[str, Entry | None]] = {}
    for file in local.deleted:
        writes.setdefault(file.change.address, {})[file.location] = None
    for file in local.written:
        own, now = writes.setdefault(file.change.address, {}), contents.find(file.location)
        entry = file.entry(now)
        if file.location not in own and now and now.kind == "file":
            # Writing over a file keeps its mode, its owner and its hard links.
            entry = now._replace(content=entry.content, size=entry.size)
            own |= dict.fromkeys(contents.names_of(file.location), entry)
        # With create_before_destroy, the old resource's deletion takes the new file.
        elif file.location not in own or file.change.order != "create-first":
            own[file.location] = entry
    return dict(writes)


def _missing_folders(contents: Contents, files: Sequence[LocalFile]) -> dict[str, Entry]:
    return {
        folder: file.folder_entry
        for file in files
        for folder in ancestors(file.location)
        if any(is_within(folder, root) for root in contents.listings) and not contents.find(folder)
    }


def _sure_copies(creation: Creation, everyone: Sequence[Creation]) -> Writes:
    """A volume is filled from the image only if no other container has written to it first."""
    sure: dict[str, Entry] = {}
    for root, copy in creation.copies.items():
        rivals = [
            other.copies.get(root, {})
            for other in everyone
            if other is not creation and any(p.startswith(f"{root}/") for p in other.writes)
        ]
        for location, entry in copy.items():
            is_sure = all(rival.get(location) == entry for rival in rivals)
            sure[location] = entry if is_sure else UNKNOWABLE_FILE
    return sure


def _agreed(writers: Iterable[Writes]) -> dict[str, Entry | None]:
    agreed: dict[str, Entry | None] = {}
    for writes in writers:
        for location, entry in writes.items():
            agreed[location] = entry if agreed.get(location, entry) == entry else UNKNOWABLE_FILE
    return agreed
