"""What a restore did, or would do, with each saved host and path."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from lab.results.records import Record

Outcome = Literal["not-back", "to-restore", "back", "changed-since", "kept-both", "left-out"]
NOT_CHOSEN = "--path or --exclude leaves it out"


@dataclass(frozen=True, slots=True)
class RestoredPath:
    """A saved path, or a whole database.

    not-back: the restore failed for it. to-restore: a dry run would put it back. back: it is as it
    was saved. changed-since: it was put back, and has been written to since. kept-both: the new
    version stays, and the saved one is in the archive. left-out: it is not restored, on purpose.
    """

    path: str
    outcome: Outcome
    reason: str = ""
    database: str | None = None
    replaces: bool = False
    advice: str | None = None
    diff: str | None = None


class RestoredHost(Record):
    kind: Literal["container", "volume", "machine"]
    saved_from: str
    archive: str
    saved_at: datetime | None = None
    """What was written after this time is not in the archive."""
    target: str | None = None
    """The successor. Null if it was not found, or not chosen."""
    problem: str | None = None
    """Why the restore of this host failed."""
    playbook_hosts: tuple[str, ...] = ()
    """The inventory's hosts on which this run plays the playbook."""
    changed_tasks: tuple[str, ...] | None = None
    """The tasks and handlers that changed something. Null if the playbook did not run."""
    restarted: tuple[str, ...] = ()
    """The containers or services that are stopped and started again."""
    left_stopped: tuple[str, ...] = ()
    """Those that the next run has to start."""
    counts: dict[Outcome, int] = {}  # noqa: RUF012
    """How many saved paths have each outcome."""
    paths: tuple[RestoredPath, ...] = ()
    """Each database, and each other path unless it is simply back."""
    copies: tuple[str, ...] = ()
    """The archives with what restores have overwritten or removed, oldest first."""
    notes: tuple[str, ...] = ()

    @property
    def has_failed(self) -> bool:
        return bool(self.problem or self.counts.get("not-back") or self.left_stopped)
