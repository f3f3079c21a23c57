"""Saves the files that are at risk, with what it takes to restore them."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class SaveResult:
    # The path of each examined resource's archive, or None if it has no complete archive.
    archives: Sequence[str | None]
    warnings: Sequence[str] = ()
    failures: Sequence[str] = ()


@dataclass(frozen=True)
class RescueSummary:
    """The outcome of the save as a whole, after the last plan."""

    folder: str | None = None
    saved_at: str | None = None
    # The command for a machine without the lab.
    restore_command: str | None = None
    failures: Sequence[str] = ()
