"""The few operations that a consistent copy of a database needs from any kind of host."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from lab.forecast.examination import ArchiveMember


class Place(Protocol):
    """A running container, or a machine, in which a program may be using a database."""

    @property
    def name(self) -> str: ...

    @property
    def path(self) -> str:
        """The database's path as the programs here see it."""

    def run(
        self, script: str, arguments: Sequence[str], uid: int, gid: int
    ) -> AbstractContextManager[Iterator[bytes]]:
        """Start `sh -c SCRIPT sh ARGUMENTS`, and yield its standard output in chunks.

        The chunks end in a ToolError with the error output, unless the exit code is 0. Standard
        input stays open and empty until the block ends or the lab dies.
        """

    def paused(self) -> AbstractContextManager[None]:
        """Freeze the programs here. Raises a ToolError if that cannot be done, or undone."""


class LiveHost(Protocol):
    def tree(self, path: str, meter: Callable[[int], None]) -> Iterator["ArchiveMember"]:
        """Read what is at and under the path now, whether or not the forecast listed it.

        A folder comes before its content, and no link is followed. Nothing comes if the path is
        missing. The caller may skip a member's content, and may close the generator early.
        """

    def places(self, path: str) -> Sequence[Place]:
        """Where programs run that can write to the path."""
