"""Sends paths to a machine. None takes its place until all have arrived."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

from lab.core.filesystem import is_within
from lab.drivers.ansible.machine_agent import MachineAgent
from lab.forecast.machines.guest import write
from lab.restore.target import Upload

# A connection that does not stay open holds each call in memory.
_BYTES_PER_CALL, _BYTES_PER_DESCRIPTION = 16 << 20, 1000
_SENT_FIELDS = ("path", "type", "mode", "uid", "gid", "user", "group", "mtime", "target")


class Staging:
    def __init__(
        self, agent: MachineAgent, old_owners: Mapping[str, Any], closed: Mapping[str, str]
    ) -> None:
        """`closed` has the folders under which nothing may be written, each with the reason."""
        self.missing_owners: set[str] = set()
        self._agent, self._old_owners, self._closed = agent, old_owners, closed
        self._failures: dict[str, str] = {}
        self._refused: dict[str, str] = {}
        # Each path's database, or "".
        self._sent: dict[str, str] = {}
        self._folders: dict[str, int] = {}
        # The description of the file that is being sent, with the offset that it has reached.
        self._current: dict[str, Any] | None = None

    def put(self, uploads: Iterable[Upload]) -> dict[str, str]:
        values = self._values(uploads)
        for first in values:
            request = {
                "old_owners": self._old_owners,
                "failures": self._failures,
                "stays_connected": self._agent.stays_connected,
            }
            answer = self._agent.call(write.stage, request, self._batch(chain([first], values)))
            self._failures = answer["failures"]
            self.missing_owners.update(answer["missing_owners"])
        request = {"paths": self._sent, "folders": self._folders, "failures": self._failures}
        return self._refused | self._agent.call(write.commit, request)  # type: ignore[no-any-return]

    def _values(self, uploads: Iterable[Upload]) -> Iterator[Any]:
        for saved, member, content in uploads:
            path = saved.path
            if closed := next((top for top in self._closed if is_within(path, top)), None):
                self._refused[path] = self._closed[closed]
                continue
            item = {name: getattr(saved, name) for name in _SENT_FIELDS}
            item |= {"attributes": saved.attributes, "device": (member.devmajor, member.devminor)}
            yield item | {"same_file_as": saved.same_file_as if member.islnk() else ""}
            if content and not member.islnk():
                yield from write.parts_of(content)
            yield None
            self._sent[path] = saved.database
            if saved.type == "directory":
                self._folders[path] = saved.mtime

    def _batch(self, values: Iterator[Any]) -> Iterator[Any]:
        if self._agent.stays_connected:
            yield from values
            return
        if self._current:
            yield self._current
        room = _BYTES_PER_CALL
        for value in values:
            yield value
            if value is None or isinstance(value, dict):
                self._current = value and value | {"offset": 0}
                room -= _BYTES_PER_DESCRIPTION
            elif self._current:
                size = len(value) if isinstance(value, bytes) else 0
                self._current["offset"] += size or value
                room -= size
            if room <= 0 and not isinstance(value, dict):
                return
