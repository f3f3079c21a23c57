"""Reads a machine's files as the members of an archive, in constant memory."""

import base64
import tarfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from lab.core.errors import ToolError
from lab.drivers.ansible.machine_agent import MachineAgent
from lab.forecast.examination import ArchiveMember
from lab.forecast.machines.guest import read
from lab.rescue.index import ATTRIBUTE_PREFIX

BYTES_PER_CALL = 32 << 20
# Whoever reads a database often wants only a file's header, so the first answer is small.
_FIRST_BYTES, _PATHS_PER_CALL = 1 << 16, 2000
_ZEROS = bytes(read.CHUNK_BYTES)
_TYPES = {
    "file": tarfile.REGTYPE,
    "directory": tarfile.DIRTYPE,
    "link": tarfile.SYMTYPE,
    "fifo": tarfile.FIFOTYPE,
    "character-device": tarfile.CHRTYPE,
    "block-device": tarfile.BLKTYPE,
}
_END = object()

_Item = Mapping[str, Any]


class Download:
    """Yields the paths that exist. The caller may skip a member's content, or stop at any point."""

    def __init__(
        self,
        agent: MachineAgent,
        paths: Sequence[str],
        meter: Callable[[int], None],
        on_read: Callable[[str, float], None] = lambda path, ctime: None,
    ) -> None:
        self._agent, self._paths, self._meter, self._on_read = agent, paths, meter, on_read
        self._values: Iterator[Any] = iter(())
        self._max_bytes = _FIRST_BYTES if agent.stays_connected else BYTES_PER_CALL

    def members(self) -> Iterator[ArchiveMember]:
        first_names: dict[str, str] = {}
        for number, path in enumerate(self._paths):
            item = next((v for v in self._values if v is None or isinstance(v, dict)), _END)
            if not (found := self._ask(number, 0) if item is _END else item):
                continue
            assert isinstance(found, dict)
            member = _member(found)
            self._on_read(path, found["ctime"])
            if member.isreg() and found["links"] > 1:
                first = first_names.setdefault(found["inode"], path)
                if first != path:
                    member.type, member.linkname, member.size = tarfile.LNKTYPE, first, 0
            yield member, self._chunks(number, found, member.size)

    def _chunks(self, number: int, item: _Item, size: int) -> Iterator[bytes]:
        path, offset = item["path"], 0
        while offset < size:
            if (part := next(self._values, _END)) is _END:
                again = self._ask(number, offset)
                if not again or again["inode"] != item["inode"] or again["size"] <= offset:
                    part = False
                else:
                    self._on_read(path, again["ctime"])
                    continue
            if not part or isinstance(part, dict):
                raise ToolError(
                    f"{path} shrank or was replaced while it was read. "
                    "Stop the program that writes it."
                )
            for chunk in [part] if isinstance(part, bytes) else _zeros(part):
                if chunk := chunk[: size - offset]:
                    offset += len(chunk)
                    self._meter(len(chunk))
                    yield chunk

    def _ask(self, number: int, offset: int) -> Any:
        paths = self._paths[number : number + _PATHS_PER_CALL]
        request = {"paths": paths, "offset": offset, "max_bytes": self._max_bytes}
        self._values, self._max_bytes = self._agent.stream(read.read, request), BYTES_PER_CALL
        return next(self._values)


def _zeros(size: Any) -> Iterable[bytes]:
    return (_ZEROS[: size - start] for start in range(0, size, len(_ZEROS)))


def _member(item: _Item) -> tarfile.TarInfo:
    member = tarfile.TarInfo(item["path"])
    member.type, member.mode, member.size = _TYPES[item["type"]], item["mode"], item["size"]
    member.uid, member.gid, member.mtime = item["uid"], item["gid"], item["mtime"]
    member.uname, member.gname, member.linkname = item["user"], item["group"], item["target"]
    member.devmajor, member.devminor = item["device"]
    # This is how GNU tar stores extended attributes, which include ACLs and capabilities.
    member.pax_headers = {
        ATTRIBUTE_PREFIX + name: base64.b64decode(value).decode(errors="surrogateescape")
        for name, value in item["attributes"].items()
    }
    return member
