"""Reads chosen paths of a container, which may be stopped, in few requests."""

import base64
import hashlib
import posixpath
import tarfile
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from lab.core.errors import ToolError
from lab.core.filesystem import ancestors, is_within
from lab.drivers.docker import archives, extended_attributes
from lab.drivers.docker.engine import Engine
from lab.rescue.index import Decision, SavedPath
from lab.restore.target import Found, Meter

_MOST_REQUESTS = 30
_Member = tuple[tarfile.TarInfo, Iterable[bytes]]


@dataclass(frozen=True)
class Reader:
    engine: Engine
    container: str
    # Where in the container the paths start. Empty for its root.
    prefix: str
    # Where a path is on this machine, if the lab can read it there.
    local_path: Callable[[str], str | None]

    def describe(
        self, paths: Collection[str], trees: Collection[str], meter: Meter
    ) -> Iterator[Found]:
        first_names: dict[str, Found] = {}
        for member, chunks in self.members(paths, trees, meter):
            digest = hashlib.sha256()
            for chunk in chunks:
                digest.update(chunk)
            found = self._found(member, digest.hexdigest())
            if member.islnk():
                first = first_names[member.linkname]
                found = replace(found, size=first.size, sha256=first.sha256)
            first_names[member.name] = found
            yield found

    def members(
        self, paths: Collection[str], trees: Collection[str], meter: Meter
    ) -> Iterator[_Member]:
        """A hard link comes as such only after its first name."""
        wanted = {*paths, *trees}
        folders = {path.rpartition("/")[0] for path in wanted}
        parents = {"/", *folders, *(above for folder in folders for above in ancestors(folder))}
        tops, seen = _tops(wanted), set[str]()
        links: dict[str, str] = {}

        def is_in_tree(path: str) -> bool:
            return any(is_within(path, tree) for tree in trees)

        while tops:
            top = tops.pop()
            is_alone = top not in parents and not is_in_tree(top)
            for member, stream in self._under(top, meter):
                path = member.name
                if member.issym() and path in parents:
                    # Docker follows a link on the way to the path that it is asked for.
                    behind = {p for p in wanted if p != path and is_within(p, path)}
                    if path in (more := _tops(behind, path)):
                        raise ToolError(f"Docker cannot read a name that is not UTF-8 in {path}.")
                    tops += more
                if path not in seen and (path in paths or is_in_tree(path)):
                    if member.islnk() and member.linkname not in seen:
                        links[path] = member.linkname
                        continue
                    seen.add(path)
                    yield member, stream.chunks(member.size) if member.isreg() else ()
                if is_alone:
                    break
        for path in links.keys() - seen:
            for member, stream in self._under(archives.askable_path(links[path]), meter):
                if member.name == links[path]:
                    member.name = path
                    yield member, stream.chunks(member.size)
                    break

    def _under(self, top: str, meter: Meter) -> Iterator[archives.Member]:
        try:
            asked = (self.prefix + top).rstrip("/") or "/"
            with archives.members(self.engine, self.container, asked, meter) as members:
                for member, stream in members:
                    member.name = member.name.removeprefix(self.prefix) or "/"
                    if member.islnk():
                        member.linkname = member.linkname.removeprefix(self.prefix)
                    yield member, stream
        except archives.PathNotFound:
            return
        except archives.ArchiveError as error:
            if not str(error).endswith("not a directory"):
                raise

    def _found(self, member: tarfile.TarInfo, sha256: str) -> Found:
        row = SavedPath.of(member.name, member, sha256, Decision("put-back", ""))
        local = self.local_path(row.path)
        with suppress(OSError):
            values = extended_attributes.values_on_this_machine(local) if local else {}
            row.attributes |= {name: base64.b64encode(v).decode() for name, v in values.items()}
        return Found(
            **{name: getattr(row, name) for name in _SAME_FIELDS}, has_all_attributes=bool(local)
        )


_SAME_FIELDS = (
    *("path", "type", "mode", "uid", "gid", "mtime"),
    *("size", "sha256", "target", "attributes"),
)


def _tops(paths: set[str], limit: str = "/") -> list[str]:
    """Few folders below `limit` that hold all the paths. A request costs as much as many files."""
    tops = _outermost(set(map(archives.askable_path, paths)))
    while len(tops) > _MOST_REQUESTS:
        parents = Counter(posixpath.dirname(top) for top in tops)
        del parents[limit]
        if not parents:
            break
        shared = {parent for parent, count in parents.items() if count > 2}
        deepest = max(parent.count("/") for parent in parents)
        tops = _outermost(tops | (shared or {p for p in parents if p.count("/") == deepest}))
    return sorted(tops, reverse=True)


def _outermost(paths: set[str]) -> set[str]:
    if "/" in paths:
        return {"/"}
    inner = {path for path in paths if path.rpartition("/")[0] in paths}
    return {path for path in paths - inner if paths.isdisjoint(ancestors(path))}
