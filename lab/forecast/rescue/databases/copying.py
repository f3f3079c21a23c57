"""What the copies of all kinds of database share."""

import hashlib
import tarfile
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from typing import TypeVar

from lab.core.errors import ToolError
from lab.core.stop import Stop
from lab.forecast.examination import ArchiveMember
from lab.forecast.rescue.indexed_archive import IndexedArchive
from lab.forecast.rescue.live_host import LiveHost
from lab.rescue.index import Decision, SavedPath

Result = TypeVar("Result")

# No further attempt starts after this long.
_SECONDS_OF_ATTEMPTS = 10


class Inconsistent(ToolError):
    """The copy may mix two states of the database."""


class NotCopied(Exception):
    """There is no consistent copy. The message says why, to follow the database's name."""

    def __init__(self, why: str, *, needs_pause: bool = False) -> None:
        super().__init__(why)
        self.needs_pause = needs_pause


@dataclass
class Copier:
    host: LiveHost
    archive: IndexedArchive
    meter: Callable[[int], None]
    stop: Stop
    may_pause: bool
    # Decides for the database that has this path.
    decide: Callable[[str], Decision]
    # What the user should know about the copies.
    notes: list[str] = field(default_factory=list)

    def tree(self, path: str) -> Iterator[ArchiveMember]:
        return self.host.tree(path, self.meter)

    def add(self, database: str, member: tarfile.TarInfo, chunks: Iterable[bytes]) -> SavedPath:
        return self.archive.add(member, chunks, self.decide(database), database)

    def first(self, path: str, size: int = 0) -> tuple[tarfile.TarInfo | None, bytes]:
        """The path's own member, and the start of its content."""
        members = self.tree(path)
        with closing(members) if isinstance(members, Generator) else ExitStack():
            for member, chunks in members:
                start = b""
                while len(start) < size and (chunk := next(chunks, None)):
                    start += chunk
                return member, start[:size]
        return None, b""

    def attempt(self, copy: Callable[[], Result], times: int) -> Result:
        """Repeat a copy until it works. A file that shrinks can break the whole download."""
        deadline = time.monotonic() + _SECONDS_OF_ATTEMPTS
        while True:
            try:
                with self.archive.all_or_nothing():
                    return copy()
            except ToolError:
                self.stop.check()
                if not (times := times - 1) or time.monotonic() > deadline:
                    raise

    def while_paused(self, path: str, copy: Callable[[], Result], why: str) -> Result:
        """The last resort. `why` says what ruled out the other ways."""
        if not (places := self.host.places(path)):
            raise NotCopied(f"{why}, and the lab cannot see what writes to it. Stop that program")
        names = " and ".join(place.name for place in places)
        if not self.may_pause:
            raise NotCopied(
                f"{why}. A consistent copy needs {names} to be paused", needs_pause=True
            )
        began = time.monotonic()
        with ExitStack() as stack:
            for place in places:
                stack.enter_context(place.paused())
            try:
                result = self.attempt(copy, 2)
            except Inconsistent as error:
                raise NotCopied(f"{error}, although {names} was paused. Stop its program") from None
        self.notes.append(
            f"{names} was paused for {time.monotonic() - began:.1f} s to copy {path}."
        )
        return result


class Fingerprint:
    """Tells whether two readings of some files found the same.

    If they did, the files were in that state all at once, at the moment between the readings. That
    is what a power cut would leave, and a database recovers from it.
    """

    def __init__(self) -> None:
        self._digest = hashlib.sha256()

    def add(self, path: str, member: tarfile.TarInfo, sha256: str) -> None:
        content = (sha256, int(member.mtime)) if member.isreg() else ()
        link = member.linkname if member.issym() else ""
        self._digest.update(ascii((path, member.type, link, content)).encode())

    def require_same(self, members: Iterable[ArchiveMember]) -> None:
        again = Fingerprint()
        for member, chunks in members:
            digest = hashlib.sha256()
            for chunk in chunks:
                digest.update(chunk)
            again.add(member.name, member, digest.hexdigest())
        if again._digest.digest() != self._digest.digest():
            raise Inconsistent("it changed while it was copied")
