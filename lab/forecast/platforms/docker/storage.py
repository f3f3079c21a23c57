"""Volumes and folders, and what they hold before and after the apply. Pure.

Every file in a mount has a location: its path on the engine's machine. So two mounts that lead to
the same data, such as a bind mount and a volume that is bound to the same folder, agree.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from lab.core.filesystem import Entry, Listing, is_within

# Reading these can block, and what they hold is the kernel's or a running service's.
_SYSTEM_FOLDERS = ("/proc", "/sys", "/dev")
_SOCKET_FOLDERS = ("/run", "/var/run")


@dataclass(frozen=True)
class Storage:
    """What a mount leads to."""

    # With no slash at the end. What the apply has yet to create has a name in place of a path.
    host_path: str
    # Such as "the volume data".
    description: str
    # The volume to read it through. None for a folder.
    volume: str | None = None
    subpath: str = ""
    # False if the apply creates it, so that there is nothing to read.
    exists: bool = True
    # True for a folder, or a volume that the configuration only names. Either may be older than
    # the containers that mount it.
    is_external: bool = False
    # For a volume that lives in memory: its root, as each fresh mount has it.
    tmpfs_root: Entry | None = None
    # Why the lab cannot say what it holds, if so.
    unknown_reason: str | None = None

    @property
    def is_system(self) -> bool:
        """Whether this is the machine's root, one of the kernel's folders, or its sockets."""
        return (
            self.host_path in ("", *_SOCKET_FOLDERS)
            or self.host_path.endswith(".sock")
            or any(is_within(self.host_path, folder) for folder in _SYSTEM_FOLDERS)
        ) and not self.host_path.startswith("/dev/shm/")


@dataclass(frozen=True)
class Mount:
    path: str
    # None for a tmpfs.
    storage: Storage | None
    read_only: bool = False
    copies_image: bool = False


@dataclass(frozen=True)
class StorageListing:
    """By path from the storage's root: "" is the root itself, and "/a" a file in it."""

    entries: Listing = field(default_factory=Listing)
    # None if everything was listed. Otherwise, the paths that were looked up one by one.
    looked_up: frozenset[str] | None = None
    failure: str | None = None

    @property
    def is_complete(self) -> bool:
        return self.looked_up is None and not self.failure

    def knows(self, relative: str) -> bool:
        return self.is_complete or relative in (self.looked_up or ())


@dataclass(frozen=True)
class StorageContents:
    """What all volumes and folders hold at one moment: their listings, and the changes since."""

    listings: Mapping[str, StorageListing] = field(default_factory=dict)
    erased: Collection[str] = ()
    # By location. None stands for a deletion.
    writes: Mapping[str, Entry | None] = field(default_factory=dict)

    def get(self, root: str, relative: str = "") -> Entry | None:
        if (host_path := root + relative) in self.writes:
            return self.writes[host_path]
        if self.is_erased(host_path) or root not in self.listings:
            return None
        return self.listings[root].entries.get(relative)

    def find(self, host_path: str) -> Entry | None:
        """The entry at a location, from whichever listing has it."""
        roots = [root for root in self.listings if is_within(host_path, root)] or [host_path]
        return next(filter(None, (self.get(root, host_path[len(root) :]) for root in roots)), None)

    def hard_links_of(self, host_path: str) -> set[str]:
        """A location, and those of the hard links to its file."""
        found = {host_path}
        for root, listing in self.listings.items():
            if is_within(host_path, root):
                links, path = listing.entries.hard_links, host_path[len(root) :]
                first = links.get(path, path)
                found |= {root + name for name in (first, *links) if links.get(name, name) == first}
        return found

    def is_erased(self, host_path: str) -> bool:
        return any(is_within(host_path, root) for root in self.erased)

    def is_empty(self, root: str) -> bool:
        if any(entry and path.startswith(f"{root}/") for path, entry in self.writes.items()):
            return False
        if self.is_erased(root) or root not in self.listings:
            return True
        listing = self.listings[root]
        return listing.is_complete and not any(
            self.get(root, path) for path in listing.entries if path
        )
